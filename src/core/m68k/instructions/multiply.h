// Multiplication and division. The microcode works bit by bit, so the time depends on the operands.
#ifndef OCS_M68K_INSTRUCTIONS_MULTIPLY_H
#define OCS_M68K_INSTRUCTIONS_MULTIPLY_H

#include "core/m68k/operands.h"
#include "core/m68k/status.h"

typedef enum { UNSIGNED, SIGNED } Signedness;

// MULU adds for each 1 in the source. MULS adds or subtracts wherever neighbouring bits differ.
GENERIC void multiply(M68k *cpu, Signedness signedness, Ea ea, unsigned dn)
{
    Operand source = load(cpu, WORD, ea);
    if (source.faulted)
        return;
    uint32_t product = source.value * clip(WORD, cpu->r[dn]);
    uint32_t additions = source.value;
    if (signedness == SIGNED) {
        product = sign_extend(WORD, source.value) * sign_extend(WORD, cpu->r[dn]);
        additions = clip(WORD, source.value ^ source.value << 1);
    }
    cpu->r[dn] = set_logic_flags(cpu, LONG, product);
    prefetch(cpu);
    idle(cpu, 34 + 2 * __builtin_popcount(additions));
}

// The register keeps the dividend. N and Z, undefined in the manual, are as in the vectors.
static inline void overflow_division(M68k *cpu)
{
    cpu->v = cpu->n = true;
    cpu->z = cpu->c = false;
}

static inline void store_quotient(M68k *cpu, unsigned dn, uint32_t quotient, uint32_t remainder)
{
    cpu->r[dn] = remainder << 16 | clip(WORD, set_logic_flags(cpu, WORD, quotient));
}

// Each of 15 steps shifts the dividend and tries a subtraction. A bit shifted out settles the
// matter at once; otherwise a subtraction that fits costs 2 more clocks, and one undone costs 4.
static inline unsigned unsigned_division_clocks(uint32_t dividend, uint32_t divisor)
{
    unsigned clocks = 72;
    divisor <<= 16;
    for (int step = 0; step < 15; step++) {
        bool shifted_out = sign_of(LONG, dividend);
        dividend <<= 1;
        bool fits = shifted_out | (dividend >= divisor);
        dividend -= fits ? divisor : 0;
        clocks += 4 - 2 * fits - 2 * shifted_out;
    }
    return clocks;
}

static inline void divide_unsigned(M68k *cpu, unsigned dn, uint32_t divisor)
{
    uint32_t dividend = cpu->r[dn];
    if (dividend >> 16 >= divisor) {
        idle(cpu, 6);
        overflow_division(cpu);
        return;
    }
    idle(cpu, unsigned_division_clocks(dividend, divisor));
    store_quotient(cpu, dn, dividend / divisor, dividend % divisor);
}

// DIVS divides the magnitudes, at 2 more clocks for each 0 in the top 15 bits of their quotient,
// and then mends the signs.
static inline unsigned signed_division_clocks(int64_t dividend, int64_t divisor, uint32_t magnitude)
{
    unsigned clocks = 106 + 2 * (15 - __builtin_popcount(magnitude >> 1));
    if (divisor < 0)
        return clocks + 4;
    return clocks + (dividend < 0 ? 6 : 2);
}

static inline void divide_signed(M68k *cpu, unsigned dn, int64_t divisor)
{
    int64_t dividend = sign_extend(LONG, cpu->r[dn]);
    int64_t quotient = dividend / divisor;
    uint32_t magnitude = quotient < 0 ? -quotient : quotient;
    idle(cpu, dividend < 0 ? 10 : 8);
    // Only a magnitude beyond 16 bits is noticed before the work is done.
    bool gives_up = magnitude > UINT16_MAX;
    idle(cpu, gives_up ? 4 : signed_division_clocks(dividend, divisor, magnitude));
    // This one way through the microcode looks at the pins a step early (measured/interrupts_test).
    if (dividend >= 0 && divisor < 0 && !gives_up)
        sample_ipl_now(cpu);
    else
        sample_ipl_in_next_cycle(cpu);
    if (quotient < INT16_MIN || quotient > INT16_MAX)
        overflow_division(cpu);
    else
        store_quotient(cpu, dn, quotient, dividend % divisor);
}

// The flags are left by the first microcode step: DIVU has tested the dividend's high word, and
// DIVS the divisor.
static inline void divide_by_zero(M68k *cpu, Signedness signedness, unsigned dn)
{
    set_logic_flags(cpu, WORD, signedness == SIGNED ? 0 : cpu->r[dn] >> 16);
    idle(cpu, 8);
    m68k_trap(cpu, M68K_VECTOR_ZERO_DIVIDE, cpu->pc);
}

// DIVU, DIVS
GENERIC void divide(M68k *cpu, Signedness signedness, Ea ea, unsigned dn)
{
    Operand divisor = load(cpu, WORD, ea);
    if (divisor.faulted)
        return;
    if (divisor.value == 0) {
        divide_by_zero(cpu, signedness, dn);
        return;
    }
    if (signedness == SIGNED) {
        divide_signed(cpu, dn, sign_extend(WORD, divisor.value));
        prefetch_unsampled(cpu);
    } else {
        divide_unsigned(cpu, dn, divisor.value);
        prefetch(cpu);
    }
}

#endif
