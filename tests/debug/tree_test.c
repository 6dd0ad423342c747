// The chips as trees of values, and setting what they name.
#include "debug/bench.h"
#include "debug/inspect/tree.h"

#include <string.h>

static const ValueTree *branch(const ValueTree *tree, const char *name)
{
    for (size_t i = 0; i < tree->count; i++)
        if (strcmp(tree->items[i].name, name) == 0)
            return &tree->items[i];
    fail_msg("%s has no %s", tree->name, name);
    return NULL;
}

static void trees_name_values_and_fields(void **state)
{
    (void)state;
    type("frame 2");
    ValueTree trees[CHIP_COUNT];
    for (Chip chip = 0; chip < CHIP_COUNT; chip++)
        trees[chip] = view_chip(bench_debugger(), chip);
    const ValueTree *bplcon0 = branch(&trees[CHIP_CUSTOM], "BPLCON0");
    assert_string_equal(bplcon0->text, "$2200 BPU=2 COLOR");
    assert_string_equal(branch(bplcon0, "BPU")->set_as, "BPLCON0.BPU");
    assert_string_equal(branch(&trees[CHIP_CUSTOM], "VPOSR")->set_as, "");
    assert_int_equal(branch(&trees[CHIP_CPU], "A6")->number, 0xDFF000);
    assert_int_equal(branch(&trees[CHIP_COPPER], "COP1LC")->number, value_of("Copper"));
    assert_string_equal(branch(&trees[CHIP_BLITTER], "formula")->text, "AB | ~AC");
    assert_int_equal(branch(branch(&trees[CHIP_COLORS], "COLOR03"), "R")->number, 15);
    assert_true(branch(branch(&trees[CHIP_SPRITES], "sprite 7"), "SPR7PT")->is_address);
    assert_int_equal(branch(branch(&trees[CHIP_AUDIO], "channel 3"), "AUD3VOL")->number, 0);
    assert_int_equal(branch(branch(&trees[CHIP_CIAS], "CIA-A"), "DDRA")->number, 3);
    assert_string_equal(branch(&trees[CHIP_DRIVES], "DF0")->text, "empty");
    for (Chip chip = 0; chip < CHIP_COUNT; chip++)
        value_tree_free(&trees[chip]);
}

static void a_field_is_set_alone(void **state)
{
    (void)state;
    type("frame 2");
    type("step");
    type("set color03.g 7");
    assert_int_equal(value_of("color03"), 0xF70);
    type("set dmacon.spren 0");
    type("set DMACON.AUD1EN 1");
    assert_int_equal(value_of("dmacon"), 0x7C2);
    type("set sr 0");
    type("set sr.z 1");
    assert_int_equal(value_of("sr"), 4);
    assert_rejected("set bplcon0.bpu 8", "does not fit in BPU");
    assert_rejected("set d0.w 1", "no field called 'w'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(trees_name_values_and_fields),
        BENCH_TEST(a_field_is_set_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
