// Pixels, each worked out from the hardware manual's rules.
#include "support/rig.h"

#define COLOR(n) (COLOR00 + 2 * (n))

enum { LINE = 0x60, ROW = RIG_ROW(LINE), SPRITE = 0x4000 };

// Every register gets a colour of its own, with all components even.
static unsigned color_of(unsigned index)
{
    return 0x200 + (index % 8 * 2 << 4) + index / 8 * 2;
}

static int set_up(void **state)
{
    rig_set_up(state);
    for (unsigned index = 0; index < 32; index++)
        rig_poke(*state, COLOR(index), (uint16_t)color_of(index));
    return 0;
}

static void fill_planes(ocs_machine *machine, unsigned bits)
{
    for (int plane = 0; plane < 6; plane++)
        rig_fill(machine, RIG_PLANE(plane), bits >> plane & 1 ? 0xFFFF : 0, 40 * 128);
}

// On LINE, of a screen that is `words` wide.
static void put_pixel(ocs_machine *machine, int words, int x, unsigned bits)
{
    for (int plane = 0; plane < 6; plane++) {
        uint32_t address = RIG_PLANE(plane) + 2 * ((LINE - 0x2C) * words + x / 16);
        uint16_t bit = 0x8000 >> x % 16;
        rig_fill(machine, address,
                 (rig_word(machine, address) & ~bit) | (bits >> plane & 1 ? bit : 0), 1);
    }
}

static unsigned lores_pixel(const ocs_machine *machine, int x)
{
    assert_int_equal(rig_pixel(machine, RIG_LEFT + 2 * x, ROW),
                     rig_pixel(machine, RIG_LEFT + 2 * x + 1, ROW));
    return rig_pixel(machine, RIG_LEFT + 2 * x, ROW);
}

static void show_all_64_values(ocs_machine *machine, uint16_t bplcon0, uint16_t bplcon2)
{
    for (int x = 0; x < 64; x++)
        put_pixel(machine, 20, x, (unsigned)x);
    RIG_COPPER(machine, RIG_SCREEN(bplcon0), BPLCON2, bplcon2);
    ocs_run_frame(machine);
}

static void the_standard_window_is_at_74_18(void **state)
{
    rig_fill(*state, RIG_PLANE(0), 0xFFFF, 20 * 257);
    RIG_COPPER(*state, RIG_SCREEN(0x1200));
    ocs_run_frame(*state);
    for (int y = 0; y < OCS_PAL_FIELD_HEIGHT; y++)
        for (int x = 0; x < OCS_FIELD_WIDTH; x++)
            assert_int_equal(rig_pixel(*state, x, y),
                             color_of(x >= 74 && x < 74 + 640 && y >= 18 && y < 18 + 256));
}

static void six_planes_are_half_brite_and_fewer_hide_the_rest(void **state)
{
    for (unsigned planes = 0; planes <= 6; planes++) {
        show_all_64_values(*state, (uint16_t)(planes << 12), 0);
        for (unsigned x = 0; x < 64; x++) {
            unsigned bits = x % (1U << planes);
            assert_int_equal(lores_pixel(*state, (int)x), color_of(bits % 32) >> bits / 32);
        }
    }
}

static void ham_modifies_blue_red_and_green(void **state)
{
    static const unsigned bits[] = {0x03, 0x1A, 0x2B, 0x3C, 0x01};
    static const unsigned colors[] = {0x260, 0x26A, 0xB6A, 0xBCA, 0x220};
    for (int x = 0; x < 5; x++)
        put_pixel(*state, 20, 1 + x, bits[x]);
    put_pixel(*state, 20, 0, 0x1F);
    RIG_COPPER(*state, RIG_SCREEN(0x6A00));
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, 0), 0x20F); // from the border's colour
    for (int x = 0; x < 5; x++)
        assert_int_equal(lores_pixel(*state, 1 + x), colors[x]);
}

static void dual_playfield_follows_pf2pri(void **state)
{
    show_all_64_values(*state, 0x6600, 0);
    assert_int_equal(lores_pixel(*state, 0x15), color_of(7));
    assert_int_equal(lores_pixel(*state, 0x28), color_of(14));
    assert_int_equal(lores_pixel(*state, 0x06), color_of(2));
    show_all_64_values(*state, 0x6600, BPLCON2_PF2PRI);
    assert_int_equal(lores_pixel(*state, 0x06), color_of(9));
}

static void priority_codes_above_4_blank_planes(void **state)
{
    show_all_64_values(*state, 0x5200, 7 << 3);
    assert_int_equal(lores_pixel(*state, 0x0F), color_of(15));
    assert_int_equal(lores_pixel(*state, 0x17), color_of(16));
    show_all_64_values(*state, 0x7A00, 7 << 3); // but not in HAM
    assert_int_equal(lores_pixel(*state, 0x0F), color_of(15));
    show_all_64_values(*state, 0x6A00, 7 << 3);
    assert_int_equal(lores_pixel(*state, 0x17), (color_of(15) & 0xFF0) | 7);
    show_all_64_values(*state, 0x6600, 5);
    assert_int_equal(lores_pixel(*state, 0x03), color_of(0));
    assert_int_equal(lores_pixel(*state, 0x02), color_of(9));
}

static void each_nibble_of_bplcon1_delays_its_planes(void **state)
{
    put_pixel(*state, 20, 20, 3);
    for (int scroll = 0; scroll < 16; scroll++) {
        RIG_COPPER(*state, RIG_SCREEN(0x2200), BPLCON1, (uint16_t)((15 - scroll) << 4 | scroll));
        ocs_run_frame(*state);
        for (int x = 0; x < 64; x++)
            assert_int_equal(lores_pixel(*state, x),
                             color_of((x == 20 + scroll) + 2 * (x == 35 - scroll)));
    }
}

static void hires_scrolls_two_pixels_a_step_and_ignores_bit_3(void **state)
{
    put_pixel(*state, 40, 21, 9);
    for (int scroll = 0; scroll < 16; scroll++) {
        RIG_COPPER(*state, RIG_SCREEN(0xC200), DDFSTRT, 0x3C, DDFSTOP, 0xD4, BPLCON1,
                   (uint16_t)(0x11 * scroll));
        ocs_run_frame(*state);
        for (int x = 0; x < 64; x++)
            assert_int_equal(rig_pixel(*state, RIG_LEFT + x, ROW),
                             color_of(x == 21 + scroll % 8 * 2 ? 9 : 0));
    }
}

static void an_off_grid_fetch_waits_for_the_counter(void **state)
{
    put_pixel(*state, 20, 20, 1);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DDFSTRT, 0x3C, DDFSTOP, 0xD4);
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, 36), color_of(1));
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DDFSTRT, 0x3C, DDFSTOP, 0xD4, BPLCON1, 8);
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, 28), color_of(1));
}

static void a_window_stop_above_1c7_never_matches(void **state)
{
    fill_planes(*state, 1);
    for (int stop = 0xC7; stop <= 0xC8; stop++) {
        RIG_COPPER(*state, RIG_SCREEN(0x1200), DDFSTRT, 0x28, DDFSTOP, 0xD8, DIWSTOP,
                   (uint16_t)(0x2C00 | stop));
        ocs_run_frame(*state);
        assert_int_equal(rig_pixel(*state, 2 * (0x1C6 - 0x5C), ROW), color_of(1));
        assert_int_equal(rig_pixel(*state, 2 * (0x1C9 - 0x5C), ROW), color_of(stop == 0xC8));
        assert_int_equal(rig_pixel(*state, RIG_LEFT - 2, ROW), color_of(stop == 0xC8));
    }
}

static void a_window_start_in_the_blank_can_be_moved_on_its_own_line(void **state)
{
    fill_planes(*state, 1);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DIWSTRT, 0x2C40, WAIT(LINE, 0x14), DIWSTRT, 0x2C91);
    ocs_run_frame(*state);
    assert_int_equal(rig_pixel(*state, RIG_LEFT, ROW - 1), color_of(1));
    assert_int_equal(lores_pixel(*state, 15), color_of(0));
    assert_int_equal(lores_pixel(*state, 16), color_of(1));
}

static void the_last_line_shows_a_word_that_loads_as_the_line_wraps(void **state)
{
    fill_planes(*state, 1);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DDFSTOP, 0xD8, DIWSTOP, 0x90D0, BPLCON1, 6);
    ocs_run_frame(*state);
    for (int x = 2 * (0x1C0 - 0x5C); x < OCS_FIELD_WIDTH; x++)
        assert_int_equal(rig_pixel(*state, x, RIG_ROW(0x8F)), color_of(1));
}

static void the_counter_runs_free_in_the_first_lines(void **state)
{
    ocs_machine *machine = *state;
    rig_poke(machine, DIWSTRT, 0x2C81);
    rig_poke(machine, DIWSTOP, 0x2CF0);
    for (int vpos = 9; vpos < 12; vpos++) {
        rig_run_to(machine, vpos, 0x20);
        assert_int_equal(denise_x_of(&machine->denise, 0x1F0), DENISE_NOWHERE);
    }
    rig_run_to(machine, 2, 0x20); // it is at $1B0 as this line begins
    assert_int_equal(denise_x_of(&machine->denise, 0x1F0), 4 * DENISE_FIRST_HPOS + 2 * 0x40);
}

static void writes_to_bpldat_draw_without_dma(void **state)
{
    RIG_COPPER(*state, BPLCON0, 0x2200, DIWSTRT, 0x2C81, DIWSTOP, 0x2CC1, BPL1DAT + 2, 0xC000,
               WAIT(LINE, 0x44), BPL1DAT, 0xA000);
    ocs_run_frame(*state);
    static const unsigned expected[] = {0, 3, 2, 1, 0};
    for (int x = 0; x < 5; x++)
        assert_int_equal(lores_pixel(*state, 15 + x), color_of(expected[x]));
}

static void the_playfield_mode_can_change_in_a_line(void **state)
{
    fill_planes(*state, 2);
    RIG_COPPER(*state, RIG_SCREEN(0x2200), WAIT(LINE, 0x60), BPLCON0, 0x2600, WAIT(LINE, 0x80),
               BPLCON0, 0x2200);
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, 66), color_of(2));
    assert_int_equal(lores_pixel(*state, 67), color_of(9));
    assert_int_equal(lores_pixel(*state, 131), color_of(2));
}

// BPLCON0 is written in slot $62, so the pace changes at x $18C, five bits into a lores word.
static void a_word_in_the_shifters_changes_pace_with_hires(void **state)
{
    RIG_COPPER(*state, BPLCON0, 0x1200, DIWSTRT, 0x2C81, DIWSTOP, 0x2CC1, WAIT(LINE, 0x5C), BPL1DAT,
               0xAAAB, BPLCON0, 0x9200);
    ocs_run_frame(*state);
    static const char expected[] = "01100110011010101010110000000000000";
    for (int i = 0; expected[i]; i++)
        assert_int_equal(rig_pixel(*state, 0x181 + i - DENISE_FIELD_LEFT, ROW),
                         color_of(expected[i] == '1'));
}

static void a_write_behind_the_fetch_is_not_seen_until_the_next_field(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200));
    rig_run_to(*state, LINE, 0x48); // two words have been fetched
    rig_fill(*state, RIG_PLANE(0) + 40 * (LINE - 0x2C), 0xFFFF, 20);
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, 31), color_of(0));
    assert_int_equal(lores_pixel(*state, 32), color_of(1));
}

// At lores pixel x of the standard window.
static void arm_sprite(ocs_machine *machine, int number, int x, uint16_t ctl, uint16_t data,
                       uint16_t datb)
{
    rig_poke(machine, SPR0POS + 8 * number, (uint16_t)((0x80 + x) / 2));
    rig_poke(machine, SPR0CTL + 8 * number, (uint16_t)(ctl | (x & 1)));
    rig_poke(machine, SPR0DATB + 8 * number, datb);
    rig_poke(machine, SPR0DATA + 8 * number, data);
}

static void a_dma_sprite_shows_on_its_lines_and_can_be_reused(void **state)
{
    RIG_STORE(*state, SPRITE, 0x6041, 0x6101, 0xA000, 0x6000, 0x6250, 0x6300, 0x8000, 0, 0, 0);
    for (int number = 0; number < 8; number++)
        rig_poke_long(*state, SPR0PTH + 4 * number, number == 2 ? SPRITE : SPRITE + 16);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DMACON, 0x8000 | DMACON_SPREN);
    ocs_run_frame(*state);
    static const unsigned expected[] = {0, 21, 22, 23, 0};
    for (int x = 0; x < 5; x++)
        assert_int_equal(lores_pixel(*state, 2 + x), color_of(expected[x]));
    assert_int_equal(rig_pixel(*state, RIG_LEFT + 6, ROW + 1), color_of(0));
    assert_int_equal(rig_pixel(*state, RIG_LEFT + 64, ROW + 2), color_of(21));
}

static void lower_sprites_win_and_attached_pairs_have_15_colours(void **state)
{
    arm_sprite(*state, 0, 10, 0, 0x8000, 0);
    arm_sprite(*state, 1, 10, 0, 0, 0xC000);
    arm_sprite(*state, 6, 10, 0, 0xF000, 0);
    arm_sprite(*state, 7, 10, SPRCTL_ATTACH, 0x1000, 0x1800);
    RIG_COPPER(*state, RIG_SCREEN(0x1200));
    ocs_run_frame(*state);
    static const unsigned expected[] = {17, 18, 17, 29, 24, 0};
    for (int x = 0; x < 6; x++)
        assert_int_equal(lores_pixel(*state, 10 + x), color_of(expected[x]));
}

static void a_single_playfield_takes_pf2p(void **state)
{
    fill_planes(*state, 1);
    for (int pair = 0; pair < 4; pair++)
        arm_sprite(*state, 2 * pair, 10 + pair, 0, 0x8000, 0);
    for (int code = 0; code <= 4; code++) {
        RIG_COPPER(*state, RIG_SCREEN(0x1200), BPLCON2, (uint16_t)(code << 3 | (4 - code)));
        ocs_run_frame(*state);
        for (int pair = 0; pair < 4; pair++)
            assert_int_equal(lores_pixel(*state, 10 + pair),
                             color_of(pair < code ? 17 + 4 * pair : 1));
    }
}

static void an_armed_sprite_repeats_until_ctl_is_written(void **state)
{
    arm_sprite(*state, 0, 20, 0, 0x8000, 0);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), WAIT(LINE, 0x60), SPR0POS, 0x80, WAIT(LINE + 2, 0),
               SPR0CTL, 0);
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, 20), color_of(17));
    assert_int_equal(lores_pixel(*state, 128), color_of(17)); // twice in one line
    assert_int_equal(rig_pixel(*state, RIG_LEFT + 256, ROW + 1), color_of(17));
    assert_int_equal(rig_pixel(*state, RIG_LEFT + 256, ROW + 2), color_of(0));
}

// The writes have slots $62 and $72. A sprite begins 2 hires pixels past its POS times 4.
static void sprite_writes_act_after_6_and_4_pixels(void **state)
{
    for (int late = 0; late < 2; late++) {
        rig_poke(*state, DMACON, DMACON_COPEN);
        arm_sprite(*state, 0, 200, 0, 0x8000, 0);
        arm_sprite(*state, 2, 2 * 0x63 - 0x80 - 1 - late, 0, 0, 0);
        RIG_COPPER(*state, RIG_SCREEN(0x1200), WAIT(LINE, 0x60), SPR0DATA + 16, 0x8000,
                   WAIT(LINE + 1, 0x70), SPR0POS, (uint16_t)(0x73 - late));
        ocs_run_frame(*state);
        assert_int_equal(lores_pixel(*state, 2 * 0x63 - 0x80 - 1 - late), color_of(late ? 0 : 21));
        assert_int_equal(rig_pixel(*state, RIG_LEFT + 4 * (0x33 - late), ROW + 1),
                         color_of(late ? 0 : 17));
    }
}

static void sprites_wait_for_bpl1dat_and_the_window(void **state)
{
    arm_sprite(*state, 0, -8, 0, 0xFFFF, 0);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DIWSTRT, 0x2C7B, WAIT(LINE + 1, 0x30), BPL1DAT, 0);
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, -2), color_of(0));
    assert_int_equal(lores_pixel(*state, -1), color_of(17)); // one pixel before the planes
    assert_int_equal(rig_pixel(*state, RIG_LEFT - 12, ROW + 1), color_of(17));
    assert_int_equal(rig_pixel(*state, RIG_LEFT - 13, ROW + 1), color_of(0));
    assert_int_equal(rig_pixel(*state, RIG_LEFT, RIG_TOP - 1), color_of(0));
}

static void a_write_in_the_colour_burst_reveals_no_sprite(void **state)
{
    arm_sprite(*state, 0, -8, 0, 0xFFFF, 0);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DIWSTRT, 0x2C71, WAIT(LINE, 0x22), BPL1DAT, 0,
               WAIT(LINE + 1, 0x18), BPL1DAT, 0);
    ocs_run_frame(*state);
    assert_int_equal(rig_pixel(*state, RIG_LEFT - 12, ROW), color_of(0));
    assert_int_equal(rig_pixel(*state, RIG_LEFT - 12, ROW + 1), color_of(17));
}

static void ham_starts_from_the_border_and_from_the_pixel_before_a_switch(void **state)
{
    fill_planes(*state, 0x1F); // blue 15 in HAM, and colour 31 outside it
    put_pixel(*state, 20, 0, 0x2F);
    RIG_COPPER(*state, RIG_SCREEN(0x6A00), DIWSTRT, 0x2C83, WAIT(LINE, 0x60), BPLCON0, 0x6200,
               WAIT(LINE, 0x80), BPLCON0, 0x6A00);
    ocs_run_frame(*state);
    assert_int_equal(lores_pixel(*state, 2), color_of(0) | 15); // the hidden red is not kept
    assert_int_equal(lores_pixel(*state, 142), color_of(31));
    assert_int_equal(lores_pixel(*state, 143), color_of(31) | 15); // the write is at $88
}

static uint16_t collisions_with(ocs_machine *machine, uint16_t clxcon)
{
    RIG_COPPER(machine, RIG_SCREEN(0x2600), CLXCON, clxcon);
    rig_run_to(machine, 20, 0);
    rig_peek(machine, CLXDAT);
    rig_run_to(machine, 310, 0);
    return rig_peek(machine, CLXDAT);
}

static void clxdat_follows_clxcon(void **state)
{
    enum { BOTH_PLANES_SET = 0x00C3 };
    put_pixel(*state, 20, 10, 1);
    put_pixel(*state, 20, 30, 2);
    arm_sprite(*state, 0, 10, 0, 0x8000, 0);
    arm_sprite(*state, 3, 30, 0, 0x8000, 0);
    arm_sprite(*state, 4, 10, 0, 0, 0x8000);
    assert_int_equal(collisions_with(*state, BOTH_PLANES_SET), 0x8000 | 1 << 10 | 1 << 1 | 1 << 3);
    assert_int_equal(rig_peek(*state, CLXDAT), 0x8000);
    put_pixel(*state, 20, 100, 3);
    assert_int_equal(collisions_with(*state, 0x2000 | BOTH_PLANES_SET),
                     0x8000 | 1 << 10 | 1 << 1 | 1 << 3 | 1 << 6 | 1);
}

static void the_even_sprite_of_an_attached_pair_collides_as_itself(void **state)
{
    arm_sprite(*state, 0, 10, 0, 0x8000, 0);
    arm_sprite(*state, 1, 10, SPRCTL_ATTACH, 0, 0);
    arm_sprite(*state, 2, 10, 0, 0x8000, 0);
    assert_int_equal(collisions_with(*state, 0x00C3), 0x8000 | 1 << 9);
}

static void a_sprite_meets_playfield_1_whatever_playfield_2_holds(void **state)
{
    arm_sprite(*state, 0, 10, 0, 0x8000, 0);
    for (unsigned bits = 0; bits < 4; bits++) {
        fill_planes(*state, bits);
        uint16_t only_odd_planes_match = (uint16_t)(0x00C0 | (bits ^ 2));
        assert_int_equal(collisions_with(*state, only_odd_planes_match) & 0x1FE, 1 << 1);
    }
}

static void clxdat_is_current_to_the_beam(void **state)
{
    put_pixel(*state, 20, 100, 3);
    RIG_COPPER(*state, RIG_SCREEN(0x2200), CLXCON, 0x00C3);
    rig_run_to(*state, LINE, 0x20);
    rig_peek(*state, CLXDAT);
    rig_run_to(*state, LINE, (0x81 + 100) / 2);
    assert_int_equal(rig_peek(*state, CLXDAT), 0x8000);
    rig_run_clocks(*state, 1);
    assert_int_equal(rig_peek(*state, CLXDAT), 0x8001);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_tear_down)

// The next line is the same to the eye, and so might be copied instead of drawn.
static void the_line_after_a_read_of_clxdat_collides_again(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DIWSTOP, 0x2C01, CLXCON, 0);
    rig_run_to(*state, 100, 0xC0);
    assert_true(rig_peek(*state, CLXDAT) & 1);
    rig_run_to(*state, 102, 0x30);
    assert_true(rig_peek(*state, CLXDAT) & 1);
}

static void a_debuggers_many_writes_in_one_slot_overflow_nothing(void **state)
{
    ocs_machine *machine = *state;
    rig_fill(machine, RIG_PLANE(0), 0xFFFF, 20 * 256);
    RIG_COPPER(machine, RIG_SCREEN(0x1200), COLOR00 + 2, 0x00F);
    rig_run_to(machine, 100, 0x80);
    for (int i = 0; i < 2 * DENISE_MAX_LOADS; i++) {
        agnus_write(&machine->agnus, BPLCON0, i % 2 ? 0x1200 : 0x9200, ocs_clock(machine));
        assert_in_range(machine->denise.shifters.load_count, 0, DENISE_MAX_LOADS - 1);
    }
}

// Two fields of each, since two pictures take turns.
static void a_line_that_clxdat_has_cut_is_not_taken_for_the_one_before_it(void **state)
{
    for (int field = 0; field < 6; field++) {
        bool is_cut = field / 2 == 1;
        uint16_t color = is_cut ? 0xF00 : 0x00F;
        rig_poke(*state, COLOR00, color);
        rig_run_to(*state, LINE, 0x80);
        if (is_cut)
            rig_peek(*state, CLXDAT);
        ocs_run_frame(*state);
        assert_int_equal(lores_pixel(*state, 0), color);
    }
}

static void a_plane_can_be_hidden_and_shown_again(void **state)
{
    ocs_machine *machine = *state;
    fill_planes(machine, 3);
    RIG_COPPER(machine, RIG_SCREEN(0x2200));
    for (int hidden = 3; hidden >= 0; hidden--) {
        machine->screen.hidden.planes = (uint8_t)hidden;
        ocs_run_frame(machine);
        ocs_run_frame(machine);
        assert_int_equal(lores_pixel(machine, 0), color_of(3 & ~hidden));
    }
}

static void ham_holds_what_was_set_left_of_the_field(void **state)
{
    enum { WORDS = 24, FIELD_STARTS_AT = 28 }; // lores pixels after the first that is fetched
    fill_planes(*state, 0x1F);                 // blue 15
    put_pixel(*state, WORDS, FIELD_STARTS_AT - 4, 0x2C); // red 12
    RIG_COPPER(*state, RIG_SCREEN(0x6A00), DIWSTRT, 0x2C50, DDFSTRT, 0x18);
    ocs_run_frame(*state);
    assert_int_equal(rig_pixel(*state, 0, ROW), 0xC0F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_standard_window_is_at_74_18),
        TEST(six_planes_are_half_brite_and_fewer_hide_the_rest),
        TEST(ham_modifies_blue_red_and_green),
        TEST(dual_playfield_follows_pf2pri),
        TEST(priority_codes_above_4_blank_planes),
        TEST(each_nibble_of_bplcon1_delays_its_planes),
        TEST(hires_scrolls_two_pixels_a_step_and_ignores_bit_3),
        TEST(an_off_grid_fetch_waits_for_the_counter),
        TEST(a_window_stop_above_1c7_never_matches),
        TEST(a_window_start_in_the_blank_can_be_moved_on_its_own_line),
        TEST(the_last_line_shows_a_word_that_loads_as_the_line_wraps),
        TEST(the_counter_runs_free_in_the_first_lines),
        TEST(writes_to_bpldat_draw_without_dma),
        TEST(the_playfield_mode_can_change_in_a_line),
        TEST(a_word_in_the_shifters_changes_pace_with_hires),
        TEST(a_write_behind_the_fetch_is_not_seen_until_the_next_field),
        TEST(a_dma_sprite_shows_on_its_lines_and_can_be_reused),
        TEST(lower_sprites_win_and_attached_pairs_have_15_colours),
        TEST(a_single_playfield_takes_pf2p),
        TEST(an_armed_sprite_repeats_until_ctl_is_written),
        TEST(sprite_writes_act_after_6_and_4_pixels),
        TEST(sprites_wait_for_bpl1dat_and_the_window),
        TEST(a_write_in_the_colour_burst_reveals_no_sprite),
        TEST(ham_starts_from_the_border_and_from_the_pixel_before_a_switch),
        TEST(clxdat_follows_clxcon),
        TEST(the_even_sprite_of_an_attached_pair_collides_as_itself),
        TEST(a_sprite_meets_playfield_1_whatever_playfield_2_holds),
        TEST(clxdat_is_current_to_the_beam),
        RIG_TEST(the_line_after_a_read_of_clxdat_collides_again),
        RIG_TEST(a_debuggers_many_writes_in_one_slot_overflow_nothing),
        RIG_TEST(a_line_that_clxdat_has_cut_is_not_taken_for_the_one_before_it),
        TEST(a_plane_can_be_hidden_and_shown_again),
        TEST(ham_holds_what_was_set_left_of_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
