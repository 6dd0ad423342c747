// Writes to memory that is not the program's. One that is made while the system is switched off
// counts only if the system comes back: a trackmo that never lets it owns the whole machine.
#include "debug/hazards/families.h"

enum { LEVEL_3_VECTOR = 4 * (M68K_VECTOR_SPURIOUS + 3), FIRST_FREE_VECTOR = 8 };

// ---- What is free

bool is_free_memory(Checker *checker, uint32_t address)
{
    FreeMemory *memory = &checker->known->free;
    if (memory->stale)
        free_list_read(&memory->list, checker->machine);
    Span around;
    bool is_free = free_list_holds(&memory->list, address, &around);
    uint32_t from = MAX(around.start, FIRST_FREE_VECTOR);
    memory->last_owned = (Span){from, is_free ? 0 : span_end(around) - from};
    memory->stale = false;
    return is_free;
}

// ---- Judging

bool system_is_alive(const Checker *checker)
{
    ocs_machine *machine = checker->machine;
    uint16_t needed = INT_INTEN | INT_VERTB;
    return is_system_code(checker, load_be32(machine->memory.chip + LEVEL_3_VECTOR)) &&
           machine->cpu.interrupt_mask < 3 && (peek_custom(machine, INTENAR) & needed) == needed &&
           exec_base(machine);
}

static void raise_stray(Checker *checker, Hazard hazard, const char *when)
{
    RAISE(checker, &hazard, "%s is written, which %s%s.",
          checker_describe(checker, hazard.address).text,
          hazard.address < FIRST_FREE_VECTOR ? "is where a null pointer leads"
                                             : "is in none of the program's hunks and allocations",
          when);
}

static void judge(Checker *checker, Hazard hazard)
{
    FreeMemory *list = &checker->known->free;
    if (system_is_alive(checker)) {
        raise_stray(checker, hazard, "");
    } else if (!list->has_unforgiven) {
        list->unforgiven = hazard;
        list->has_unforgiven = true;
    }
}

void stray_end_field(Checker *checker)
{
    FreeMemory *list = &checker->known->free;
    if (!list->has_unforgiven || !system_is_alive(checker))
        return;
    list->has_unforgiven = false;
    raise_stray(checker, list->unforgiven, ", and later the system runs again");
}

void stray_cpu_write(Checker *checker, uint32_t address)
{
    const M68k *cpu = &checker->machine->cpu;
    FreeMemory *list = &checker->known->free;
    if (checker->machine->memory.kind[page_of(cpu->instruction_pc)] == PAGE_ROM) {
        list->stale = true;
        return;
    }
    if (!list->stale && span_holds(list->last_owned, address))
        return;
    if (list->has_unforgiven && !system_is_alive(checker))
        return;
    // A stack that overflows is a finding of its own.
    bool is_on_system_stack =
        is_push(cpu, address) && checker->known->stacks[cpu->supervisor].owner != STACK_OF_PROGRAM;
    if (!is_on_system_stack && (is_free_memory(checker, address) || address < FIRST_FREE_VECTOR))
        judge(checker, hazard_of_cpu(checker, HAZARD_STRAY_WRITE, address));
}

void stray_dma_write(Checker *checker, Culprit starter, Span span, Clock now)
{
    uint32_t last = span.start + span.size - 2;
    uint32_t address = is_free_memory(checker, span.start) ? span.start : last;
    if (is_free_memory(checker, address) &&
        (starter.is_copper || !is_system_code(checker, starter.pc)))
        judge(checker, dma_hazard(checker, HAZARD_STRAY_WRITE, starter, BLTDPTH, address, now));
}
