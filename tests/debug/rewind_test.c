// Stopping, saving and going back leave no mark on what the machine does.
#include "core/machine/state.h"
#include "debug/bench.h"
#include "session/state_file.h"
#include "support/chaos.h"

#include <string.h>

enum { FRAME_CLOCKS = 313 * 227, CHAOS_SEEDS = 3 };

// A debugger on a program that keeps every chip busy, and a trace of what it is seen to do.
typedef struct {
    MachineOptions options;
    Emulation emulation;
    Debugger *debugger;
    Clock start;
    uint64_t slots;
} Busy;

static void trace_line(void *context)
{
    Busy *busy = context;
    const Agnus *agnus = &busy->emulation.machine->agnus;
    for (int hpos = 0; hpos < beam_line_length(&agnus->beam); hpos++)
        busy->slots = busy->slots * 31 + agnus->owner[hpos];
}

static void busy_open(Busy *busy, uint64_t seed)
{
    *busy =
        (Busy){.emulation = {.machine = chaos_create(seed), .options = &busy->options, .frame = 1}};
    busy->start = ocs_clock(busy->emulation.machine);
    busy->debugger = debugger_attach(&busy->emulation, (TextSink){0});
    observer_group_add(&busy->debugger->guests, (Observer){.line = trace_line, .context = busy});
}

static void busy_run(Busy *busy, Clock clocks_from_start)
{
    debugger_run(busy->debugger, goal_moment(moment_of_clock(busy->start + clocks_from_start)));
}

static uint64_t picture_hash(const ocs_machine *machine)
{
    ocs_field field = ocs_last_field(machine);
    uint64_t hash = 0;
    for (int i = 0; i < 3 * OCS_FIELD_WIDTH * field.height; i++)
        hash = hash * 31 + field.rgb[i];
    return hash;
}

// Against the same program in one go, without a debugger.
static void busy_close(Busy *busy, uint64_t seed, int frames)
{
    Busy plain = {.emulation.machine = chaos_create(seed)};
    ocs_machine *expected = plain.emulation.machine, *actual = busy->emulation.machine;
    machine_observe(expected, (Observer){.line = trace_line, .context = &plain});
    for (int frame = 0; frame < frames; frame++)
        ocs_run_frame(expected);
    busy_run(busy, ocs_clock(expected) - busy->start);
    assert_int_equal(busy->slots, plain.slots);
    assert_int_equal(picture_hash(actual), picture_hash(expected));
    assert_memory_equal(actual->memory.chip, expected->memory.chip, actual->config.chip_size);
    debugger_detach(busy->debugger);
    ocs_run_frame(expected);
    ocs_run_frame(actual);
    assert_memory_equal(actual->cpu.r, expected->cpu.r, sizeof actual->cpu.r);
    assert_int_equal(actual->cpu.clock, expected->cpu.clock);
    ocs_destroy(expected);
    ocs_destroy(actual);
}

static void breaking_at_every_colour_clock_changes_nothing(void **state)
{
    (void)state;
    Busy busy;
    busy_open(&busy, 1);
    for (Clock clock = FRAME_CLOCKS / 2; clock <= FRAME_CLOCKS / 2 + FRAME_CLOCKS; clock++) {
        busy_run(&busy, clock);
        assert_int_equal(ocs_clock(busy.emulation.machine), busy.start + clock);
        peek_custom(busy.emulation.machine, clock * 2 % CUSTOM_BYTES);
        peek_cia_register(busy.emulation.machine, clock % 2, clock / 2 % 16);
    }
    busy_close(&busy, 1, 2);
}

static Goal random_goal(const ocs_machine *machine, uint64_t *seed)
{
    Goal goals[] = {
        goal_instructions(1 + rig_random(seed, 300)),
        goal_copper_instructions(machine, 1 + rig_random(seed, 30)),
        goal_blitter(SLOT_BLIT_TOOK, 1 + rig_random(seed, 100)),
        goal_blitter(SLOT_BLIT_WORD, 1 + rig_random(seed, 100)),
        goal_none(),
    };
    Goal goal = goals[rig_random(seed, COUNT_OF(goals))];
    goal.until = moment_of_clock(ocs_clock(machine) + 1 + rig_random(seed, 12000));
    return goal;
}

static void saving_and_loading_change_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= CHAOS_SEEDS; seed++) {
        Busy busy;
        Error error;
        uint64_t dice = seed;
        busy_open(&busy, seed);
        for (int round = 0; round < 10; round++) {
            debugger_run(busy.debugger, random_goal(busy.emulation.machine, &dice));
            assert_true(emulation_save_state(&busy.emulation, "state", &error));
            uint64_t slots = busy.slots;
            debugger_run(busy.debugger, random_goal(busy.emulation.machine, &dice));
            assert_true(emulation_load_state(&busy.emulation, "state", &error));
            debugger_begin_anew(busy.debugger);
            busy.slots = slots;
        }
        busy_close(&busy, seed, 3);
    }
}

static void going_back_and_forward_changes_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= CHAOS_SEEDS; seed++) {
        Busy busy;
        uint64_t dice = seed;
        busy_open(&busy, seed);
        ocs_machine *machine = busy.emulation.machine;
        for (int round = 0; round < 10; round++) {
            uint64_t before = machine_state_hash(machine), slots = busy.slots;
            Goal goal = random_goal(machine, &dice);
            debugger_run(busy.debugger, goal);
            uint64_t after = machine_state_hash(machine);
            assert_true(debugger_undo(busy.debugger, 1, &(Error){0}));
            while (debugger_is_running(busy.debugger))
                debugger_tick(busy.debugger);
            assert_int_equal(machine_state_hash(machine), before);
            busy.slots = slots;
            debugger_run(busy.debugger, goal);
            assert_int_equal(machine_state_hash(machine), after);
        }
        busy_close(&busy, seed, 3);
    }
}

static void back_undoes_every_kind_of_step(void **state)
{
    (void)state;
    static const char *const steps[] = {
        "step",        "frame 120",   "blitter step word", "cycles 1",
        "copper step", "beam 31 100", "blitter step slot", "next",
        "fi",          "profile",
    };
    uint64_t hashes[COUNT_OF(steps)];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        hashes[i] = state_hash();
        type("%s", steps[i]);
    }
    for (size_t i = COUNT_OF(steps); i-- > 0;) {
        type("back");
        assert_int_equal(state_hash(), hashes[i]);
    }
    assert_rejected("back", "no step to undo");
}

static void writes_and_input_are_part_of_the_past(void **state)
{
    (void)state;
    type("frame 2");
    type("step");
    type("set d7 1000");
    type("write Source 1234");
    type("set color05 abc");
    type("frame 5");
    Edit key = {.kind = EDIT_INPUT, .input = {.kind = INPUT_MOUSE_X, .value = 7}};
    assert_true(debugger_edit(bench_debugger(), key, &(Error){0}));
    type("frame");
    uint64_t hash = state_hash();
    type("back 4");
    assert_int_equal(value_of("frame"), 0);
    type("frame 8");
    assert_int_equal(state_hash(), hash);
    assert_int_equal(value_of("[Target].w"), 0x1234);
    assert_int_equal(value_of("d7"), 0x1006);

    type("back");
    type("write Text 00");
    type("frame 8");
    assert_int_equal(value_of("[Target].w"), 0x1001);
}

static void reverse_continue_finds_the_last_break(void **state)
{
    (void)state;
    type("frame 115");
    type("watch Counter if [Counter].w == 3 || [Counter].w == !110");
    assert_contains(type("reverse-continue"), "wrote $006E");
    type("reverse-step");
    assert_int_equal(value_of("pc"), value_of("Count"));
    assert_int_equal(value_of("[Counter].w"), 109);
    assert_contains(type("reverse-continue"), "wrote $0003");
    assert_contains(type("reverse-continue"), "The history begins here");
    assert_int_equal(value_of("pc"), value_of("Start"));
    assert_contains(type("continue"), "wrote $0003");
}

static void a_bad_state_is_refused(void **state)
{
    (void)state;
    type("blitter step word 3");
    type("save good");
    uint64_t saved = state_hash();
    type("frame");
    Bytes bytes = scratch_read("good");
    scratch_write("short", bytes.data, bytes.size / 2);
    bytes.data[bytes.size / 3] ^= 1;
    scratch_write("flipped", bytes.data, bytes.size);
    scratch_write_text("foreign", "ASF uncompressed, from another emulator");
    assert_rejected("load short", "damaged");
    assert_rejected("load flipped", "damaged");
    assert_rejected("load foreign", "foreign: not");
    assert_rejected("load missing", "missing");
    type("load good");
    assert_int_equal(state_hash(), saved);
    assert_contains(type("blitter step word"), "4 of 24 words done");
}

static void snapshots_cover_the_whole_run_and_lie_dense_near_the_present(void **state)
{
    (void)state;
    enum { SIZE = 40000, CHANGING = 10000, COUNT = 2000 };
    static uint8_t bytes[SIZE + COUNT];
    Snapshots snapshots = snapshots_create();
    snapshots.budget = 50 * CHANGING;
    for (int moment = 0; moment < COUNT; moment++) {
        memset(bytes, moment, CHANGING);
        snapshots_add(&snapshots, moment, 0, (Bytes[SNAPSHOT_PARTS]){[1] = {bytes, SIZE + moment}});
        assert_in_range(snapshots.bytes, 0, snapshots.budget);
    }
    assert_in_range(snapshots.count, 30, 50);
    for (int moment = 0; moment < COUNT; moment++) {
        const Snapshot *snapshot = snapshots_before(&snapshots, moment);
        assert_in_range(moment - snapshot->moment, 0, (COUNT - moment) / 2);
        assert_int_equal(snapshot->parts[1].size, SIZE + snapshot->moment);
        snapshot_read(snapshot, 1, bytes);
        assert_int_equal(bytes[CHANGING - 1], (uint8_t)snapshot->moment);
        assert_int_equal(bytes[CHANGING], 0);
        assert_memory_equal(snapshots_view(&snapshots, snapshot, 1), bytes,
                            SIZE + snapshot->moment);
    }
    snapshots_free(&snapshots);
    assert_int_equal(snapshots.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(breaking_at_every_colour_clock_changes_nothing),
        SCRATCH_TEST(saving_and_loading_change_nothing),
        cmocka_unit_test(going_back_and_forward_changes_nothing),
        BENCH_TEST(back_undoes_every_kind_of_step),
        BENCH_TEST(writes_and_input_are_part_of_the_past),
        BENCH_TEST(reverse_continue_finds_the_last_break),
        BENCH_TEST(a_bad_state_is_refused),
        cmocka_unit_test(snapshots_cover_the_whole_run_and_lie_dense_near_the_present),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
