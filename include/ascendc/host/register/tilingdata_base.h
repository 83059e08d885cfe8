// BEGIN_TILING_DATA_DEF: a class whose setters fill a buffer. The kernel's struct is generated
// from its list of fields.
#pragma once

#include "aivsim_host/unique_name.h"
#include "graph/ascend_string.h"
#include "securec.h"

#include <memory>
#include <type_traits>

namespace aivsim::host {

struct TilingBuffer;

// The kernel does not see the host's typedefs and enums, so a field gets its plain type's name.
template <typename T> constexpr const char *FieldType(const char *spelling) {
    constexpr int width = __builtin_ctz(sizeof(T));
    if constexpr (std::is_enum_v<T>) {
        return FieldType<std::underlying_type_t<T>>(spelling);
    } else if constexpr (std::is_same_v<T, bool>) {
        return "bool";
    } else if constexpr (std::is_integral_v<T> && width < 4) {
        const char *const names[] = {"uint8_t", "uint16_t", "uint32_t", "uint64_t"};
        return names[width] + (std::is_signed_v<T> ? 1 : 0);
    } else if constexpr (std::is_floating_point_v<T> && width < 4) {
        return width == 2 ? "float" : "double";
    } else {
        return spelling;
    }
}

} // namespace aivsim::host

namespace optiling {

// A copy writes to the same buffer as its original.
class TilingDef {
public:
    TilingDef(const TilingDef &other);
    TilingDef &operator=(const TilingDef &other);
    ~TilingDef();

    size_t GetDataSize() const;
    const char *GetTilingClassName() const;
    void SaveToBuffer(void *destination, size_t capacity) const;
    void SetDataPtr(void *data); // the setters then write there, and SaveToBuffer does nothing

protected:
    explicit TilingDef(const char *class_name);

    // Each returns the field's offset.
    size_t AivsimAddField(const char *type, const char *name, size_t size, size_t count);
    size_t AivsimAddNested(const char *name, const TilingDef &nested);
    void AivsimFinish();
    void *AivsimAt(size_t offset) const;

private:
    friend struct aivsim::host::TilingBuffer;
    std::shared_ptr<aivsim::host::TilingBuffer> buffer_;
};

} // namespace optiling

namespace aivsim::host {

bool AddTilingClass(const char *name, const char *file, optiling::TilingDef (*create)());

} // namespace aivsim::host

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define BEGIN_TILING_DATA_DEF(Class)                    \
    class Class : public ::optiling::TilingDef {        \
    public:                                             \
        Class() : TilingDef(#Class) { AivsimFinish(); } \
        explicit Class(void *data) : Class() {          \
            if (data != nullptr) {                      \
                SetDataPtr(data);                       \
            }                                           \
        }

#define TILING_DATA_FIELD_DEF(Type, name)                                        \
public:                                                                          \
    void set_##name(Type aivsim_value) {                                         \
        name##_ = aivsim_value;                                                  \
        __builtin_memcpy(AivsimAt(name##_offset_), &aivsim_value, sizeof(Type)); \
    }                                                                            \
    Type get_##name() const {                                                    \
        return name##_;                                                          \
    }                                                                            \
                                                                                 \
private:                                                                         \
    Type name##_{};                                                              \
    size_t name##_offset_ =                                                      \
        AivsimAddField(::aivsim::host::FieldType<Type>(#Type), #name, sizeof(Type), 0);

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                            \
public:                                                                         \
    void set_##name(const Type *aivsim_values) {                                \
        __builtin_memmove(get_##name(), aivsim_values, sizeof(Type) * (count)); \
    }                                                                           \
    Type *get_##name() const {                                                  \
        return static_cast<Type *>(AivsimAt(name##_offset_));                   \
    }                                                                           \
                                                                                \
private:                                                                        \
    size_t name##_offset_ =                                                     \
        AivsimAddField(::aivsim::host::FieldType<Type>(#Type), #name, sizeof(Type), count);

#define TILING_DATA_FIELD_DEF_STRUCT(Class, name) \
public:                                           \
    Class name;                                   \
                                                  \
private:                                          \
    size_t name##_offset_ = AivsimAddNested(#name, name);

#define END_TILING_DATA_DEF \
    }                       \
    ;

#define REGISTER_TILING_DATA_CLASS(name, Class)                                                  \
    [[maybe_unused]] static const bool AIVSIM_HOST_UNIQUE_NAME = ::aivsim::host::AddTilingClass( \
        #name, __FILE__, []() -> ::optiling::TilingDef { return Class(); });
// NOLINTEND(bugprone-macro-parentheses)
