// CLXDAT, as measured on a real A500. See support/bench.h. The two tables named here are in
// Copperline's src/bus/tests/data/.
#include "support/bench.h"

enum { NO_MATCH = 0x0820, BOTH_SET = 0x00C3, FIRST_CLEAR = 0x0040, PLANES = 0x18000 };

typedef struct {
    uint16_t words[2];
    uint16_t bplcon0, ddfstrt, hstart;
} Scene;

// The planes show on line $44 alone.
static void set_scene(ocs_machine *machine, Scene scene, uint16_t clxcon)
{
    program_at(machine, OFF_THE_BUS);
    rig_fill(machine, PLANES, scene.words[0], 32);
    rig_fill(machine, PLANES + 64, scene.words[1], 32);
    POKE(machine, TWO_PLANES, BPLCON0, 0x2200 | scene.bplcon0, DDFSTRT, scene.ddfstrt, DIWSTRT,
         0x4400 | scene.hstart, MOVE_LONG(BPL1PTH, PLANES), MOVE_LONG(BPL1PTH + 4, PLANES + 64),
         CLXCON, clxcon, DMACON, 0x8300);
    rig_run_to(machine, 0x43, 0);
    rig_peek(machine, CLXDAT);
}

// The copper puts `clxcon` in force between two WAIT positions.
static bool gate_collides(ocs_machine *machine, Scene scene, uint16_t clxcon, int opens, int closes)
{
    set_scene(machine, scene, NO_MATCH);
    START_COPPER(machine, WAIT(0x44, opens), CLXCON, clxcon, WAIT(0x44, closes), CLXCON, NO_MATCH);
    rig_run_to(machine, 0x45, 0);
    return rig_peek(machine, CLXDAT) & 1;
}

// a500_playfield_modes.csv
static void a_sprite_meets_the_planes_that_clxcon_asks_for(void **state)
{
    for (unsigned i = 0; i < 128; i++) {
        unsigned match = i & 3, enable = i >> 2 & 3, planes = i >> 4 & 3, dual = i >> 6;
        Scene scene = {{planes & 1 ? 0xFFFF : 0, planes & 2 ? 0xFFFF : 0},
                       dual ? BPLCON0_DBLPF : 0,
                       0x38,
                       0x81};
        set_scene(*state, scene, (uint16_t)(enable << 6 | match));
        POKE(*state, SPR0POS, 0x0060, SPR0CTL, 0, SPR0DATA, 0xFFFF);
        rig_run_to(*state, 0x45, 0);
        unsigned wrong = (planes ^ match) & enable;
        bool odd = !(wrong & (dual ? 1 : 3)), even = !(wrong & 2);
        bool playfields = !wrong || !(match & enable); // the empty pixel before the first
        assert_int_equal(rig_peek(*state, CLXDAT) & 0x23, even << 5 | odd << 1 | playfields);
    }
}

// a500_playfield_gates.csv, playfield-collision-fix-2026-10-22.md (P)
static void a_gate_must_stay_open_until_the_first_pixel_that_matches(void **state)
{
    static const struct {
        uint16_t clxcon, word, ddfstrt, hstart, least_close;
    } cases[] = {
        {BOTH_SET, 0xFFFF, 0x38, 0x81, 0x3E},    {BOTH_SET, 0x8000, 0x38, 0x81, 0x3E},
        {BOTH_SET, 0xFFFF, 0x40, 0x81, 0x46},    {BOTH_SET, 0x8000, 0x40, 0x81, 0x46},
        {BOTH_SET, 0xFFFF, 0x38, 0x91, 0x46},    {BOTH_SET, 0x8000, 0x38, 0x91, 0x46},
        {BOTH_SET, 0x0001, 0x38, 0x81, 0x46},    {BOTH_SET, 0x0001, 0x40, 0x81, 0x4E},
        {BOTH_SET, 0x0001, 0x38, 0x91, 0x46},    {FIRST_CLEAR, 0, 0x38, 0x81, 0x3E},
        {FIRST_CLEAR, 0, 0x40, 0x81, 0x46},      {FIRST_CLEAR, 0, 0x38, 0x91, 0x46},
        {FIRST_CLEAR, 0xFFFF, 0x38, 0x81, 0x3E}, {FIRST_CLEAR, 0xFFFF, 0x40, 0x81, 0x46},
        {FIRST_CLEAR, 0xFFFF, 0x38, 0x91, 0xFF},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        size_t n = i / 2;
        Scene scene = {{cases[n].word, cases[n].word},
                       i % 2 ? BPLCON0_DBLPF : 0,
                       cases[n].ddfstrt,
                       cases[n].hstart};
        for (int closes = 0x30; closes <= 0x4E; closes += 2)
            assert_int_equal(gate_collides(*state, scene, cases[n].clxcon, 0x20, closes),
                             closes >= cases[n].least_close);
    }
}

// a500_playfield_gates.csv
static void a_gate_must_open_before_the_one_empty_pixel(void **state)
{
    for (int opens = 0x30; opens <= 0x4E; opens += 2) {
        Scene scene = {{0xFFFF, 0xFFFF}, 0, 0x38, 0x81};
        assert_int_equal(gate_collides(*state, scene, FIRST_CLEAR, opens, 0x70), opens < 0x3E);
        scene.ddfstrt = 0x40;
        assert_int_equal(gate_collides(*state, scene, FIRST_CLEAR, opens, 0x70), opens < 0x46);
    }
}

// timing.md. The empty pixel is the first of slot $40.
static void a_read_takes_the_pixels_before_its_slot_and_leaves_the_rest(void **state)
{
    for (int hpos = 0x40; hpos <= 0x41; hpos++) {
        set_scene(*state, (Scene){{0xFFFF, 0xFFFF}, 0, 0x38, 0x81}, FIRST_CLEAR);
        rig_run_to(*state, 0x44, hpos);
        assert_int_equal(rig_peek(*state, CLXDAT) & 1, hpos == 0x41);
        rig_run_to(*state, 0x44, 0x80);
        assert_int_equal(rig_peek(*state, CLXDAT) & 1, hpos == 0x40);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_sprite_meets_the_planes_that_clxcon_asks_for),
        BENCH_TEST(a_gate_must_stay_open_until_the_first_pixel_that_matches),
        BENCH_TEST(a_gate_must_open_before_the_one_empty_pixel),
        BENCH_TEST(a_read_takes_the_pixels_before_its_slot_and_leaves_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
