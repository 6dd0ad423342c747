// The status register: its bits, the usual ways to set the condition codes, and the conditions.
#ifndef OCS_M68K_STATUS_H
#define OCS_M68K_STATUS_H

#include "core/m68k/m68k.h"
#include "core/m68k/types.h"

enum { SR_TRACE = 0x8000, SR_SUPERVISOR = 0x2000, SR_MASK_SHIFT = 8 };

// In the order of their encoding.
typedef enum { ALWAYS, NEVER, HI, LS, CC, CS, NE, EQ, VC, VS, PL, MI, GE, LT, GT, LE } Condition;

GENERIC uint8_t get_ccr(const M68k *cpu)
{
    return cpu->x << 4 | cpu->n << 3 | cpu->z << 2 | cpu->v << 1 | cpu->c;
}

GENERIC void set_ccr(M68k *cpu, unsigned ccr)
{
    cpu->x = ccr >> 4 & 1;
    cpu->n = ccr >> 3 & 1;
    cpu->z = ccr >> 2 & 1;
    cpu->v = ccr >> 1 & 1;
    cpu->c = ccr & 1;
}

GENERIC void set_nz(M68k *cpu, Size size, uint32_t result)
{
    cpu->n = sign_of(size, result);
    cpu->z = clip(size, result) == 0;
}

// Sets N and Z, clears V and C, and hands the result on.
GENERIC uint32_t set_logic_flags(M68k *cpu, Size size, uint32_t result)
{
    set_nz(cpu, size, result);
    cpu->v = cpu->c = false;
    return result;
}

GENERIC bool holds(const M68k *cpu, Condition condition)
{
    switch (condition) {
    case ALWAYS: return true;
    case NEVER: return false;
    case HI: return !(cpu->c | cpu->z);
    case LS: return cpu->c | cpu->z;
    case CC: return !cpu->c;
    case CS: return cpu->c;
    case NE: return !cpu->z;
    case EQ: return cpu->z;
    case VC: return !cpu->v;
    case VS: return cpu->v;
    case PL: return !cpu->n;
    case MI: return cpu->n;
    case GE: return cpu->n == cpu->v;
    case LT: return cpu->n != cpu->v;
    case GT: return !((cpu->n ^ cpu->v) | cpu->z);
    default: return (cpu->n ^ cpu->v) | cpu->z;
    }
}

#endif
