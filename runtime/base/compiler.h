// compiler.h: the few extensions that gcc and clang share, under plain names.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#define FALLTHROUGH __attribute__((fallthrough))

// Releases a local on every way out of its block, so that it may be held across a TRY.
#define CLEANUP(function) __attribute__((cleanup(function)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))

// Whether the C stack has grown past `limit`. Stacks grow down, and NULL is no limit.
ALWAYS_INLINE bool stack_is_exhausted(const void *limit)
{
    return (uintptr_t)__builtin_frame_address(0) < (uintptr_t)limit;
}
