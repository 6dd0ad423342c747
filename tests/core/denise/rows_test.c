// A row is known only by a digest of what it was drawn from, so every bit of that must count.
#include "core/denise/stages.h"
#include "support/rig.h"

// The picture of the line does not matter here: the row is noted as if it had been drawn.
static bool repeats(Denise *denise)
{
    bool is_known = row_repeat(denise, DENISE_FIELD_RIGHT);
    row_remember(denise);
    return is_known;
}

static void assert_each_bit_counts(Denise *denise, void *data, size_t size)
{
    for (size_t bit = 0; bit < 8 * size; bit++) {
        assert_true(repeats(denise));
        ((uint8_t *)data)[bit / 8] ^= 1 << bit % 8;
        assert_false(repeats(denise));
    }
}

static Denise *denise_with(ocs_machine *machine, unsigned loads, unsigned changes, uint32_t blocks)
{
    Denise *denise = &machine->denise;
    denise_rebuild_canvas(denise, &machine->screen.buffers[0].rows[100]);
    denise->shifters.load_count = (uint16_t)loads;
    denise->change_count = (uint16_t)changes;
    denise->sprites.used_blocks = blocks;
    assert_false(repeats(denise));
    return denise;
}

static void each_bit_of_the_fullest_line_counts(void **state)
{
    Denise *denise = denise_with(*state, ROW_MOST_LOADS, ROW_MOST_CHANGES, UINT32_MAX);
    assert_each_bit_counts(denise, denise->color, sizeof denise->color);
    assert_each_bit_counts(denise, denise->shifters.loads, ROW_MOST_LOADS * sizeof(PlaneLoad));
    assert_each_bit_counts(denise, denise->changes, ROW_MOST_CHANGES * sizeof(DeniseChange));
    assert_each_bit_counts(denise, denise->sprites.pixels, sizeof denise->sprites.pixels);
}

static void what_earlier_lines_have_left_does_not_count(void **state)
{
    Denise *denise = denise_with(*state, 3, 3, 0);
    assert_each_bit_counts(denise, denise->changes, 3 * sizeof(DeniseChange));
    denise->changes[3].value ^= 1;
    denise->changes[4].x ^= 1;
    denise->shifters.loads[3].words[0] ^= 1;
    assert_true(repeats(denise));
}

// A plain sum would miss this, and a picture that scrolls does it all the time.
static void a_word_that_moves_along_the_line_counts(void **state)
{
    Denise *denise = denise_with(*state, 20, 0, 0);
    for (int at = 0; at < 20; at++) {
        denise->shifters.loads[at].words[0] = 0x8000;
        assert_false(repeats(denise));
        denise->shifters.loads[at].words[0] = 0;
    }
}

static void a_line_with_more_than_the_keys_cover_is_always_drawn(void **state)
{
    assert_false(repeats(denise_with(*state, ROW_MOST_LOADS + 1, 0, 0)));
    assert_false(repeats(denise_with(*state, 0, ROW_MOST_CHANGES + 1, 0)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_bit_of_the_fullest_line_counts),
        RIG_TEST(what_earlier_lines_have_left_does_not_count),
        RIG_TEST(a_word_that_moves_along_the_line_counts),
        RIG_TEST(a_line_with_more_than_the_keys_cover_is_always_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
