// Addition, subtraction, comparison and logic, in each of their forms.
#ifndef OCS_M68K_INSTRUCTIONS_ARITHMETIC_H
#define OCS_M68K_INSTRUCTIONS_ARITHMETIC_H

#include "core/m68k/alu.h"
#include "core/m68k/operands.h"

// The ALU is 16 bits wide, so a long result in a register takes a second pass. Half of that hides
// behind a read from memory, and a comparison has nothing to store.
GENERIC unsigned second_pass_clocks(BinaryOperation operation, Size size, bool from_memory)
{
    if (size != LONG)
        return 0;
    return operation == CMP || from_memory ? 2 : 4;
}

// ADD, SUB, CMP, AND, OR <ea>,Dn
GENERIC void combine_into_register(M68k *cpu, BinaryOperation operation, Size size, Ea ea,
                                   unsigned dn)
{
    Operand source = load(cpu, size, ea);
    if (source.faulted)
        return;
    uint32_t result = compute(cpu, operation, size, clip(size, cpu->r[dn]), source.value);
    if (operation != CMP)
        set_data_register(cpu, size, dn, result);
    prefetch(cpu);
    idle(cpu, second_pass_clocks(operation, size, is_memory(ea.mode)));
}

GENERIC void combine_value(M68k *cpu, BinaryOperation operation, Size size, uint32_t value, Ea ea,
                           WriteStyle style)
{
    Operand operand = load(cpu, size, ea);
    if (operand.faulted)
        return;
    operand.value = compute(cpu, operation, size, operand.value, value);
    prefetch_and_store(cpu, size, ea, operand, second_pass_clocks(operation, size, false), style);
}

// ADD, SUB, AND, OR, EOR Dn,<ea>
GENERIC void combine_from_register(M68k *cpu, BinaryOperation operation, Size size, unsigned dn,
                                   Ea ea)
{
    combine_value(cpu, operation, size, clip(size, cpu->r[dn]), ea, LOW_WORD_FIRST);
}

// ADDI, SUBI, ANDI, ORI, EORI
GENERIC void combine_immediate(M68k *cpu, BinaryOperation operation, Size size, Ea ea)
{
    WriteStyle style = operation == ADD || operation == SUB ? SAMPLING_IPL : LOW_WORD_FIRST;
    combine_value(cpu, operation, size, next_immediate(cpu, size), ea, style);
}

// ADDQ, SUBQ
GENERIC void combine_quick(M68k *cpu, BinaryOperation operation, Size size, unsigned data, Ea ea)
{
    uint32_t value = quick_value(data);
    if (ea.mode == ADDRESS_REGISTER) {
        cpu->r[A0 + ea.reg] += operation == ADD ? value : -value;
        prefetch(cpu);
        idle(cpu, 4);
    } else {
        combine_value(cpu, operation, size, value, ea, LOW_WORD_FIRST);
    }
}

// ADDA, SUBA, CMPA
GENERIC void combine_address(M68k *cpu, BinaryOperation operation, Size size, Ea ea, unsigned an)
{
    Operand source = load(cpu, size, ea);
    if (source.faulted)
        return;
    uint32_t value = sign_extend(size, source.value);
    if (operation == CMP)
        compute(cpu, CMP, LONG, cpu->r[A0 + an], value);
    else
        cpu->r[A0 + an] += operation == ADD ? value : -value;
    prefetch(cpu);
    idle(cpu, second_pass_clocks(operation, LONG, size == LONG && is_memory(ea.mode)));
}

// CMPI
GENERIC void compare_immediate(M68k *cpu, Size size, Ea ea)
{
    uint32_t value = next_immediate(cpu, size);
    Operand operand = load(cpu, size, ea);
    if (operand.faulted)
        return;
    compute(cpu, CMP, size, operand.value, value);
    prefetch(cpu);
    if (ea.mode == DATA_REGISTER)
        idle(cpu, second_pass_clocks(CMP, size, false));
}

// CMPM (Ay)+,(Ax)+
GENERIC void compare_memory(M68k *cpu, Size size, unsigned ay, unsigned ax)
{
    uint32_t address = cpu->r[A0 + ay];
    // Ay has stepped over one word when its first read fails.
    cpu->r[A0 + ay] += is_misaligned(size, address) ? WORD : step_of(size, ay);
    if (faults(cpu, DATA_READ, size, address, cpu->pc + 2))
        return;
    uint32_t source = read_memory(cpu, size, address);
    sample_ipl_now(cpu);

    address = cpu->r[A0 + ax];
    if (faults(cpu, DATA_READ, size, address, cpu->pc + 2))
        return;
    cpu->r[A0 + ax] += step_of(size, ax);
    compute(cpu, CMP, size, read_memory(cpu, size, address), source);
    prefetch_unsampled(cpu);
}

// ADDX, SUBX, ABCD, SBCD Dy,Dx
GENERIC void extended_in_registers(M68k *cpu, BinaryOperation operation, Size size, unsigned dy,
                                   unsigned dx)
{
    combine_from_register(cpu, operation, size, dy, (Ea){DATA_REGISTER, dx});
    if (operation == ABCD || operation == SBCD)
        idle(cpu, 2);
}

// The extended instructions walk down through memory, so they read a low word first.
GENERIC Operand load_downwards(M68k *cpu, Size size, unsigned an)
{
    uint32_t address = cpu->r[A0 + an] - step_of(size, an);
    if (size == LONG && faults(cpu, DATA_READ, WORD, address + 2, cpu->pc + 2))
        return (Operand){.faulted = true};
    cpu->r[A0 + an] = address;
    if (size == WORD && faults(cpu, DATA_READ, WORD, address, cpu->pc + 2))
        return (Operand){.faulted = true};
    if (size != LONG)
        return (Operand){.value = read_memory(cpu, size, address), .address = address};
    uint32_t low = read_memory(cpu, WORD, address + 2);
    return (Operand){.value = read_memory(cpu, WORD, address) << 16 | low, .address = address};
}

// ADDX, SUBX, ABCD, SBCD -(Ay),-(Ax)
GENERIC void extended_in_memory(M68k *cpu, BinaryOperation operation, Size size, unsigned ay,
                                unsigned ax)
{
    idle(cpu, 2);
    Operand source = load_downwards(cpu, size, ay);
    if (source.faulted)
        return;
    sample_ipl_now(cpu);
    Operand destination = load_downwards(cpu, size, ax);
    if (destination.faulted)
        return;
    uint32_t result = compute(cpu, operation, size, destination.value, source.value);
    if (size == LONG) {
        write_memory(cpu, WORD, destination.address + 2, result, SAMPLING_IPL);
        result >>= 16;
    }
    prefetch_unsampled(cpu);
    write_memory(cpu, MIN(size, WORD), destination.address, result, HIGH_WORD_FIRST);
}

// NEG, NEGX, NBCD, NOT, CLR. Even CLR reads its operand first.
GENERIC void change(M68k *cpu, UnaryOperation operation, Size size, Ea ea)
{
    Operand operand = load(cpu, size, ea);
    if (operand.faulted)
        return;
    operand.value = compute_unary(cpu, operation, size, operand.value);
    write_back(cpu, size, ea, operand, size == LONG || operation == NBCD ? 2 : 0);
}

// TST
GENERIC void test(M68k *cpu, Size size, Ea ea)
{
    Operand operand = load(cpu, size, ea);
    if (operand.faulted)
        return;
    set_logic_flags(cpu, size, operand.value);
    prefetch(cpu);
}

// EXT
GENERIC void extend(M68k *cpu, Size size, unsigned dn)
{
    uint32_t value = sign_extend(size == LONG ? WORD : BYTE, cpu->r[dn]);
    set_data_register(cpu, size, dn, set_logic_flags(cpu, size, value));
    prefetch(cpu);
}

#endif
