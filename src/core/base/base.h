// What every unit shares: the clock type, big-endian access and compiler hints.
#ifndef OCS_BASE_BASE_H
#define OCS_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Colour clocks (CCK) since power-on. One is two CPU clocks and two lores pixels.
typedef int64_t Clock;
#define CLOCK_NEVER (INT64_MAX / 4)
enum { CLOCKS_PER_MS = 3547 }; // near enough on PAL and NTSC for what is mechanical

#define ALWAYS_INLINE   static inline __attribute__((always_inline))
#define NEVER_INLINE    __attribute__((noinline))
#define LIKELY(x)       __builtin_expect(!!(x), 1)
#define UNLIKELY(x)     __builtin_expect(!!(x), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b)       ((a) < (b) ? (a) : (b))
#define MAX(a, b)       ((a) > (b) ? (a) : (b))

static inline uint16_t load_be16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t load_be32(const uint8_t *bytes)
{
    return (uint32_t)load_be16(bytes) << 16 | load_be16(bytes + 2);
}

static inline void store_be16(uint8_t *bytes, uint16_t value)
{
    bytes[0] = (uint8_t)(value >> 8);
    bytes[1] = (uint8_t)value;
}

static inline void store_be32(uint8_t *bytes, uint32_t value)
{
    store_be16(bytes, (uint16_t)(value >> 16));
    store_be16(bytes + 2, (uint16_t)value);
}

// DMACON, INTENA, INTREQ and ADKCON: bit 15 says whether the other bits are set or cleared.
static inline uint16_t apply_set_clear(uint16_t bits, uint16_t written)
{
    return written & 0x8000 ? bits | (written & 0x7FFF) : bits & ~written;
}

#endif
