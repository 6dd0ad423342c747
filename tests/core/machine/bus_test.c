// The memory map and the CPU's bus cycles.
#include "support/slot_record.h"

#include <string.h>

#define LONG(value)           (uint16_t)((value) >> 16), (uint16_t)(value)
#define READ_D0(address)      0x3039, LONG(address)
#define WRITE(value, to)      0x33FC, value, LONG(to)
#define WRITE_BYTE(value, to) 0x13FC, value, LONG(to)
#define STOP                  0x4E72, 0x2700

enum { NOP = 0x4E71, CUSTOM = 0xDFF000 };

static uint16_t cpu_reads(ocs_machine *machine, uint32_t address)
{
    RIG_RUN_CODE(machine, READ_D0(address), STOP);
    rig_run_clocks(machine, 100);
    return (uint16_t)machine->cpu.r[0];
}

static uint16_t color00(ocs_machine *machine)
{
    rig_run_clocks(machine, 300);
    return machine->denise.color[0];
}

static void chip_ram_repeats_and_missing_slow_ram_is_the_custom_registers(void **state)
{
    RIG_STORE(*state, 0x1000, 0x1234);
    assert_int_equal(cpu_reads(*state, 0x181000), 0x1234);
    rig_poke(*state, INTENA, 0x8123);
    assert_int_equal(cpu_reads(*state, 0xC7F000 + INTENAR), 0);
    assert_int_equal(cpu_reads(*state, 0xC8F000 + INTENAR), 0x0123);
}

static void a_byte_goes_to_both_halves_of_a_register(void **state)
{
    RIG_RUN_CODE(*state, WRITE_BYTE(0x35, CUSTOM + COLOR00 + 1), STOP);
    assert_int_equal(color00(*state), 0x535);
}

static void reading_a_write_only_register_writes_it(void **state)
{
    rig_run_to(*state, 10, 0x20);
    assert_int_equal(cpu_reads(*state, CUSTOM + COLOR00), 0xFFFF);
    assert_int_equal(color00(*state), 0xE72); // the prefetched STOP

    rig_fill(*state, RIG_PLANE(0), 0x0ABC, 6 * 0x4000);
    RIG_COPPER(*state, RIG_SCREEN(0x4200));
    rig_run_to(*state, 100, 0x40);
    assert_int_equal(cpu_reads(*state, CUSTOM + COLOR00), 0x0ABC);
    assert_int_equal(color00(*state), 0xABC);
}

static int cpu_slots_running_from(ocs_machine *machine, uint32_t address, uint32_t *loops)
{
    RIG_STORE(machine, address, 0x5280, 0x60FC); // addq.l #1,d0; bra
    RIG_COPPER(machine, RIG_SCREEN(0xC200));
    machine->cpu.r[0] = 0;
    rig_jump(machine, address);
    int slots = count_slots(record_field(machine), 100, OWNER_CPU);
    *loops = machine->cpu.r[0];
    return slots;
}

static void slow_ram_contends_and_fast_ram_does_not(void **state)
{
    (void)state;
    ocs_config config = ocs_default_config();
    config.fast_size = 512 * 1024;
    ocs_machine *machine = rig_create_with(config);
    uint32_t chip_loops, slow_loops, fast_loops;
    assert_true(cpu_slots_running_from(machine, RIG_CODE, &chip_loops) > 0);
    assert_true(cpu_slots_running_from(machine, SLOW_RAM_START, &slow_loops) > 0);
    assert_int_equal(cpu_slots_running_from(machine, FAST_RAM_START, &fast_loops), 0);
    assert_int_equal(slow_loops, chip_loops);
    assert_in_range(fast_loops, 2 * 71051 / 18, 2 * 71051 / 18 + 1);
    assert_true(chip_loops < fast_loops / 2);

    // One memory board of 512K, which makes way once it has been placed.
    assert_int_equal(cpu_reads(machine, 0xE80000) >> 12, 0xE);
    assert_int_equal(cpu_reads(machine, 0xE80002) >> 12, 4);
    RIG_RUN_CODE(machine, WRITE_BYTE(0x20, 0xE80048), STOP);
    rig_run_clocks(machine, 1000);
    rig_run_to(machine, 10, 0);
    assert_int_equal(cpu_reads(machine, 0xE80000), 0xFFFF);
    ocs_destroy(machine);
}

static void note_clock(void *context, CpuAccess access)
{
    ocs_machine *machine = context;
    if (access.address == 0xBFE001)
        machine->cpu.r[7] = (uint32_t)machine->cpu.clock;
}

static void a_cia_access_waits_6_to_14_clocks_for_the_e_clock(void **state)
{
    ocs_machine *machine = *state;
    unsigned seen = 0;
    machine_observe(machine, (Observer){.cpu_access = note_clock, .context = machine});
    for (int phase = 0; phase < E_CLOCK_PERIOD; phase++) {
        rig_run_to(machine, 10 + phase, 0x20);
        uint32_t start = 2 * (uint32_t)ocs_clock(machine);
        machine->cpu.r[8] = 0xBFE001;
        RIG_RUN_CODE(machine, 0x4A10, STOP); // tst.b (a0)
        rig_run_clocks(machine, 50);
        seen |= 1U << (machine->cpu.r[7] - start - 4);
    }
    assert_int_equal(seen, 1 << 6 | 1 << 8 | 1 << 10 | 1 << 12 | 1 << 14);
}

static void the_vector_number_comes_from_the_rom(void **state)
{
    ocs_machine *machine = *state;
    machine->memory.rom[ROM_BYTES - 15 + 2] = 64;
    RIG_STORE(machine, 4 * 64, LONG(0x2000));
    RIG_STORE(machine, 0x2000, WRITE(0x123, CUSTOM + COLOR00), STOP);
    RIG_RUN_CODE(machine, WRITE(0xC004, CUSTOM + INTENA), WRITE(0x8004, CUSTOM + INTREQ), 0x4E72,
                 0x2000);
    assert_int_equal(color00(machine), 0x123);
}

static void each_interrupt_has_its_level_four_clocks_after_the_write(void **state)
{
    static const unsigned levels[14] = {1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6};
    ocs_machine *machine = *state;
    rig_poke(machine, INTENA, 0xFFFF);
    for (unsigned bit = 0; bit < COUNT_OF(levels); bit++) {
        rig_poke(machine, INTREQ, 0x7FFF);
        rig_run_clocks(machine, 10);
        Clock written = ocs_clock(machine);
        rig_poke(machine, INTREQ, (uint16_t)(0x8000 | 1 << bit));
        assert_int_equal(paula_interrupt_level(&machine->paula, written + 3), 0);
        assert_int_equal(paula_interrupt_level(&machine->paula, written + 4), levels[bit]);
    }
}

static void btst_on_memory_counts_bits_modulo_8(void **state)
{
    ocs_machine *machine = *state;
    rig_poke(machine, BLTSIZE, 0x41); // it stays busy: its DMA is off
    RIG_RUN_CODE(machine, 0x0839, 14, LONG(CUSTOM + DMACONR), 0x56C0, STOP); // sne d0
    rig_run_clocks(machine, 100);
    assert_int_equal(machine->cpu.r[0], 0xFF);
}

static void a_double_fault_is_reported_and_the_chips_run_on(void **state)
{
    ocs_machine *machine = *state;
    machine->cpu.r[15] = 0x1001;
    RIG_RUN_CODE(machine, NOP, 0x4AFC);
    assert_int_equal(ocs_run_frame(machine), OCS_CRASHED);
    assert_non_null(strstr(ocs_status_text(machine), "double fault at PC $070002"));
    int64_t frame = ocs_frame_count(machine);
    ocs_run_frame(machine);
    assert_int_equal(ocs_frame_count(machine), frame + 1);
}

static void fields_end_while_the_cpu_is_stalled_for_ever(void **state)
{
    ocs_machine *machine = *state;
    rig_poke(machine, COPCON, COPCON_CDANG);
    RIG_COPPER(machine, DMACON, 0x8000 | DMACON_BLTEN | DMACON_BLTPRI, BLTCON0, 0x0A00, BLTSIZE, 0);
    rig_run_to(machine, 10, 0);
    RIG_RUN_CODE(machine, 0x5280, 0x60FC);
    rig_run_to(machine, 312, 0);
    assert_int_equal(machine->cpu.r[0] < 2, true);
    for (int field = 0; field < 3; field++)
        assert_int_equal(ocs_run_frame(machine), OCS_RUNNING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(chip_ram_repeats_and_missing_slow_ram_is_the_custom_registers),
        RIG_TEST(a_byte_goes_to_both_halves_of_a_register),
        RIG_TEST(reading_a_write_only_register_writes_it),
        cmocka_unit_test(slow_ram_contends_and_fast_ram_does_not),
        RIG_TEST(a_cia_access_waits_6_to_14_clocks_for_the_e_clock),
        RIG_TEST(the_vector_number_comes_from_the_rom),
        RIG_TEST(each_interrupt_has_its_level_four_clocks_after_the_write),
        RIG_TEST(btst_on_memory_counts_bits_modulo_8),
        RIG_TEST(a_double_fault_is_reported_and_the_chips_run_on),
        RIG_TEST(fields_end_while_the_cpu_is_stalled_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
