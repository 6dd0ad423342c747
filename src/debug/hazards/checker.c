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
                    .clock = now,
                    .beam = {machine->frame, agnus->beam.vpos, MAX(0, agnus_hpos(agnus, now))}};
}

Hazard hazard_in_past(const Checker *checker, HazardKind kind, Culprit culprit, uint32_t address,
                      Clock slot)
{
    const Beam *beam = &checker->machine->agnus.beam;
    Hazard hazard = hazard_at(checker, kind, culprit, address, slot);
    Clock line_start = beam->line_start;
    for (bool is_long = beam->long_line; slot < line_start && hazard.beam.vpos > 0;
         hazard.beam.vpos--) {
        is_long = beam->ntsc && !is_long;
        line_start -= SHORT_LINE + is_long;
    }
    hazard.beam.hpos = (int)MAX(0, slot - line_start);
    hazard.is_late = true;
    return hazard;
}

CallTrace trace_from(const CallStack *calls, const CallFrame *frame)
{
    CallTrace trace = {0};
    for (; frame && frame->kind == CALL_SUBROUTINE && frame->from < ROM_START &&
           trace.count < MOST_CALLERS;
         frame = call_stack_outer(calls, frame))
        trace.calls[trace.count++] = frame->from;
    return trace;
}

CallTrace checker_trace(const Checker *checker)
{
    const CallStack *calls = &checker->known->calls;
    return trace_from(calls, call_stack_top(calls, checker->machine));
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
    if (hazard->kind == HAZARD_INTERRUPT_REGISTER || hazard->kind == HAZARD_EXCEPTION ||
        hazard->kind == HAZARD_SYSTEM_MISUSE || hazard->kind == HAZARD_NEEDS_KICKSTART_2 ||
        (hazard->kind == HAZARD_INTERRUPT_STORM && !checker->machine->config.rom))
        return false;
    return !hazard->culprit.is_copper && is_system_code(checker, hazard->culprit.pc);
}

Error *checker_raise(Checker *checker, Hazard *hazard)
{
    if (checker->machine->awaits_program || is_excused(checker, hazard))
        return NULL;
    bool is_present = !hazard->is_late && !hazard->culprit.is_copper &&
                      checker->machine->cpu.ird != OPCODE_RTE &&
                      hazard->culprit.pc == cpu_culprit(checker->machine).pc;
    if (is_present && !hazard->trace.count)
        hazard->trace = checker_trace(checker);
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

static NEVER_INLINE void watch_write(Checker *checker, CpuAccess access, uint32_t offset)
{
    const ocs_machine *machine = checker->machine;
    Knowledge *known = checker->known;
    known->written[offset] = known->written[offset + access.size - 1] = true;
    if (UNLIKELY(access.address + 2 - (machine->cpu.pc & ADDRESS_MASK) < 4))
        cpu_write_near_pc(checker, access.address & ~1U);
    if (offset < machine->config.chip_size && checker->shown.stamps[offset / GRAIN])
        fields_cpu_write(checker, offset);
    if (!is_push(&machine->cpu, access.address))
        buffers_cpu_write(checker, access);
    stray_cpu_write(checker, access.address);
}

ALWAYS_INLINE void watch_ram(Checker *checker, CpuAccess access)
{
    Knowledge *known = checker->known;
    uint32_t offset = ram_offset(checker->machine, access.address);
    if (span_holds(known->blit.reach, offset))
        blits_cpu_access(checker, access, offset);
    if (access.kind == ACCESS_WRITE)
        watch_write(checker, access, offset);
    else if (UNLIKELY(!known->written[offset]))
        unwritten_cpu_access(checker, access);
}

static NEVER_INLINE void watch_device(Checker *checker, CpuAccess access)
{
    PageKind kind = checker->machine->memory.kind[page_of(access.address)];
    bool writes = access.kind == ACCESS_WRITE;
    if (checker->known->blit.is_unwaited && access.kind == ACCESS_READ &&
        (kind == PAGE_CUSTOM || kind == PAGE_CIA))
        blits_read_device(checker, access);
    if (kind == PAGE_CUSTOM && access.kind == ACCESS_READ)
        cpu_read_register(checker, access.address);
    else if (kind == PAGE_CIA && writes)
        heads_follow_lines(checker);
    else if (kind == PAGE_CIA)
        handler_read_cia(checker, access.address);
    else if (kind == PAGE_HOST_PORT)
        cpu_touch_host_port(checker, access);
}

static void on_cpu_access(void *context, CpuAccess access)
{
    Checker *checker = context;
    const M68k *cpu = &checker->machine->cpu;
    watch_stack(checker, cpu);
    checker->known->buffers.cycles++;
    if (LIKELY(is_ram(checker->machine, access.address)))
        watch_ram(checker, access);
    else
        watch_device(checker, access);
}

// ---- The other hooks

// The ROM starts the program by a call or a return.
static void on_flow(void *context, M68kFlow flow)
{
    Checker *checker = context;
    const ocs_machine *machine = checker->machine;
    Knowledge *known = checker->known;
    call_stack_note_flow(&known->calls, machine, flow);
    known->entering_handler = false;
    uint32_t pc = m68k_next_pc(&machine->cpu) & ADDRESS_MASK;
    if (flow == FLOW_RETURN && machine->cpu.ird == OPCODE_RTE)
        handler_return(checker, pc);
    if (UNLIKELY(!known->has_begun) && !machine->awaits_program && !ocs_still_loading(machine) &&
        !is_system_code(checker, pc)) {
        known->has_begun = true;
        system_begin_program(checker, pc);
    }
}

static void on_system_fault(void *context, SystemFault fault, uint32_t caller, const char *what)
{
    system_note_fault(context, fault, caller, what);
}

static void on_allocation(void *context, Allocation allocation)
{
    buffers_note_allocation(context, allocation);
}

static void on_exception(void *context, unsigned vector)
{
    Checker *checker = context;
    watch_stack(checker, &checker->machine->cpu);
    checker->known->entering_handler = true;
    call_stack_note_exception(&checker->known->calls, vector);
    if (vector > M68K_VECTOR_SPURIOUS && vector < M68K_VECTOR_TRAP_0) {
        handler_enter(checker, vector);
        blits_note_wait(checker);
    } else {
        cpu_take_exception(checker, vector);
    }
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
        fields_follow_copper(checker, now, true);
    } else if (reg == COPJMP1 || reg == COPJMP2) {
        copper_check(checker, now);
    }
    if (reg >= COLOR00)
        return;
    if (reg == INTREQ && !(value & 0x8000))
        handler_clear_requests(checker, value);
    dma_register_write(checker, writer, reg, value, now);
    if (reg >= BLTCON0 && reg <= BLTADAT)
        blits_register_write(checker, writer, reg, value, now);
}

static void on_line(void *context)
{
    Checker *checker = context;
    const Beam *beam = &checker->machine->agnus.beam;
    Clock now = beam_line_end(beam) - 1;
    bool ends_field = beam->vpos >= beam_last_line(beam);
    if (checker->known->blit.rest.row < checker->known->blit.rest.height)
        fields_follow_blit(checker, now);
    if (copper_check(checker, now) && checker->machine->agnus.dma_enabled & DMACON_COPEN)
        fields_follow_copper(checker, now, false);
    if (UNLIKELY(checker->known->unjudged_start))
        system_judge_loading(checker, now);
    dma_end_line(checker, now);
    buffers_end_line(checker, ends_field);
    if (ends_field) {
        stray_end_field(checker);
        tears_end_field(checker, now);
    }
    if (beam->vpos == 0 && checker->machine->hand_over && checker->machine->awaits_program)
        unwritten_forget_free_memory(checker);
}

static void on_host_write(void *context, uint32_t address, uint32_t size)
{
    unwritten_set(context, (Span){address, size}, true);
}

Observer checker_observer(Checker *checker)
{
    return (Observer){.line = on_line,
                      .cpu_access = on_cpu_access,
                      .flow = on_flow,
                      .system_fault = on_system_fault,
                      .allocation = on_allocation,
                      .exception = on_exception,
                      .register_write = on_register_write,
                      .host_write = on_host_write,
                      .context = checker};
}

// ---- Life

// After the Knowledge come `written`, with room for a word at an odd PC, and then what is Shown.
static size_t stamps_start(const ocs_machine *machine)
{
    return sizeof(Knowledge) + ram_size(machine) + sizeof(Stamp);
}

static size_t memory_size(const ocs_machine *machine)
{
    return stamps_start(machine) +
           machine->config.chip_size / GRAIN * (sizeof(Stamp) + sizeof(History) + GRAIN);
}

Bytes checker_memory(Checker *checker)
{
    return (Bytes){(uint8_t *)checker->known, memory_size(checker->machine)};
}

void checker_forget(Checker *checker)
{
    // Every system ROM fills the vectors, if not the same ones.
    bool is_new = checker->machine->agnus.clock == 0;
    Knowledge *known = checker->known;
    memset(known, 0, memory_size(checker->machine));
    known->free.stale = known->copper_halt_seen = true;
    known->has_begun = !is_new;
    known->field.start = checker->machine->agnus.clock;
    memset(known->written, !is_new, ram_size(checker->machine));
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
        .known = memory_allocate(memory_size(emulation->machine)),
    };
    Shown *shown = &checker->shown;
    shown->stamps = (Stamp *)((uint8_t *)checker->known + stamps_start(checker->machine));
    shown->history = (History *)(shown->stamps + config->chip_size / GRAIN);
    shown->contents = (uint8_t *)(shown->history + config->chip_size / GRAIN);
    checker_forget(checker);
    return checker;
}

void checker_free(Checker *checker)
{
    if (checker)
        free(checker->known);
    free(checker);
}
