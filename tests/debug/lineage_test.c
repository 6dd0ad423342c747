// A pixel's history, a blit's story, a frame as a whole, hidden layers and registered names.
#include "debug/bench.h"
#include "debug/inspect/blit_story.h"
#include "debug/inspect/frame.h"
#include "debug/inspect/lineage/lineage.h"
#include "debug/inspect/pictures/pictures.h"

#include <stdlib.h>
#include <string.h>

enum { LEFT = 74, TOP = 18 }; // of the display window, in the field

static void open_converter(void)
{
    bench_restart(PROGRAMS "/lineage.exe");
    type("frame 150");
}

static Lineage lineage_of(unsigned x, unsigned y)
{
    Lineage lineage;
    assert_true(lineage_begin(bench_debugger(), x, y, &lineage, &(Error){0}));
    while (!lineage.complete)
        lineage_advance(bench_debugger(), &lineage);
    return lineage;
}

// Plane 1's bit was written at the label, from one bit of another label's, counted from the left.
static void assert_source(unsigned column, unsigned row, const char *writer, const char *label,
                          unsigned bit)
{
    Lineage lineage = lineage_of(LEFT + 2 * column, TOP + row);
    assert_string_equal(lineage.items[0].author.at.symbol, writer);
    unsigned sources = 0;
    for (const LineageStep *step = lineage.items; step < lineage.items + lineage.count; step++) {
        if (step->parent != 0)
            continue;
        sources++;
        assert_int_equal(step->bit_address, 8 * value_of("%s", label) + bit);
        assert_int_equal(step->value, lineage.items[0].value);
        assert_int_equal(step->origin, ORIGIN_ANCIENT);
    }
    assert_int_equal(sources, label != NULL);
    free(lineage.items);
}

static void bits_are_followed_through_registers(void **state)
{
    (void)state;
    open_converter();
    for (unsigned i = 0; i < 32; i += 3)
        assert_source(i, 0, "Merge", "Chunky", i & 4 ? 32 + i - 4 : i);
    for (unsigned i = 0; i < 8; i += 3)
        assert_source(i, 1, "Gather", "Chunky", 8 * i);
    for (unsigned i = 0; i < 16; i += 3)
        assert_source(i, 2, "Turn", "Chunky", (i + 3) % 16 + (i + 3) % 16 / 8 * 8);
    assert_source(15, 3, "Dot", NULL, 0);
    const char *product = type("why %u %u all", LEFT + 2 * 14, TOP + 3);
    assert_contains(product, "and 1 later write left it so\n  at ");
    assert_contains(strstr(product, ", worked out at "), " Square (");
    assert_contains(type("why %u %u all", LEFT, TOP), "White+$2");
}

static void bits_are_followed_through_blits(void **state)
{
    (void)state;
    open_converter();
    uint64_t before = state_hash();
    assert_source(8, 4, "Cut", "Chunky", 4);
    assert_source(17, 4, "Cut", "Chunky", 13); // from the word before
    assert_source(1, 4, "Cut", NULL, 0);       // a zero that was shifted in
    assert_source(5, 4, "Ground", NULL, 0);    // outside the mask
    assert_source(10, 5, "Fill", "Edges", 27);
    assert_source(3, 5, "Fill", "Edges", 3);
    assert_int_equal(state_hash(), before);
}

static void a_chain_of_like_copies_is_one_step(void **state)
{
    (void)state;
    open_converter();
    Lineage lineage = lineage_of(LEFT + 2 * 8 * 30, TOP + 6);
    const LineageStep *first = &lineage.items[2], *source = first + 1; // after plane and colour
    assert_string_equal(lineage.items[0].author.at.symbol, "Repeat");
    assert_string_equal(first->role, "Its source, through 29 more such copies");
    assert_string_equal(first->author.at.symbol, "Seed");
    assert_int_equal(source->bit_address, 8 * value_of("Chunky"));
    free(lineage.items);
}

static void sprites_and_the_debugger_are_followed(void **state)
{
    (void)state;
    type("frame 3");
    type("write Planes 4000");
    type("frame 2");
    assert_contains(type("why 76 18 all"), " Planes came from a file or the debugger in frame 3");
    assert_contains(type("why 138 54 all"), "Sprite 0: the 1 in bit 15 of ");
    assert_contains(type("why 74 118 all"), "line of 16 dots");
}

static void a_blit_is_told_from_start_to_end(void **state)
{
    (void)state;
    type("blitter step word 5");
    uint64_t before = state_hash();
    BlitStory story;
    assert_true(view_blit_story(bench_debugger(), &story, &(Error){0}));
    assert_int_equal(story.changed_words, 24);
    assert_int_equal(story.before.items[3].words[4], 0);
    assert_int_equal(story.now.items[3].words[4], 0x1005);
    assert_int_equal(story.now.items[3].words[5], 0);
    assert_int_equal(story.after.items[3].words[23], 0x1018);
    assert_int_equal(story.extents[3].last.address, value_of("Target") + 46);
    assert_int_equal(state_hash(), before);
    blit_story_free(&story);
}

static void a_frame_has_all_its_slots(void **state)
{
    (void)state;
    type("frame 9");
    FrameView frame = view_last_frame(bench_debugger());
    assert_int_equal(frame.number, 8);
    assert_int_equal(frame.owners.size, 313 * 227);
    assert_int_equal(frame.owners.data[128 * 227 + 66], OWNER_COPPER);
    assert_int_equal(frame.shares[GROUP_BITPLANES], 2 * 20 * 256);
    assert_int_equal(frame.blits.count, 2);
    assert_string_equal(frame.copper.items[frame.copper.count - 2].text, "MOVE COLOR01 = $00F0");
    assert_int_equal(frame_clock_at(&frame, 999, 999), value_of("clock") - 1);
    frame_view_free(&frame);
}

static void assert_color(HiddenLayers hidden, int x, int y, const char *rgb)
{
    Picture picture = {0};
    picture_without_layers(&picture, bench_debugger(), hidden);
    assert_memory_equal(picture_pixel(&picture, x, 2 * y), rgb, 3);
    picture_free(&picture);
}

static void layers_are_hidden_from_the_picture_alone(void **state)
{
    (void)state;
    type("frame 9");
    uint32_t collisions = value_of("clxdat");
    assert_color((HiddenLayers){0}, LEFT, TOP, "\xFF\0\0");
    assert_color((HiddenLayers){.planes = 1}, LEFT, TOP, "\0\0\xFF");
    assert_color((HiddenLayers){.planes = 2}, LEFT, TOP, "\0\xFF\0");
    assert_color((HiddenLayers){.sprites = 2}, 138, 54, "\0\xFF\xFF");
    assert_color((HiddenLayers){.sprites = 1}, 138, 54, "\x11\x22\x33");
    assert_int_equal(value_of("clxdat"), collisions);
}

static void views_take_registered_names(void **state)
{
    (void)state;
    assert_contains(type("resources"), "nothing");
    open_converter();
    assert_contains(type("resources"), ": 16 x 2 x 2, interleaved\n");
    assert_contains(type("copper list tail 1"), "MOVE BPL1PTH");
    type("bitplanes planes.png \"two rows\"");
    type("bitmap both.png \"two rows\" warm");
    Picture picture = {0};
    assert_true(picture_load_png(&picture, "both.png", &(Error){0}));
    assert_memory_equal(picture_pixel(&picture, 0, 0), "\xFF\xFF\0\xFF\x88\0\x11\0\0", 9);
    assert_memory_equal(picture_pixel(&picture, 0, 1), "\xFF\0\0", 3);
    picture_free(&picture);
    assert_rejected("bitmap f.png \"two rows\" cold", "no palette called 'cold'");
}

static void a_split_screen_is_laid_out_by_its_largest_part(void **state)
{
    (void)state;
    open_converter();
    PlaneLayout layout;
    assert_true(view_displayed_layout(bench_debugger(), &layout));
    assert_int_equal(layout.address, 0x60000);
    assert_int_equal(layout.width, 320);
    assert_int_equal(layout.height, 230);
    Bitmaps planes;
    assert_true(view_planes_in_memory(bench_debugger(), layout, &planes, &(Error){0}));
    assert_int_equal(planes.count, 2);
    assert_int_equal(planes.items[1].address, 0x68000);
    bitmaps_free(&planes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(bits_are_followed_through_registers),
        BENCH_TEST(bits_are_followed_through_blits),
        BENCH_TEST(a_chain_of_like_copies_is_one_step),
        BENCH_TEST(sprites_and_the_debugger_are_followed),
        BENCH_TEST(a_blit_is_told_from_start_to_end),
        BENCH_TEST(a_frame_has_all_its_slots),
        BENCH_TEST(layers_are_hidden_from_the_picture_alone),
        BENCH_TEST(views_take_registered_names),
        BENCH_TEST(a_split_screen_is_laid_out_by_its_largest_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
