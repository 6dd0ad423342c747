#include "support/bench.h"

#include <string.h>

enum { A1 = 9, A6 = 14, A7 = 15, CUSTOM_BASE = 0xDFF000 };

ocs_machine *bench_create(void)
{
    ocs_config config = ocs_default_config();
    config.agnus = OCS_AGNUS_8372A;
    config.fast_size = PAGE_BYTES;
    ocs_machine *machine = rig_create_with(config);
    ocs_set_drawing(machine, false);
    // move.l 2(sp),d5; stop #$2700
    RIG_STORE(machine, BENCH_HANDLER, READ(VHPOSR, 6), 0x2A2F, 2, 0x4E72, 0x2700);
    for (uint32_t level = 1; level < 8; level++)
        RIG_STORE(machine, 4 * (M68K_VECTOR_SPURIOUS + level), BENCH_HANDLER >> 16,
                  BENCH_HANDLER & 0xFFFF);
    return machine;
}

int bench_set_up(void **state)
{
    *state = bench_create();
    return 0;
}

void bench_poke(ocs_machine *machine, const uint16_t *pairs, size_t count)
{
    for (size_t i = 0; i + 1 < count; i += 2) {
        rig_poke(machine, pairs[i], pairs[i + 1]);
        rig_run_clocks(machine, 3);
    }
}

void bench_start_copper(ocs_machine *machine, const uint16_t *words, size_t count)
{
    rig_store(machine, RIG_COPPER_LIST, words, count);
    RIG_STORE(machine, RIG_COPPER_LIST + 2 * (uint32_t)count, 0xFFFF, 0xFFFE);
    POKE(machine, MOVE_LONG(COP1LCH, RIG_COPPER_LIST), COPJMP1, 0, DMACON,
         SET | DMACON_DMAEN | DMACON_COPEN);
}

Program program_at(ocs_machine *machine, uint32_t address)
{
    POKE(machine, DMACON, 0x7FFF, INTENA, 0x7FFF);
    rig_run_to(machine, 1, 0);
    POKE(machine, INTREQ, 0x7FFF);
    memset(machine->cpu.r, 0, sizeof machine->cpu.r);
    machine->cpu.r[A6] = CUSTOM_BASE;
    machine->cpu.r[A7] = RIG_STACK;
    return (Program){machine, address, address};
}

void program_add(Program *program, const uint16_t *words, size_t count)
{
    rig_store(program->machine, program->end, words, count);
    program->end += 2 * (uint32_t)count;
}

void program_repeat(Program *program, uint16_t opcode, int count)
{
    for (int i = 0; i < count; i++)
        ADD(program, opcode);
}

void program_launches(Program *program, unsigned reg, uint16_t value)
{
    program->machine->cpu.r[A1] = CUSTOM_BASE + reg;
    program->machine->cpu.r[4] = value;
}

void program_run(Program *program, uint16_t beam)
{
    enum { READ_LAG = 8, MOST_LINES = 250 };
    ocs_machine *machine = program->machine;
    ADD(program, 0x4E72, 0x2700);
    rig_run_to(machine, beam >> 8, (beam & 0xFF) - READ_LAG);
    rig_jump(machine, program->start);
    m68k_set_sr(&machine->cpu, 0x2000);
    for (int line = 0; machine->cpu.state != M68K_STOPPED || !machine->cpu.interrupt_mask; line++) {
        assert_true(line < MOST_LINES);
        rig_run_clocks(machine, SHORT_LINE);
    }
}

uint16_t program_result(const Program *program, unsigned dn)
{
    return (uint16_t)program->machine->cpu.r[dn];
}

int clocks_between(uint16_t earlier_beam, uint16_t later_beam)
{
    return SHORT_LINE * ((later_beam >> 8) - (earlier_beam >> 8)) + (later_beam & 0xFF) -
           (earlier_beam & 0xFF);
}
