// Seeking, marks and new builds, with the window left out.
#include "core/base/base.h"
#include "core/machine/state.h"
#include "debug/control/rebuild.h"
#include "formats/deinterlace.h"
#include "front/director.h"
#include "harness/guests.h"

#include <string.h>

static Error error;
static MachineOptions options;
static Director director;
static Loop loop;

static void open_director(void)
{
    static const char *paths[] = {"a.exe"};
    options = machine_options_default();
    Emulation *emulation = emulation_open((PathList){paths, 1}, &options, &error);
    assert_non_null(emulation);
    loop = (Loop){.debugger = debugger_attach(emulation, (TextSink){0})};
    director_init(&director, loop.debugger, (PathList){paths, 1});
    director.watches = director.is_paused = true;
    loop_add(&loop, &director.face);
}

static void close_director(void)
{
    Emulation *emulation = loop.debugger->emulation;
    director_free(&director);
    debugger_detach(loop.debugger);
    emulation_close(emulation);
}

static void turn(void)
{
    debugger_tick(loop.debugger);
    director.watch.next_look_at = 0;
    director.face.poll(&director.face);
}

static void seek(int64_t frame)
{
    for (director_seek(&director, frame); director.errand;)
        turn();
    assert_int_equal(director_frame(&director), frame);
}

static void await_build(void)
{
    unsigned builds = director.builds;
    for (int i = 0; i < 3 || director.errand; i++)
        turn();
    assert_int_equal(director.builds, builds + 1);
}

static unsigned background(void)
{
    const uint8_t *rgb = ocs_last_field(loop.debugger->machine).rgb + 200 * FIELD_ROW_BYTES;
    return (rgb[0] & 0xF) << 8 | (rgb[1] & 0xF) << 4 | (rgb[2] & 0xF);
}

static void a_frame_is_the_same_from_either_side(void **state)
{
    (void)state;
    save_counter((Counter){.in_colour = true});
    open_director();
    uint64_t hashes[130];
    for (int frame = 1; frame < 130; frame++) {
        seek(frame);
        if (frame == 60) // after which the machine's own count is no guide
            director_input(&director, (InputEvent){0, INPUT_RESET, 0});
        hashes[frame] = machine_state_hash(loop.debugger->machine);
    }
    const int order[] = {128, 1, 129, 41, 40, 39, 61, 60, 59, 100, 81, 80};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        seek(order[i]);
        assert_int_equal(machine_state_hash(loop.debugger->machine), hashes[order[i]]);
    }
    seek(42);
    assert_int_equal(background(), 41);
    close_director();
}

static void save_clicker(uint16_t colour)
{
    pack_save("a.exe", pack_executable(WORDS(TAKE_OVER, SET_BACKGROUND(1), WAIT_FOR_CLICK,
                                             SET_BACKGROUND(colour), LOOP_FOR_EVER)));
}

static void a_new_build_comes_back_to_the_mark_with_the_input(void **state)
{
    (void)state;
    save_clicker(0xF00);
    open_director();
    seek(20);
    director_input(&director, (InputEvent){0, INPUT_MOUSE_PRESS, OCS_MOUSE_LEFT});
    seek(31);
    director_mark(&director);
    seek(50);
    for (uint16_t colour = 0x0F0; colour < 0x0F2; colour++) {
        save_clicker(colour);
        await_build();
        assert_int_equal(director_frame(&director), 31);
        assert_int_equal(background(), colour);
        seek(20);
        assert_int_equal(background(), 1);
    }
    scratch_write_text("a.exe", "broken");
    for (int i = 0; i < 3; i++)
        turn();
    assert_contains(director.notice.text, "a.exe: not a");
    seek(31);
    assert_int_equal(background(), 0x0F1);
    close_director();
}

static void a_stretch_loops(void **state)
{
    (void)state;
    save_counter((Counter){.in_colour = true});
    open_director();
    seek(11);
    director_mark(&director);
    seek(14);
    director_mark(&director);
    director_pause(&director, false);
    char shown[13] = "";
    for (size_t count = 0; count < 12;) {
        turn();
        if (!director.errand)
            shown[count++] = "0123456789ABCDEF"[director_frame(&director) % 16];
    }
    assert_string_equal(shown, "ABCDABCDABCD");
    close_director();
}

// 1,000 more turns of a dbra loop are 5,000 colour clocks, or 22 lines.
static void a_new_build_says_how_the_raster_time_has_changed(void **state)
{
    (void)state;
    for (uint16_t turns = 1000; turns <= 2000; turns += 1000) {
        pack_save("a.exe", pack_executable(WORDS(TAKE_OVER, WAIT_FOR_FRAME, 0x303C, turns, 0x51C8,
                                                 0xFFFE, 0x60E4)));
        if (turns > 1000) {
            await_build();
        } else {
            open_director();
            director.mark = (Mark){MARK_STRETCH, 10, 15, true};
            director.measures = true;
            director_pause(&director, false);
        }
        for (int i = 0; i < 30; i++)
            turn();
    }
    assert_contains(director.notice.text, "Raster time: 44.");
    assert_contains(director.notice.text, "(+22.");
    close_director();
}

static Debugger *stop_at_go_in_frame_10(void)
{
    save_counter((Counter){.precalc = 10});
    open_director();
    director_attend(&director, true);
    Debugger *debugger = loop.debugger;
    Breakpoint breakpoint = {.kinds = BREAK_PC, .place = "go"};
    assert_non_null(
        breakpoints_add(&debugger->breakpoints, breakpoint, debugger_scope(debugger), &error));
    debugger_run(debugger, goal_none());
    return debugger;
}

// Its symbol moves, and the new build comes to it later, and then sooner.
static void the_debugger_comes_back_to_its_breakpoint(void **state)
{
    (void)state;
    Debugger *debugger = stop_at_go_in_frame_10();
    for (int precalc = 15; precalc > 0; precalc -= 10) {
        save_counter((Counter){.precalc = (uint16_t)precalc});
        await_build();
        assert_int_equal(debugger->stop.kind, STOP_BREAK);
        assert_int_equal(director_frame(&director), precalc);
        assert_string_equal(symbols_name(&debugger->symbols, peek_pc(debugger->machine)).text,
                            "go");
    }
    close_director();
}

static void the_debuggers_place_outlasts_builds_that_do_not_come_to_it(void **state)
{
    (void)state;
    Debugger *debugger = stop_at_go_in_frame_10();
    save_clicker(0);
    await_build();
    assert_int_equal(director_frame(&director), 10);
    assert_contains(director.notice.text, "no breakpoint");
    pack_save("a.exe", pack_executable(WORDS(RETURN(0))));
    await_build();
    assert_int_equal(debugger->stop.kind, STOP_EXITED);
    save_counter((Counter){.precalc = 12});
    await_build();
    assert_int_equal(debugger->stop.kind, STOP_BREAK);
    assert_int_equal(director_frame(&director), 12);
    close_director();
}

static void a_source_line_is_followed_through_an_edit(void **state)
{
    (void)state;
    StringList old = {(char *[]){"A:", "nop", "rts", "B:", "move #1", "rts"}, 6};
    StringList grown = {(char *[]){"C:", "rts", "A:", "nop", "rts", "B:", "move #1", "rts"}, 8};
    StringList edited = {(char *[]){"A:", "nop", "rts", "B:", "move #2", "rts", "move #1"}, 7};
    assert_int_equal(source_follow_line(&old, &grown, 3), 5);
    assert_int_equal(source_follow_line(&old, &grown, 6), 8);
    assert_int_equal(source_follow_line(&old, &edited, 5), 5);
}

// One column of four lines, of which the even ones are the newest.
static void assert_deinterlaced(Deinterlacer *deinterlacer, const char *woven, const char *shown)
{
    uint8_t rgb[4 * PICTURE_PIXEL_BYTES];
    for (size_t i = 0; i < sizeof rgb; i++)
        rgb[i] = (uint8_t)woven[i / PICTURE_PIXEL_BYTES];
    deinterlace(deinterlacer, &(Picture){rgb, 1, 4}, true);
    for (size_t y = 0; y < 4; y++)
        assert_int_equal(rgb[y * PICTURE_PIXEL_BYTES], shown[y]);
}

static void interlace_keeps_still_detail_and_loses_its_comb(void **state)
{
    (void)state;
    Deinterlacer deinterlacer = {0};
    assert_deinterlaced(&deinterlacer, "azaz", "azaz");
    assert_deinterlaced(&deinterlacer, "azaz", "azaz");
    assert_deinterlaced(&deinterlacer, "bzbz", "bbbb");
    deinterlacer_free(&deinterlacer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_frame_is_the_same_from_either_side),
        SCRATCH_TEST(a_new_build_comes_back_to_the_mark_with_the_input),
        SCRATCH_TEST(a_stretch_loops),
        SCRATCH_TEST(a_new_build_says_how_the_raster_time_has_changed),
        SCRATCH_TEST(the_debugger_comes_back_to_its_breakpoint),
        SCRATCH_TEST(the_debuggers_place_outlasts_builds_that_do_not_come_to_it),
        cmocka_unit_test(a_source_line_is_followed_through_an_edit),
        cmocka_unit_test(interlace_keeps_still_detail_and_loses_its_comb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
