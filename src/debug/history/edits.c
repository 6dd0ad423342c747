#include "debug/history/edits.h"

#include "debug/control/expression.h"

#include <stdlib.h>

static bool is_custom(const ocs_machine *machine, uint32_t address)
{
    return machine->memory.kind[page_of(address)] == PAGE_CUSTOM;
}

static bool check_memory(const Edit *edit, const ocs_machine *machine, Error *error)
{
    if (edit->target > ADDRESS_MASK || edit->bytes.size > ADDRESS_MASK + 1 - edit->target)
        return FAIL(error, "addresses end at $FFFFFF");
    if (is_custom(machine, edit->target))
        return (edit->target % 2 == 0 && edit->bytes.size % 2 == 0 &&
                edit->bytes.size <= CUSTOM_BYTES - edit->target % CUSTOM_BYTES) ||
               FAIL(error, "the custom registers take whole words, up to $DFF1FE");
    for (uint32_t at = edit->target; at < edit->target + edit->bytes.size; at++) {
        PageKind kind = machine->memory.kind[page_of(at)];
        if (kind != PAGE_CHIP && kind != PAGE_SLOW && kind != PAGE_FAST)
            return FAIL(error, "there is no RAM at $%06X", at);
    }
    return true;
}

bool edit_check(const Edit *edit, const ocs_machine *machine, Error *error)
{
    if (edit->kind != EDIT_CPU_REGISTER)
        return edit->kind == EDIT_INPUT || check_memory(edit, machine, error);
    if (!peek_is_before_instruction(machine))
        return FAIL(error, "the CPU is in the middle of an instruction; 'step' finishes it");
    return edit->target != REGISTER_PC || edit->value % 2 == 0 ||
           FAIL(error, "the PC must be even");
}

static void fill_prefetch(ocs_machine *machine, uint32_t pc)
{
    machine->cpu.pc = pc + 2;
    machine->cpu.ir = (uint16_t)peek_memory(machine, pc, 2);
    machine->cpu.irc = (uint16_t)peek_memory(machine, pc + 2, 2);
}

static void write_custom(ocs_machine *machine, LastWriters *last_writers, unsigned reg,
                         uint16_t value)
{
    Clock now = machine->agnus.clock;
    agnus_write(&machine->agnus, reg, value, now);
    last_writers_note(last_writers, machine, reg, WRITER_DEBUGGER, now);
}

static void write_memory(ocs_machine *machine, LastWriters *last_writers, uint32_t address,
                         Bytes bytes)
{
    if (is_custom(machine, address)) {
        for (size_t i = 0; i < bytes.size; i += 2)
            write_custom(machine, last_writers, (address + i) % CUSTOM_BYTES,
                         load_be16(bytes.data + i));
        return;
    }
    ocs_write_memory(machine, address, bytes.data, bytes.size);
    // Whoever patches the next instruction wants that to run, not what has been prefetched.
    uint32_t pc = peek_pc(machine);
    if (peek_is_before_instruction(machine) && address < pc + 4 && pc < address + bytes.size)
        fill_prefetch(machine, pc);
}

static void write_register(ocs_machine *machine, unsigned number, uint32_t value)
{
    M68k *cpu = &machine->cpu;
    if (number == REGISTER_PC)
        fill_prefetch(machine, value);
    else if (number == REGISTER_SR)
        m68k_set_sr(cpu, (uint16_t)value);
    else if (number < REGISTER_SR)
        cpu->r[number] = value;
    else
        *(cpu->supervisor == (number == REGISTER_SSP) ? &cpu->r[A7] : &cpu->other_sp) = value;
}

static void forget_future(Edits *edits)
{
    while (edits->count > edits->done)
        bytes_free(&edits->items[--edits->count].bytes);
}

void edits_add(Edits *edits, Edit edit)
{
    forget_future(edits);
    if (edit.kind == EDIT_MEMORY)
        edit.bytes = bytes_copy(edit.bytes.data, edit.bytes.size);
    LIST_APPEND(edits, edit);
}

Moment edits_next(const Edits *edits)
{
    return edits->done < edits->count ? edits->items[edits->done].moment : MOMENT_NEVER;
}

void edits_apply_due(Edits *edits, Emulation *emulation, LastWriters *last_writers)
{
    while (edits_next(edits) <= peek_moment(emulation->machine)) {
        const Edit *edit = &edits->items[edits->done++];
        if (edit->kind == EDIT_MEMORY)
            write_memory(emulation->machine, last_writers, edit->target, edit->bytes);
        else if (edit->kind == EDIT_CPU_REGISTER)
            write_register(emulation->machine, edit->target, edit->value);
        else
            emulation_input(emulation, edit->input);
    }
}

void edits_free(Edits *edits)
{
    edits->done = 0;
    forget_future(edits);
    free(edits->items);
    *edits = (Edits){0};
}
