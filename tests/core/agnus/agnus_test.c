// The beam, write delays, and the slots and pointers of fixed DMA.
#include "support/rig_io.h"
#include "support/slot_record.h"

static Clock field_length(ocs_machine *machine)
{
    Clock start = ocs_clock(machine);
    ocs_run_frame(machine);
    return ocs_clock(machine) - start;
}

static void pal_fields_are_313_lines_and_lace_alternates_with_312(void **state)
{
    assert_int_equal(field_length(*state), 71051);
    assert_false(ocs_last_field(*state).interlaced);
    rig_poke(*state, BPLCON0, BPLCON0_LACE);
    ocs_run_frame(*state);
    assert_int_equal(field_length(*state), 312 * 227);
    assert_true(ocs_last_field(*state).interlaced && !ocs_last_field(*state).long_field);
    assert_int_equal(field_length(*state), 313 * 227);
    rig_poke(*state, BPLCON0, 0);
    rig_poke(*state, VPOSW, 0x8000);
    assert_int_equal(field_length(*state), 313 * 227 - 2);
}

static void ntsc_lines_alternate_between_227_and_228(void **state)
{
    (void)state;
    ocs_config config = ocs_default_config();
    config.ntsc = true;
    ocs_machine *machine = rig_create_with(config);
    Clock first = field_length(machine);
    assert_int_equal(first + field_length(machine), 263 * (227 + 228));
    assert_int_equal(ocs_last_field(machine).height, 240);
    ocs_destroy(machine);
}

static void vhposr_reads_five_ahead_and_keeps_the_old_line_at_0_and_1(void **state)
{
    static const uint16_t cases[][2] = {
        {0x10, 0x3215}, {221, 0x32E2}, {222, 0x3200}, {223, 0x3201}, {224, 0x3302}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_run_to(*state, 0x32, cases[i][0]);
        assert_int_equal(rig_peek(*state, VHPOSR), cases[i][1]);
    }
    rig_run_to(*state, 300, 0);
    assert_int_equal(rig_peek(*state, VPOSR), 0x8001);
}

static void vertb_is_raised_at_line_0(void **state)
{
    rig_poke(*state, INTREQ, INT_VERTB);
    rig_run_to(*state, 312, 226);
    assert_false(rig_peek(*state, INTREQR) & INT_VERTB);
    rig_run_clocks(*state, 1);
    assert_true(rig_peek(*state, INTREQR) & INT_VERTB);
}

static void disk_and_audio_have_their_own_slots(void **state)
{
    assert_int_equal(ocs_insert_disk(*state, 0, (const uint8_t *)"DOS", 4), OCS_OK);
    rig_start_drive(*state);
    for (unsigned channel = 0; channel < 4; channel++)
        rig_poke(*state, AUD0PER + 16 * channel, 200);
    rig_poke_long(*state, DSKPTH, 0x2000);
    rig_poke(*state, DMACON, SET | DMACON_DMAEN | DMACON_DSKEN | 0xF);
    rig_poke(*state, DSKLEN, SET | 0x3000);
    rig_poke(*state, DSKLEN, SET | 0x3000);
    const SlotRecord *record = record_field(*state);
    SlotRecord any_line = {0};
    for (int vpos = 1; vpos < 313; vpos++)
        for (int hpos = 0; hpos < SHORT_LINE; hpos++)
            any_line.owner[0][hpos] |= record->owner[vpos][hpos];
    assert_slots(&any_line, 0, 0, ".r.r.r.k.k.k.u.u.u.u......");
    for (int channel = 0; channel < 4; channel++)
        assert_int_equal(any_line.owner[0][0x0D + 2 * channel], OWNER_AUDIO + channel);
}

static void writes_land_after_their_delays(void **state)
{
    const Agnus *agnus = &((ocs_machine *)*state)->agnus;
    const struct {
        unsigned reg;
        int delay;
        const uint16_t *field;
    } cases[] = {
        {DMACON, 2, &agnus->dmacon},
        {BPL1MOD, 2, (const uint16_t *)&agnus->bitplanes.modulo[0]},
        {DDFSTRT, 4, &agnus->bitplanes.ddfstrt},
        {DDFSTOP, 4 + 1, &agnus->bitplanes.ddfstop}, // the old stop still matches as it lands
        {BPLCON0, 4, &agnus->bitplanes.bplcon0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_poke(*state, cases[i].reg, SET | 0x40);
        rig_run_clocks(*state, cases[i].delay - 1);
        assert_false(*cases[i].field & 0x40);
        rig_run_clocks(*state, 1);
        assert_true(*cases[i].field & 0x40);
    }
}

static void each_plane_count_has_its_fetch_unit(void **state)
{
    static const char *const units[16] = {"........", ".......1", "...2...1", "...2.3.1",
                                          ".4.2.3.1", ".4.2.351", ".462.351", ".4.2.3.1",
                                          "........", "...1...1", ".2.1.2.1", ".231.231",
                                          "42314231", "........", "........", "........"};
    for (int mode = 0; mode < 16; mode++) {
        RIG_COPPER(*state, RIG_SCREEN(mode << 12));
        const SlotRecord *record = record_field(*state);
        assert_slots(record, 100, 0, ".r.r.r..");
        assert_slots(record, 100, 0x30, "........");
        assert_string_equal(slots_text(record, 100, 0x38, 8), units[mode]);
        assert_string_equal(slots_text(record, 100, 0xD0, 8), units[mode]);
        assert_slots(record, 100, 0xD8, "..........r");
    }
}

static int words_on_line(ocs_machine *machine, uint16_t ddfstrt, uint16_t ddfstop, int vpos)
{
    RIG_COPPER(machine, RIG_SCREEN(0x1200), DDFSTRT, ddfstrt, DDFSTOP, ddfstop);
    return count_slots(record_field(machine), vpos, OWNER_BITPLANE);
}

static void ddf_is_matched_by_equality_within_hard_limits(void **state)
{
    assert_int_equal(words_on_line(*state, 0x38, 0xD0, 100), 20);
    assert_int_equal(words_on_line(*state, 0x3B, 0xD3, 100), 20);
    assert_int_equal(words_on_line(*state, 0x38, 0x30, 100), 21); // the stop is missed
    assert_int_equal(words_on_line(*state, 0x18, 0xFC, 100), 25);
    assert_int_equal(words_on_line(*state, 0xFC, 0xD0, 100), 0);
    assert_int_equal(words_on_line(*state, 0x10, 0xD0, 100), 25); // on alternate lines
    assert_int_equal(words_on_line(*state, 0x10, 0xD0, 101), 0);
}

// Here the window's last line fetches, and its last unit runs into the next line.
static void the_hard_start_reopens_between_fields(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DDFSTRT, 0x14, DDFSTOP, 0xD8, DIWSTOP, 0x91C1);
    for (int field = 0; field < 2; field++) {
        const SlotRecord *record = record_field(*state);
        assert_slots(record, 0x2C, 0x14, ".......1");
        assert_slots(record, 0x2D, 0x14, "........");
        assert_slots(record, 0x90, 0x14, ".......1");
    }
}

static void pointers_are_live_and_the_last_unit_adds_the_modulo(void **state)
{
    const uint32_t *pointer = ((ocs_machine *)*state)->agnus.bitplanes.pointer;
    RIG_COPPER(*state, RIG_SCREEN(0x2200), BPL1MOD, 10, BPL2MOD, (uint16_t)-40, WAIT(0x60, 0),
               DDFSTRT, 0xFC, WAIT(0x70, 0), DDFSTRT, 0x38);
    ocs_run_frame(*state);
    assert_int_equal(pointer[0], RIG_PLANE(0) + (256 - 16) * 50);
    assert_int_equal(pointer[1], RIG_PLANE(1));
    assert_int_equal(pointer[2], RIG_PLANE(2));
}

static void a_modulo_write_races_the_last_fetch(void **state)
{
    const uint32_t *pointer = ((ocs_machine *)*state)->agnus.bitplanes.pointer;
    for (int late = 0; late < 2; late++) {
        RIG_COPPER(*state, RIG_SCREEN(0x1200), BPL1MOD, 0, WAIT(0x2C, 0xD2 + 2 * late), BPL1MOD,
                   100);
        rig_run_to(*state, 0x2D, 0);
        assert_int_equal(pointer[0], RIG_PLANE(0) + (late ? 40 : 140));
    }
}

static void the_plane_count_can_change_in_a_line(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200), WAIT(100, 0x42), BPLCON0, 0x3200);
    assert_slots(record_field(*state), 100, 0x40, "..c.c.c1c..2.3.1");
}

static void a_pointer_write_is_lost_just_after_its_fetch(void **state)
{
    const uint32_t *pointer = ((ocs_machine *)*state)->agnus.bitplanes.pointer;
    for (int lost = 0; lost < 2; lost++) {
        RIG_COPPER(*state, RIG_SCREEN(0x1200), WAIT(0x2C, 0x42 + 2 * lost), BPL1PTH, 5);
        rig_run_to(*state, 0x2D, 0);
        assert_int_equal(pointer[0] >> 16, lost ? 1 : 5);
    }
}

static void the_vertical_window_is_a_flip_flop(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200), WAIT(0x90, 0), DIWSTOP, 0x80C1);
    const SlotRecord *record = record_field(*state);
    assert_int_equal(count_slots(record, 0x2B, OWNER_BITPLANE), 0);
    assert_int_equal(count_slots(record, 0x2C, OWNER_BITPLANE), 20);
    assert_int_equal(count_slots(record, 311, OWNER_BITPLANE), 20); // the stop was missed
    assert_int_equal(count_slots(record, 312, OWNER_BITPLANE), 0);
}

static void a_stop_line_written_at_the_end_of_that_line_still_counts(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200), WAIT(0x90, 0xDC), DIWSTOP, 0x90C1);
    const SlotRecord *record = record_field(*state);
    assert_int_equal(count_slots(record, 0x90, OWNER_BITPLANE), 20);
    assert_int_equal(count_slots(record, 0x91, OWNER_BITPLANE), 0);
}

enum { SPRITE = 0x4000 };
#define SPRITE_AT(n) MOVE_LONG(SPR0PTH + 4 * (n), SPRITE)
#define ALL_SPRITES                                                                                \
    DMACON, 0x8000 | DMACON_SPREN, SPRITE_AT(0), SPRITE_AT(1), SPRITE_AT(2), SPRITE_AT(3),         \
        SPRITE_AT(4), SPRITE_AT(5), SPRITE_AT(6), SPRITE_AT(7)

static void sprites_fetch_control_on_line_25_and_on_their_stop_line(void **state)
{
    RIG_STORE(*state, SPRITE, 0x6040, 0x6200, 1, 2, 3, 4, 0, 0);
    RIG_COPPER(*state, ALL_SPRITES);
    const SlotRecord *record = record_field(*state);
    for (int vpos = 1; vpos < 313; vpos++) {
        bool fetches = vpos == 25 || (vpos >= 0x60 && vpos <= 0x62);
        assert_int_equal(count_slots(record, vpos, OWNER_SPRITE + 3), fetches ? 2 : 0);
    }
    assert_slots(record, 0x60, 0x14, ".s.s.s.s.s.s.s.s.s.s.s.s.s.s.s.s..");
    assert_int_equal(((ocs_machine *)*state)->agnus.sprites.pointer[3], SPRITE + 16);
}

static void an_early_fetch_takes_sprite_slots(void **state)
{
    RIG_STORE(*state, SPRITE, 0x6040, 0x7000);
    RIG_COPPER(*state, RIG_SCREEN(0x0200), ALL_SPRITES, DDFSTRT, 0x34, WAIT(0x61, 0), DDFSTRT,
               0x30);
    const SlotRecord *record = record_field(*state);
    assert_slots(record, 0x60, 0x2D, "s.s.s...");
    assert_slots(record, 0x61, 0x2D, "s.......");
}

static void spren_reaches_the_slots_from_three_after_its_write(void **state)
{
    RIG_STORE(*state, SPRITE, 0x6040, 0x7000);
    const uint8_t *owner = ((ocs_machine *)*state)->agnus.owner;
    for (int on = 0; on < 2; on++) {
        for (int hpos = 0x18; hpos < 0x1C; hpos++) {
            RIG_COPPER(*state, ALL_SPRITES, WAIT(0x61, 0), DMACON,
                       (on ? 0 : 0x8000) | DMACON_SPREN);
            rig_run_to(*state, 0x61, hpos);
            rig_poke(*state, DMACON, (on ? 0x8000 : 0) | DMACON_SPREN);
            rig_run_to(*state, 0x61, 0x40);
            for (int slot = 0x15; slot <= 0x33; slot += 2)
                assert_int_equal(owner[slot] != OWNER_NONE, (slot >= hpos + 3) == on);
        }
    }
}

static void spren_set_within_line_25_is_in_time_for_the_later_sprites(void **state)
{
    RIG_STORE(*state, SPRITE, 0x6040, 0x7000);
    RIG_COPPER(*state, ALL_SPRITES, DMACON, DMACON_SPREN, WAIT(25, 0x20), DMACON,
               0x8000 | DMACON_SPREN);
    const SlotRecord *record = record_field(*state);
    for (int number = 0; number < 8; number++)
        assert_int_equal(count_slots(record, 0x60, OWNER_SPRITE + number), number >= 4 ? 2 : 0);
}

// The fetch that begins at $DC meets DDFSTOP in its first unit, which the line's end cuts short.
static void a_stop_that_has_not_acted_is_forgotten_at_the_lines_end(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200), WAIT(49, 0xD8), DDFSTRT, 0xDC, WAIT(50, 0x20), DDFSTOP,
               0xE0, WAIT(51, 0x20), DDFSTOP, 0x40);
    assert_int_equal(count_slots(record_field(*state), 51, OWNER_BITPLANE), 9);
}

// A lone A500 has no sync to wait for.
static void ersy_stops_the_counters_that_a_program_reads(void **state)
{
    rig_run_to(*state, 100, 50);
    rig_poke(*state, BPLCON0, BPLCON0_ERSY);
    rig_run_to(*state, 120, 50);
    rig_poke(*state, BPLCON0, BPLCON0_ERSY | 0x200);
    rig_run_to(*state, 130, 50);
    assert_int_equal(rig_peek(*state, VHPOSR), 100 << 8);
    rig_poke(*state, BPLCON0, 0);
    rig_run_to(*state, 140, 50);
    assert_int_equal(rig_peek(*state, VHPOSR) >> 8, 140);
}

static bool bus_holds_a_word(ocs_machine *machine, uint16_t *word)
{
    return agnus_previous_dma_word(&machine->agnus, word, ocs_clock(machine));
}

static void the_bus_holds_a_word_only_after_a_slot_that_moved_one(void **state)
{
    ocs_machine *machine = *state;
    uint16_t word = 0;
    RIG_COPPER(machine, WAIT(50, 0x40), NO_OP, 0x1234);
    rig_run_to(machine, 50, 0x43);
    assert_true(bus_holds_a_word(machine, &word));
    assert_int_equal(word, 0x1234);

    // A line with channel B holds one slot of each dot for nothing.
    rig_run_to(machine, 60, 0x20);
    rig_poke(machine, DMACON, 0x8000 | DMACON_BLTEN);
    rig_poke(machine, BLTCON0, 0x0FAA);
    rig_poke(machine, BLTCON1, BLTCON1_LINE);
    rig_poke(machine, BLTSIZE, 10 << 6 | 2);
    int words = 0;
    for (int i = 0; i < 100; i++) {
        rig_run_clocks(machine, 1);
        words += bus_holds_a_word(machine, &word);
    }
    assert_int_equal(words, 10 * 3); // B, C and the dot
}

static void a_start_line_written_at_the_end_of_that_line_yields_to_the_next_lines_stop(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DIWSTRT, 0xA081, DIWSTOP, 0x91C1);
    for (int hpos = 0xD8; hpos < SHORT_LINE; hpos++) {
        rig_run_to(*state, 0x90, hpos);
        rig_poke(*state, DIWSTRT, 0x9081);
        assert_int_equal(count_slots(record_field(*state), 0x91, OWNER_BITPLANE), 0);
    }
}

static void a_late_fetch_leaves_every_sprite_its_slots(void **state)
{
    RIG_STORE(*state, SPRITE, 0x6040, 0x7000);
    for (uint16_t start = 0x38; start <= 0x90; start += 8) {
        RIG_COPPER(*state, RIG_SCREEN(0x1200), ALL_SPRITES, DDFSTRT, start);
        assert_slots(record_field(*state), 0x60, 0x14, ".s.s.s.s.s.s.s.s.s.s.s.s.s.s.s.s..");
    }
}

static void a_sprites_slot_leaves_its_word_on_the_bus(void **state)
{
    uint16_t word = 0;
    RIG_STORE(*state, SPRITE, 0x6040, 0x6100, 0x1234, 0x5678);
    RIG_COPPER(*state, ALL_SPRITES);
    rig_run_to(*state, 0x60, 0x16);
    assert_true(bus_holds_a_word(*state, &word));
    assert_int_equal(word, 0x1234);
}

static void only_a_value_for_an_aga_register_tells_of_an_aga_program(void **state)
{
    enum { BPL8PTL = 0x0FE, FMODE = 0x1FC };
    static const unsigned registers[] = {BPL8PTL, FMODE};
    ocs_machine *machine = *state;
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        machine->agnus.aga.used = false;
        rig_poke(machine, registers[i], 0);
        assert_false(machine->agnus.aga.used);
        rig_poke(machine, registers[i], 2);
        assert_true(machine->agnus.aga.used);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(pal_fields_are_313_lines_and_lace_alternates_with_312),
        RIG_TEST(ntsc_lines_alternate_between_227_and_228),
        RIG_TEST(vhposr_reads_five_ahead_and_keeps_the_old_line_at_0_and_1),
        RIG_TEST(vertb_is_raised_at_line_0),
        RIG_TEST(disk_and_audio_have_their_own_slots),
        RIG_TEST(writes_land_after_their_delays),
        RIG_TEST(each_plane_count_has_its_fetch_unit),
        RIG_TEST(ddf_is_matched_by_equality_within_hard_limits),
        RIG_TEST(the_hard_start_reopens_between_fields),
        RIG_TEST(pointers_are_live_and_the_last_unit_adds_the_modulo),
        RIG_TEST(a_modulo_write_races_the_last_fetch),
        RIG_TEST(the_plane_count_can_change_in_a_line),
        RIG_TEST(a_pointer_write_is_lost_just_after_its_fetch),
        RIG_TEST(the_vertical_window_is_a_flip_flop),
        RIG_TEST(a_stop_line_written_at_the_end_of_that_line_still_counts),
        RIG_TEST(sprites_fetch_control_on_line_25_and_on_their_stop_line),
        RIG_TEST(an_early_fetch_takes_sprite_slots),
        RIG_TEST(spren_reaches_the_slots_from_three_after_its_write),
        RIG_TEST(spren_set_within_line_25_is_in_time_for_the_later_sprites),
        RIG_TEST(a_stop_that_has_not_acted_is_forgotten_at_the_lines_end),
        RIG_TEST(ersy_stops_the_counters_that_a_program_reads),
        RIG_TEST(the_bus_holds_a_word_only_after_a_slot_that_moved_one),
        RIG_TEST(a_start_line_written_at_the_end_of_that_line_yields_to_the_next_lines_stop),
        RIG_TEST(a_late_fetch_leaves_every_sprite_its_slots),
        RIG_TEST(a_sprites_slot_leaves_its_word_on_the_bus),
        RIG_TEST(only_a_value_for_an_aga_register_tells_of_an_aga_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
