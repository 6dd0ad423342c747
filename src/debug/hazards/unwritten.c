// The CPU's use of RAM that nothing has written. Some of a 68000's reads are thrown away, and are
// no use of it.
#include "core/m68k/decoder/forms.h"
#include "debug/hazards/families.h"

void unwritten_set(Checker *checker, Span span, bool is_written)
{
    for (uint32_t at = span.start; at != span_end(span); at++)
        if (is_ram(checker->machine, at))
            checker->known->written[ram_offset(checker->machine, at)] = is_written;
}

// What the system leaves there as it starts is different with every ROM.
void unwritten_forget_free_memory(Checker *checker)
{
    enum { CHUNK_HEADER = 8 };
    const ocs_machine *machine = checker->machine;
    FreeList *list = &checker->known->free.list;
    free_list_read(list, machine);
    for (const Span *span = list->spans; span < list->spans + list->count; span++)
        if (span->size > CHUNK_HEADER)
            unwritten_set(checker, (Span){span->start + CHUNK_HEADER, span->size - CHUNK_HEADER},
                          false);
}

// MOVEM reads one word too many, so only a second word in a row shows that the first was used.
static bool may_be_past_movem(Checker *checker, uint32_t address)
{
    if ((checker->machine->cpu.ird & 0xFF80) != 0x4C80)
        return false;
    bool follows = checker->known->movem_overread == address - 2;
    checker->known->movem_overread = address;
    return !follows;
}

// The prefetch looks past the end of the code, so it is the instruction's own place that counts.
static void check_fetch(Checker *checker)
{
    const ocs_machine *machine = checker->machine;
    uint32_t pc = machine->cpu.instruction_pc & ADDRESS_MASK;
    if (!is_ram(machine, pc) || word_is_written(checker, ram_offset(machine, pc)))
        return;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_UNWRITTEN_READ, pc);
    hazard.place = NOWHERE;
    RAISE(checker, &hazard, "The CPU runs memory that nothing has written.");
}

void unwritten_cpu_access(Checker *checker, CpuAccess access)
{
    const ocs_machine *machine = checker->machine;
    if (access.kind == ACCESS_FETCH) {
        check_fetch(checker);
        return;
    }
    if ((access.size == 2 && word_is_written(checker, ram_offset(machine, access.address))) ||
        m68k_opcode_has(machine->cpu.ird, ONLY_WRITES) ||
        may_be_past_movem(checker, access.address))
        return;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_UNWRITTEN_READ, access.address);
    if (!system_explains_unwritten(checker, hazard))
        RAISE(checker, &hazard, "The CPU reads %s, which nothing has written.",
              checker_describe(checker, access.address).text);
}
