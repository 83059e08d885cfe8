// A call that does not fit clears its destination, and returns an error.
#include "securec.h"

#include <algorithm>
#include <cstdint>

namespace {

bool IsCapacity(size_t capacity) {
    return capacity > 0 && capacity <= SECUREC_MEM_MAX_LEN;
}

bool Overlap(const void *a, const void *b, size_t count) {
    auto [low, high] =
        std::minmax({reinterpret_cast<uintptr_t>(a), reinterpret_cast<uintptr_t>(b)});
    return low != high && high - low < count;
}

// Copies or appends at most `count` characters, and a terminator.
errno_t PutText(char *dest, size_t capacity, bool append, const char *source, size_t count) {
    if (!IsCapacity(capacity)) {
        return ERANGE;
    }
    if (dest == nullptr) {
        return EINVAL;
    }
    size_t kept = append ? strnlen(dest, capacity) : 0;
    if (source == nullptr || kept == capacity) {
        dest[0] = '\0';
        return EINVAL_AND_RESET;
    }
    size_t length = strnlen(source, std::min(count, capacity));
    if (kept + length >= capacity) {
        dest[0] = '\0';
        return ERANGE_AND_RESET;
    }
    memmove(dest + kept, source, length);
    dest[kept + length] = '\0';
    return EOK;
}

} // namespace

errno_t memset_s(void *dest, size_t capacity, int byte, size_t count) {
    if (!IsCapacity(capacity)) {
        return ERANGE;
    }
    if (dest == nullptr) {
        return EINVAL;
    }
    memset(dest, byte, std::min(count, capacity));
    return count <= capacity ? EOK : ERANGE_AND_RESET;
}

errno_t memmove_s(void *dest, size_t capacity, const void *source, size_t count) {
    if (!IsCapacity(capacity)) {
        return ERANGE;
    }
    if (dest == nullptr) {
        return EINVAL;
    }
    if (source == nullptr || count > capacity) {
        memset(dest, 0, capacity);
        return source == nullptr ? EINVAL_AND_RESET : ERANGE_AND_RESET;
    }
    memmove(dest, source, count);
    return EOK;
}

errno_t memcpy_s(void *dest, size_t capacity, const void *source, size_t count) {
    errno_t status = memmove_s(dest, capacity, source, count);
    if (status == EOK && Overlap(dest, source, count)) {
        memset(dest, 0, capacity);
        return EOVERLAP_AND_RESET;
    }
    return status;
}

errno_t strcpy_s(char *dest, size_t capacity, const char *source) {
    return PutText(dest, capacity, false, source, SIZE_MAX);
}

errno_t strncpy_s(char *dest, size_t capacity, const char *source, size_t count) {
    return PutText(dest, capacity, false, source, count);
}

errno_t strcat_s(char *dest, size_t capacity, const char *source) {
    return PutText(dest, capacity, true, source, SIZE_MAX);
}

errno_t strncat_s(char *dest, size_t capacity, const char *source, size_t count) {
    return PutText(dest, capacity, true, source, count);
}

int vsnprintf_s(char *dest, size_t capacity, size_t count, const char *format, va_list args) {
    if (dest == nullptr || format == nullptr || !IsCapacity(capacity)) {
        return -1;
    }
    size_t room = count < capacity ? count + 1 : capacity;
    int length = vsnprintf(dest, room, format, args);
    if (length >= 0 && static_cast<size_t>(length) < room) {
        return length;
    }
    if (count >= capacity) { // only a smaller count asks for the text to be cut
        dest[0] = '\0';
    }
    return -1;
}

int vsprintf_s(char *dest, size_t capacity, const char *format, va_list args) {
    return vsnprintf_s(dest, capacity, capacity, format, args);
}

int snprintf_s(char *dest, size_t capacity, size_t count, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsnprintf_s(dest, capacity, count, format, args);
    va_end(args);
    return length;
}

int sprintf_s(char *dest, size_t capacity, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsprintf_s(dest, capacity, format, args);
    va_end(args);
    return length;
}
