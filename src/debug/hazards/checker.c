// The hooks, which pass on to a family only what may concern it.
#include "debug/hazards/families.h"

#include <stdlib.h>

// ---- Raising

Hazard hazard_at(const Checker *checker, HazardKind kind, Culprit culprit, uint32_t address,
                 Clock now)
{
    const ocs_machine *machine = checker->machine;
    const Agnus *agnus = &machine->agnus;
    return (Hazard){.kind = kind,
                    .culprit = culprit,
                    .address = address,
                    .place = culprit.pc,
                    .beam = {machine->frame, agnus->beam.vpos, MAX(0, agnus_hpos(agnus, now))}};
}

static Culprit cpu_culprit(const ocs_machine *machine)
{
    return (Culprit){.pc = machine->cpu.instruction_pc & ADDRESS_MASK};
}

Hazard hazard_of_cpu(const Checker *checker, HazardKind kind, uint32_t address)
{
    const ocs_machine *machine = checker->machine;
    return hazard_at(checker, kind, cpu_culprit(machine), address, machine->agnus.clock - 1);
}

// The system's code may be where the program's mistake comes to light.
static bool is_excused(const Checker *checker, const Hazard *hazard)
{
    if (hazard->kind == HAZARD_INTERRUPT_REGISTER || hazard->kind == HAZARD_EXCEPTION)
        return false;
    return !hazard->culprit.is_copper && is_system_code(checker, hazard->culprit.pc);
}

Error *checker_raise(Checker *checker, Hazard *hazard)
{
    if (checker->machine->awaits_program || is_excused(checker, hazard))
        return NULL;
    symbols_follow(checker->symbols, checker->machine);
    return checker->sink(checker->context, hazard);
}

AddressText checker_describe(const Checker *checker, uint32_t address)
{
    return symbols_describe(checker->symbols, address & ADDRESS_MASK);
}

// ---- The CPU's bus cycles

ALWAYS_INLINE void watch_stack(Checker *checker, const M68k *cpu)
{
    Knowledge *known = checker->known;
    if (UNLIKELY(!span_holds(known->stacks[cpu->supervisor].span, cpu->r[A7])))
        stack_left(checker);
    known->last_on_bus = (Instruction){cpu->instruction_pc, cpu->ird};
}

ALWAYS_INLINE void watch_ram(Checker *checker, CpuAccess access)
{
    Knowledge *known = checker->known;
    uint32_t offset = ram_offset(checker->machine, access.address);
    if (span_holds(known->blit.reach, offset))
        blits_cpu_access(checker, access, offset);
    if (access.kind != ACCESS_WRITE) {
        if (UNLIKELY(!known->written[offset]))
            unwritten_cpu_access(checker, access);
        return;
    }
    known->written[offset] = known->written[offset + access.size - 1] = true;
    if (UNLIKELY(access.address + 2 - (checker->machine->cpu.pc & ADDRESS_MASK) < 4))
        cpu_write_near_pc(checker, access.address & ~1U);
    stray_cpu_write(checker, access.address);
}

static NEVER_INLINE void watch_device(Checker *checker, CpuAccess access)
{
    PageKind kind = checker->machine->memory.kind[page_of(access.address)];
    bool writes = access.kind == ACCESS_WRITE;
    if (kind == PAGE_CUSTOM && access.kind == ACCESS_READ)
        cpu_read_register(checker, access.address);
    else if (kind == PAGE_CIA && writes)
        heads_follow_lines(checker);
    else if (kind == PAGE_HOST_PORT)
        cpu_touch_host_port(checker, access);
}

// An RTE's first fetch is at the address that it returns to.
static NEVER_INLINE void follow_jump(Checker *checker, uint32_t pc)
{
    if (!checker->known->entering_handler)
        handler_return(checker, pc);
    checker->known->entering_handler = false;
}

static void on_cpu_access(void *context, CpuAccess access)
{
    Checker *checker = context;
    const M68k *cpu = &checker->machine->cpu;
    watch_stack(checker, cpu);
    if (UNLIKELY(cpu->ird == OPCODE_RTE || checker->known->entering_handler) &&
        access.kind == ACCESS_FETCH)
        follow_jump(checker, access.address);
    if (LIKELY(is_ram(checker->machine, access.address)))
        watch_ram(checker, access);
    else
        watch_device(checker, access);
}

// ---- The other hooks

static void on_exception(void *context, unsigned vector)
{
    Checker *checker = context;
    watch_stack(checker, &checker->machine->cpu);
    checker->known->entering_handler = true;
    if (vector > M68K_VECTOR_SPURIOUS && vector < M68K_VECTOR_TRAP_0)
        handler_enter(checker, vector);
    else
        cpu_take_exception(checker, vector);
}

static void on_register_write(void *context, unsigned reg, uint16_t value, Clock now)
{
    Checker *checker = context;
    const Agnus *agnus = &checker->machine->agnus;
    Culprit writer = cpu_culprit(checker->machine);
    if (agnus->owner[agnus_hpos(agnus, now)] == OWNER_COPPER) {
        writer = (Culprit){agnus->copper.instruction_pc & agnus->wiring.address_mask, true};
        if (!copper_check(checker, now))
            return;
    } else if (reg == COPJMP1 || reg == COPJMP2) {
        copper_check(checker, now);
    }
    if (reg >= COLOR00)
        return;
    dma_register_write(checker, writer, reg, value, now);
    if (reg >= BLTCON0 && reg <= BLTADAT)
        blits_register_write(checker, writer, reg, value, now);
}

static void on_line(void *context)
{
    Checker *checker = context;
    const Beam *beam = &checker->machine->agnus.beam;
    Clock now = beam_line_end(beam) - 1;
    copper_check(checker, now);
    dma_end_line(checker, now);
    if (beam->vpos >= beam_last_line(beam))
        stray_end_field(checker);
    if (beam->vpos == 0 && checker->machine->hand_over && checker->machine->awaits_program)
        unwritten_forget_free_memory(checker);
}

static void on_host_write(void *context, uint32_t address, uint32_t size)
{
    unwritten_mark(context, address, size);
}

Observer checker_observer(Checker *checker)
{
    return (Observer){.line = on_line,
                      .cpu_access = on_cpu_access,
                      .exception = on_exception,
                      .register_write = on_register_write,
                      .host_write = on_host_write,
                      .context = checker};
}

// ---- Life

Bytes checker_memory(Checker *checker)
{
    return (Bytes){(uint8_t *)checker->known, sizeof(Knowledge) + ram_size(checker->machine)};
}

void checker_forget(Checker *checker)
{
    *checker->known = (Knowledge){.free.stale = true, .copper_halt_seen = true};
    // Every system ROM fills the vectors, if not the same ones.
    bool is_new = checker->machine->agnus.clock == 0;
    memset(checker->known->written, !is_new, ram_size(checker->machine));
    memset(checker->known->written, true, checker->rom_is_program ? 0 : VECTOR_TABLE_BYTES);
}

Checker *checker_create(const Emulation *emulation, Symbols *symbols, HazardSink *sink,
                        void *context)
{
    const ocs_config *config = &emulation->machine->config;
    const Program *program = &emulation->program;
    Checker *checker = memory_allocate(sizeof *checker);
    *checker = (Checker){
        .machine = emulation->machine,
        .symbols = symbols,
        .sink = sink,
        .context = context,
        .rom_is_program = config->rom && !program->executable_path && program->disks.count == 0,
        .known = memory_allocate(sizeof(Knowledge) + ram_size(emulation->machine) +
                                 1), // for a word at an odd PC
    };
    checker_forget(checker);
    return checker;
}

void checker_free(Checker *checker)
{
    if (checker)
        free(checker->known);
    free(checker);
}
