// However a run is cut up, watched, saved or drawn, the machine does the same.
#include "core/machine/state.h"
#include "support/chaos.h"

enum { SEEDS = 12, LAST_FRAME = 6, STATE_ROOM = 4 << 20 };

typedef struct {
    Trace trace;
    uint64_t seed, state;
} Run;

typedef void Driver(Run *run);

static Run run_to_end(uint64_t seed, Observer observer, Driver *drive)
{
    Run run = {.seed = seed};
    ocs_machine *machine = chaos_create(seed);
    trace_attach(&run.trace, machine, observer);
    while (ocs_frame_count(machine) < LAST_FRAME)
        drive(&run);
    run.state = machine_state_hash(machine);
    ocs_destroy(machine);
    return run;
}

static void whole_fields(Run *run)
{
    trace_run(&run->trace, CLOCK_NEVER);
}

static void assert_same_as_whole_fields(Observer observer, Driver *drive, int seeds, bool drawn)
{
    Trace last = {0};
    for (int seed = 1; seed <= seeds; seed++) {
        Run plain = run_to_end(seed, (Observer){0}, whole_fields);
        Run other = run_to_end(seed, observer, drive);
        assert_int_equal(other.trace.slots, plain.trace.slots);
        assert_int_equal(other.trace.pixels == plain.trace.pixels, drawn);
        assert_int_equal(other.trace.samples == plain.trace.samples, drawn);
        assert_int_equal(other.state, plain.state);
        assert_true(plain.trace.pixels != last.pixels && plain.trace.samples != last.samples);
        last = plain.trace;
    }
}

static void catch_up(void *trace)
{
    ocs_machine *machine = ((Trace *)trace)->machine;
    agnus_catch_up(&machine->agnus);
    peripherals_catch_up(&machine->peripherals, ocs_clock(machine));
}

static void random_pieces(Run *run)
{
    trace_run(&run->trace, 1 + rig_random(&run->seed, 2U << rig_random(&run->seed, 11)));
    if (rig_random(&run->seed, 2))
        catch_up(&run->trace);
}

static void cutting_time_at_random_changes_nothing(void **state)
{
    (void)state;
    assert_same_as_whole_fields((Observer){0}, random_pieces, SEEDS, true);
}

static void ignore_access(void *context, CpuAccess access)
{
    (void)context, (void)access;
}

// This is the slow, obvious model: nothing runs late, and the CPU takes no short cut.
static void running_every_unit_at_every_clock_changes_nothing(void **state)
{
    (void)state;
    Observer observer = {.slot = catch_up, .instruction = catch_up, .cpu_access = ignore_access};
    assert_same_as_whole_fields(observer, whole_fields, SEEDS / 2, true);
}

static void blind_and_deaf(Run *run)
{
    ocs_set_drawing(run->trace.machine, false);
    ocs_set_mixing(run->trace.machine, false);
    whole_fields(run);
}

static void skipping_pixels_and_sound_changes_no_state(void **state)
{
    (void)state;
    assert_same_as_whole_fields((Observer){0}, blind_and_deaf, SEEDS, false);
}

static uint8_t saved[STATE_ROOM];

static void save_run_on_and_load(Run *run)
{
    ocs_machine *machine = run->trace.machine;
    trace_run(&run->trace, 1 + rig_random(&run->seed, 30000));
    bool is_snapshot = rig_random(&run->seed, 2);
    size_t size = is_snapshot ? machine_take_snapshot(machine, true, saved, sizeof saved)
                              : ocs_save_state(machine, saved, sizeof saved);
    assert_in_range(size, 1, sizeof saved);
    Trace before = run->trace;
    ocs_run_clocks(machine, 1 + rig_random(&run->seed, 20000));
    if (is_snapshot)
        assert_true(machine_restore_snapshot(machine, saved, size));
    else
        assert_int_equal(ocs_load_state(machine, saved, size), OCS_OK);
    run->trace = before;
}

static void loading_a_state_from_any_clock_changes_nothing(void **state)
{
    (void)state;
    assert_same_as_whole_fields((Observer){0}, save_run_on_and_load, SEEDS / 2, true);
}

static void a_snapshot_does_not_outlive_a_loaded_state(void **state)
{
    (void)state;
    static uint8_t snapshot[STATE_ROOM];
    ocs_machine *machine = chaos_create(1);
    size_t size = machine_take_snapshot(machine, false, snapshot, sizeof snapshot);
    uint64_t hash = machine_state_hash(machine);
    ocs_run_frame(machine);
    assert_true(machine_restore_snapshot(machine, snapshot, size));
    assert_int_equal(machine_state_hash(machine), hash);
    assert_int_equal(ocs_load_state(machine, saved, ocs_save_state(machine, saved, sizeof saved)),
                     OCS_OK);
    assert_false(machine_restore_snapshot(machine, snapshot, size));
    ocs_destroy(machine);
}

static void do_nothing(void *context)
{
    (void)context;
}

static void a_run_ends_the_same_way_with_an_instruction_hook(void **state)
{
    (void)state;
    for (uint64_t seed = 1, random = 1; seed <= SEEDS / 2; seed++) {
        ocs_machine *plain = chaos_create(seed), *hooked = chaos_create(seed);
        machine_observe(hooked, (Observer){.instruction = do_nothing});
        for (int piece = 0; piece < 3000; piece++) {
            Clock count = 1 + rig_random(&random, 2U << rig_random(&random, 10));
            ocs_run_clocks(plain, count);
            ocs_run_clocks(hooked, count);
            assert_int_equal(plain->journal.step, hooked->journal.step);
            assert_int_equal(plain->journal.count, hooked->journal.count);
            assert_int_equal(plain->cpu.clock, hooked->cpu.clock);
            assert_int_equal(plain->cpu.instruction_pc, hooked->cpu.instruction_pc);
            assert_memory_equal(plain->cpu.r, hooked->cpu.r, sizeof plain->cpu.r);
        }
        ocs_destroy(plain);
        ocs_destroy(hooked);
    }
}

static void a_damaged_state_is_refused_and_leaves_the_machine_alone(void **state)
{
    (void)state;
    static uint8_t bytes[STATE_ROOM];
    ocs_machine *machine = chaos_create(1);
    ocs_run_frame(machine);
    size_t size = ocs_save_state(machine, bytes, sizeof bytes);
    assert_int_equal(ocs_save_state(machine, NULL, 0), size);
    ocs_run_frame(machine);
    uint64_t hash = machine_state_hash(machine);

    assert_int_equal(ocs_load_state(machine, bytes + 1, size - 1), OCS_ERROR_NOT_A_STATE);
    assert_int_equal(ocs_load_state(machine, bytes, size - 1), OCS_ERROR_STATE_DAMAGED);
    bytes[size / 2] ^= 1;
    assert_int_equal(ocs_load_state(machine, bytes, size), OCS_ERROR_STATE_DAMAGED);
    bytes[11]++;
    assert_int_equal(ocs_load_state(machine, bytes, size), OCS_ERROR_STATE_TOO_NEW);
    assert_int_equal(machine_state_hash(machine), hash);
    ocs_destroy(machine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutting_time_at_random_changes_nothing),
        cmocka_unit_test(running_every_unit_at_every_clock_changes_nothing),
        cmocka_unit_test(skipping_pixels_and_sound_changes_no_state),
        cmocka_unit_test(loading_a_state_from_any_clock_changes_nothing),
        cmocka_unit_test(a_snapshot_does_not_outlive_a_loaded_state),
        cmocka_unit_test(a_run_ends_the_same_way_with_an_instruction_hook),
        cmocka_unit_test(a_damaged_state_is_refused_and_leaves_the_machine_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
