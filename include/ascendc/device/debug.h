// printf, DumpTensor and asserts.
#ifndef AIVSIM_ASCENDC_DEBUG_H
#define AIVSIM_ASCENDC_DEBUG_H

#include "ascendc/device/tensor.h"

namespace aivsim::debug {

// As on the device, a value is printed by its own type, whatever length the format gives.
struct Value {
    enum Kind { kSigned, kUnsigned, kFloat, kText } kind = kSigned;
    uint64_t bits = 0;
    double number = 0;
    const char *text = nullptr;

    Value() = default;
    template <class T> Value(T value) {
        if constexpr (std::is_convertible_v<T, const char *>) {
            kind = kText;
            text = value;
        } else if constexpr (std::is_pointer_v<T>) {
            kind = kUnsigned;
            bits = reinterpret_cast<uint64_t>(value);
        } else if constexpr (std::is_floating_point_v<T> || floats::kIsFloat16<T>) {
            kind = kFloat;
            number = value;
        } else {
            kind = std::is_unsigned_v<T> ? kUnsigned : kSigned;
            bits = static_cast<uint64_t>(value);
        }
    }
};

// A longer message is cut.
class Message {
public:
    AIVSIM_CALL Message(const char *format, const Value *values, size_t count) {
        while (*format != '\0') {
            if (format[0] != '%' || format[1] == '%' || count == 0) {
                append("%c", *format);
                format += format[0] == '%' && format[1] == '%' ? 2 : 1;
            } else {
                format = convert(format, *values++);
                count--;
            }
        }
    }
    const char *text() const {
        return text_;
    }

private:
    template <class T> void append(const char *format, T value) {
        const int length =
            __builtin_snprintf(text_ + length_, sizeof text_ - length_, format, value);
        length_ += length > 0 ? static_cast<size_t>(length) : 0;
        length_ = length_ < sizeof text_ ? length_ : sizeof text_ - 1;
    }

    // Prints one value, and returns the rest of the format.
    const char *convert(const char *format, const Value &value) {
        const size_t flags = 1 + __builtin_strspn(format + 1, "-+ #.0123456789");
        const char *letter = format + flags + __builtin_strspn(format + flags, "hljzt");
        const auto is_among = [letter](const char *letters) {
            return *letter != '\0' && __builtin_strchr(letters, *letter) != nullptr;
        };
        char spec[24];
        const auto make_spec = [&](const char *length, char conversion) {
            __builtin_snprintf(spec, sizeof spec, "%.*s%s%c",
                               static_cast<int>(flags < 16 ? flags : 1), format, length,
                               conversion);
            return spec;
        };
        if (value.kind == Value::kText) {
            append(make_spec("", 's'), value.text != nullptr ? value.text : "(null)");
        } else if (value.kind == Value::kFloat) {
            append(make_spec("", is_among("eEgGaA") ? *letter : 'f'), value.number);
        } else if (*letter == 'c') {
            append(make_spec("", 'c'), static_cast<int>(value.bits));
        } else if (*letter == 'p') {
            append("0x%llx", static_cast<unsigned long long>(value.bits));
        } else {
            const char decimal = value.kind == Value::kSigned ? 'd' : 'u';
            append(make_spec("ll", is_among("xXo") ? *letter : decimal),
                   static_cast<unsigned long long>(value.bits));
        }
        return *letter == '\0' ? letter : letter + 1;
    }

    char text_[1024] = "";
    size_t length_ = 0;
};

// In a whole program, host code sees these declarations too, and gets the C library's behaviour.
int host_printf(const char *format, ...) __asm__("printf");
[[noreturn]] void host_assert_fail(const char *condition, const char *file, unsigned line,
                                   const char *function) __asm__("__assert_fail");

template <class T> using HostValue = std::conditional_t<floats::kIsFloat16<T>, double, T>;

template <class... Values> AIVSIM_CALL int printf(const char *format, Values... values) {
    if (aiv_current_core() == nullptr) {
        return host_printf(format, static_cast<HostValue<Values>>(values)...);
    }
    const Value list[] = {Value(values)..., Value()};
    aiv_printf_fn(AIVSIM_AT, "%s", Message(format, list, sizeof...(values)).text());
    return 0;
}

template <class... Values> AIVSIM_STEP void PRINTF(const char *format, Values... values) {
    debug::printf<Values...>(format, values...);
}

template <class... Values>
[[noreturn]] AIVSIM_CALL void fail(const char *condition, const char *file, unsigned line,
                                   const char *format = "", Values... values) {
    if (aiv_current_core() == nullptr) {
        host_assert_fail(condition, file, line, nullptr);
    }
    const Value list[] = {Value(values)..., Value()};
    aiv_trap_fn(AIVSIM_AT, "assert(%s) failed%s%s", condition, *format != '\0' ? ": " : "",
                Message(format, list, sizeof...(values)).text());
}

} // namespace aivsim::debug

using aivsim::debug::PRINTF, aivsim::debug::printf;

namespace AscendC {

using aivsim::debug::PRINTF, aivsim::debug::printf;

// The shape only arranges the device's printout.
template <class Tensor>
AIVSIM_CALL void DumpTensor(const Tensor &tensor, uint32_t label, uint32_t count,
                            const ShapeInfo & = {}) {
    aiv_printf_fn(AIVSIM_AT, "DumpTensor: desc=%u\n", label);
    aiv_dump_tensor_fn(AIVSIM_AT, aivsim::moved(tensor).view, count);
}

template <class Tensor>
AIVSIM_STEP void DumpAccChkPoint(const Tensor &tensor, uint32_t label, uint32_t offset,
                                 uint32_t count) {
    DumpTensor(tensor[offset], label, count);
}

AIVSIM_CALL void Trap() {
    aiv_trap_fn(AIVSIM_AT, "Trap was called");
}

} // namespace AscendC

#define ascendc_assert(condition, ...) \
    ((condition) ? (void)0 : ::aivsim::debug::fail(#condition, __FILE__, __LINE__, ##__VA_ARGS__))
#undef assert
#define assert(...) ascendc_assert(__VA_ARGS__)
#define ASSERT_MSG(...) ascendc_assert(__VA_ARGS__)

// The device leaves these out, and does not compile their arguments.
#ifndef ASSERT
#define ASSERT(...)
#endif
#define ASCENDC_ASSERT(...)
#define ASCENDC_DEBUG_ASSERT(...)
#define KERNEL_LOG(...)
#define DEBUG_CODE(...)

#endif
