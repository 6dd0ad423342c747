// Single instructions that do not do on an A500 what they seem to.
#include "core/base/register_table.h"
#include "debug/control/breakpoints.h"
#include "debug/hazards/families.h"

// ---- Write-only registers. A strobe takes no value, so a read serves it as well as a write.

void cpu_read_register(Checker *checker, uint32_t address)
{
    unsigned reg = address & (CUSTOM_BYTES - 2);
    const RegisterInfo *info = register_info(reg);
    if (!info->flags || info->flags & REGISTER_READABLE || reg == COPJMP1 || reg == COPJMP2)
        return;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_WRITE_ONLY_READ, NOWHERE);
    bool is_clr = (checker->machine->cpu.ird & 0xFF00) == 0x4200;
    RAISE(checker, &hazard, "%s reads %s, which can only be written.",
          is_clr ? "On a 68000, CLR first" : "The CPU", info->name);
}

// ---- The prefetch queue

// Some instructions write before their last prefetch, and some after it.
void cpu_write_near_pc(Checker *checker, uint32_t address)
{
    const M68k *cpu = &checker->machine->cpu;
    bool has_next_opcode = cpu->ir != cpu->ird, hits_irc = address == (cpu->pc & ADDRESS_MASK);
    if (hits_irc ? has_next_opcode && is_one_word_jump(cpu->ir) : !has_next_opcode)
        return;
    uint16_t queued = hits_irc ? cpu->irc : cpu->ir;
    uint16_t stored = guest_word(checker->machine, address);
    Hazard hazard = hazard_of_cpu(checker, HAZARD_PREFETCH_MODIFIED, address);
    if (stored != queued)
        RAISE(checker, &hazard, "%s becomes $%04X, but the CPU has already fetched it as $%04X.",
              checker_describe(checker, address).text, stored, queued);
}

// ---- The UAE trap. A program that looks at it first is taken to call it only where it is.

void cpu_touch_host_port(Checker *checker, CpuAccess access)
{
    if (access.address != UAE_TRAP)
        return;
    checker->known->uae_trap_tested |= access.kind == ACCESS_READ;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_UAE_CALL, NOWHERE);
    if (access.kind == ACCESS_FETCH && !checker->known->uae_trap_tested)
        RAISE(checker, &hazard, "The UAE trap at $%06X is called without a test that it is there.",
              UAE_TRAP);
}

// ---- Exceptions

// The system's handler passes an exception on to the task's.
static uint32_t handler_of(const Checker *checker, unsigned vector)
{
    const ocs_machine *machine = checker->machine;
    uint32_t handler = guest_long(machine, 4 * vector), exec = exec_base(machine);
    if (!exec || !is_system_code(checker, handler))
        return handler;
    return guest_long(machine, guest_long(machine, exec + EXEC_THIS_TASK) + TASK_TRAP_CODE);
}

static bool is_programs_code(const Checker *checker, uint32_t address)
{
    const ocs_machine *machine = checker->machine;
    if (is_ram(machine, address))
        return address >= 8 && word_is_written(checker, ram_offset(machine, address));
    return machine->memory.kind[page_of(address)] == PAGE_ROM && checker->rom_is_program;
}

// Programs test for later CPUs and enter supervisor mode by exceptions. A handler that also has the
// address error's vector, and does more than return, is there to show a crash.
static bool is_expected(const Checker *checker, unsigned vector)
{
    const ocs_machine *machine = checker->machine;
    uint32_t handler = guest_long(machine, 4 * vector);
    if (vector == M68K_VECTOR_ADDRESS_ERROR)
        return false;
    if (is_system_code(checker, machine->cpu.instruction_pc) &&
        (vector == M68K_VECTOR_PRIVILEGE || machine->config.rom))
        return true;
    bool catches_all = !is_system_code(checker, handler) &&
                       handler == guest_long(machine, 4 * M68K_VECTOR_ADDRESS_ERROR) &&
                       guest_word(machine, handler) != OPCODE_RTE;
    return is_programs_code(checker, handler_of(checker, vector)) && !catches_all;
}

void cpu_take_exception(Checker *checker, unsigned vector)
{
    Hazard hazard = hazard_of_cpu(checker, HAZARD_EXCEPTION, NOWHERE);
    if (!is_expected(checker, vector))
        RAISE(checker, &hazard, "The instruction $%04X causes an exception: %s.",
              checker->machine->cpu.ird, exception_name(vector).text);
}
