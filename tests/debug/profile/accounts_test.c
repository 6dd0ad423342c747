// The profiler's figures, against the 68000's manual and against each other.
#include "core/machine/state.h"
#include "debug/profile/guests.h"
#include "debug/profile/picture_hash.h"
#include "debug/profile/profiler.h"
#include "session/emulation.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 20, FRAME_CLOCKS = 313 * 227 };

#define TWENTY_FRAMES TIMINGS " --from 2 --frames 22"

static json_t *find_line(json_t *profile, unsigned number)
{
    size_t i;
    json_t *line;
    json_array_foreach(member(profile, "lines"), i, line)
    {
        if (figure(line, "line") == number)
            return line;
    }
    fail_msg("line %u has not run", number);
    return NULL;
}

static json_t *find_routine(json_t *profile, const char *name)
{
    size_t i;
    json_t *routine;
    json_array_foreach(member(profile, "routines"), i, routine)
    {
        if (strcmp(json_string_value(member(routine, "routine")), name) == 0)
            return routine;
    }
    fail_msg("%s has not run", name);
    return NULL;
}

static void assert_cycles(json_t *line, int64_t runs, int64_t cycles)
{
    if (figure(line, "count") != runs || 2 * figure(line, "own.running") != cycles)
        fail_msg("line %d ran %d times in %d cycles, not %d in %d", (int)figure(line, "line"),
                 (int)figure(line, "count"), (int)(2 * figure(line, "own.running")), (int)runs,
                 (int)cycles);
}

static void each_line_takes_its_documented_cycles(void **state)
{
    (void)state;
    json_t *profile = profile_as_json(TWENTY_FRAMES);
    const char *notes = expect_status(0, shell("grep -n '; =[0-9]' '" SOURCES "/timings.s'"));
    int checked = 0;
    for (const char *at = notes; *at; at = strchr(at, '\n') + 1, checked++) {
        char *end;
        int64_t cycles = strtol(strstr(at, "; =") + 3, &end, 10);
        int64_t runs = FRAMES * (*end == ' ' ? strtol(end + 2, NULL, 10) : 1);
        assert_cycles(find_line(profile, strtoul(at, NULL, 10)), runs, runs * cycles);
    }
    assert_int_equal(checked, 49);
    assert_cycles(find_line(profile, line_with("timings.s", ".delay")), FRAMES * 2001,
                  FRAMES * (2000 * 10 + 14));
    assert_cycles(find_line(profile, line_with("timings.s", "bpl.s")), FRAMES * 10,
                  FRAMES * (9 * 10 + 8));
}

static int64_t busy_of(json_t *cost)
{
    return figure(cost, "running") + figure(cost, "bus_wait") + figure(cost, "blitter_wait");
}

static int64_t sum_of(json_t *list, const char *path)
{
    int64_t sum = 0;
    size_t i;
    json_t *item;
    json_array_foreach(list, i, item)
    {
        sum += busy_of(member(item, path)) + figure(member(item, path), "idle");
    }
    return sum;
}

static void assert_all_is_counted(const char *arguments)
{
    json_t *profile = profile_as_json(arguments), *frame;
    size_t i;
    assert_int_equal(json_array_size(member(profile, "frames")), FRAMES);
    json_array_foreach(member(profile, "frames"), i, frame)
    {
        json_t *cpu = member(frame, "load.cpu");
        assert_int_equal(busy_of(cpu) + figure(cpu, "idle"), FRAME_CLOCKS);
        assert_in_range(figure(cpu, "running"), 1, FRAME_CLOCKS);
        assert_in_range(figure(frame, "load.used"), busy_of(cpu), FRAME_CLOCKS);
    }
    assert_int_equal(sum_of(member(profile, "routines"), "own"), FRAMES * FRAME_CLOCKS);
    assert_int_equal(sum_of(member(profile, "stacks"), "own"), FRAMES * FRAME_CLOCKS);
    int64_t running = 0;
    json_t *routine;
    json_array_foreach(member(profile, "routines"), i, routine)
    {
        running += figure(routine, "own.running");
    }
    assert_int_equal(running, figure(profile, "total.cpu.running"));
    assert_int_equal(figure(profile, "blits.clocks"), figure(profile, "total.blitter"));
}

static void the_parts_add_up_to_each_frame(void **state)
{
    (void)state;
    assert_all_is_counted(TWENTY_FRAMES);
    assert_all_is_counted(TIMINGS " --frames 20");
    assert_all_is_counted(TIMINGS " --frames 20 --fast 1M");
    for (int way = 0; way < WAY_COUNT; way++) {
        save_paced((Paced){way, 90, 9, 700, 200, true});
        assert_all_is_counted("a.exe --frames 20");
    }
}

static void waits_for_the_bus_name_who_had_it(void **state)
{
    (void)state;
    json_t *profile = profile_as_json(TWENTY_FRAMES);
    json_t *mix = member(find_routine(profile, "Mix"), "own.bus_had_by");
    assert_true(figure(mix, "bitplanes") && figure(mix, "copper") && figure(mix, "blitter"));
    assert_int_equal(figure(mix, "sprites") + figure(mix, "e_clock"), 0);
    assert_true(figure(find_routine(profile, "Timer"), "own.bus_had_by.e_clock") > 0);
}

static void waiting_is_not_work(void **state)
{
    (void)state;
    json_t *profile = profile_as_json(TIMINGS " --frames 20");
    json_t *beam = member(find_line(profile, line_with("timings.s", "Main:")), "own");
    assert_true(figure(beam, "idle") > 1000 * busy_of(beam));
    json_t *blitter = member(find_line(profile, line_with("timings.s", "BLIT_WAIT")), "own");
    assert_true(figure(blitter, "blitter_wait") > 20 * figure(blitter, "running"));
    assert_int_equal(figure(blitter, "idle"), 0);
}

static void a_short_interrupt_is_no_wait(void **state)
{
    (void)state;
    save_paced((Paced){.way = BY_COUNTER});
    assert_int_equal(
        figure(find_routine(profile_as_json("a.exe --frames 20"), "Blank"), "own.idle"), 0);
}

static void callers_include_their_callees_but_no_interrupt(void **state)
{
    (void)state;
    json_t *profile = profile_as_json(TWENTY_FRAMES);
    json_t *mix = find_routine(profile, "Mix"), *leaf = find_routine(profile, "Leaf");
    assert_int_equal(figure(mix, "count"), FRAMES);
    assert_int_equal(figure(leaf, "count"), FRAMES * 11);
    assert_int_equal(figure(mix, "inclusive"),
                     busy_of(member(mix, "own")) + figure(leaf, "inclusive"));
    json_t *root = find_routine(profile, "level 6 interrupt");
    assert_int_equal(figure(root, "inclusive") +
                         figure(find_routine(profile, "main program"), "inclusive"),
                     busy_of(member(profile, "total.cpu")));
    // The timer's period is 212 ticks of five clocks.
    assert_in_range(figure(root, "count"), FRAMES * FRAME_CLOCKS / 1060,
                    FRAMES * FRAME_CLOCKS / 1060 + 1);
}

static void blits_belong_to_the_line_that_starts_them(void **state)
{
    (void)state;
    json_t *profile = profile_as_json(TIMINGS " --frames 21");
    json_t *blits = member(find_line(profile, line_with("timings.s", "bltsize")), "blits");
    assert_int_equal(figure(blits, "count"), FRAMES);
    assert_int_equal(figure(blits, "slots_used"), FRAMES * 100 * 20 * 2);
    assert_true(figure(blits, "slots_waited") > 0);
    assert_in_range(figure(blits, "clocks") + figure(blits, "rest_before"), FRAMES * FRAME_CLOCKS,
                    (FRAMES + 1) * FRAME_CLOCKS);
}

static Emulation *open_timings(void)
{
    static MachineOptions options;
    static const char *path = TIMINGS;
    options = machine_options_default();
    Emulation *emulation = emulation_open((PathList){&path, 1}, &options, &(Error){0});
    assert_non_null(emulation);
    return emulation;
}

static void profiling_changes_no_pixel_and_no_state(void **state)
{
    (void)state;
    for (int is_alone = 0; is_alone < 2; is_alone++) {
        Emulation *plain = open_timings(), *watched = open_timings();
        Symbols symbols = {0};
        assert_true(symbols_add_inputs(&symbols, watched, &(Error){0}));
        Profiler *profiler = profiler_create(watched->machine, &symbols, NULL, KEEP_SHARES);
        if (is_alone)
            profiler_observe_alone(profiler);
        else
            machine_observe(watched->machine, profiler_observer(profiler));
        for (int frame = 0; frame < FRAMES; frame++) {
            emulation_run_frame(plain);
            emulation_run_frame(watched);
            assert_int_equal(picture_hash_pixels(watched->machine, WHOLE_FIELD),
                             picture_hash_pixels(plain->machine, WHOLE_FIELD));
            assert_int_equal(machine_state_hash(watched->machine),
                             machine_state_hash(plain->machine));
        }
        assert_int_equal(profiler->frames.count, FRAMES);
        profiler_free(profiler);
        symbols_free(&symbols);
        emulation_close(plain);
        emulation_close(watched);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_line_takes_its_documented_cycles),
        SCRATCH_TEST(the_parts_add_up_to_each_frame),
        SCRATCH_TEST(waits_for_the_bus_name_who_had_it),
        SCRATCH_TEST(waiting_is_not_work),
        SCRATCH_TEST(a_short_interrupt_is_no_wait),
        SCRATCH_TEST(callers_include_their_callees_but_no_interrupt),
        SCRATCH_TEST(blits_belong_to_the_line_that_starts_them),
        SCRATCH_TEST(profiling_changes_no_pixel_and_no_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
