// What the walker hands to a visitor. Its refusals are in rom/executable_test.c.
#include "core/media/hunk.h"
#include "support/guest.h"

#include <stdio.h>
#include <string.h>

enum { NOTES_SIZE = 256 };
#define NOTE(notes, ...)                                                                           \
    (void)snprintf((char *)(notes) + strlen(notes), NOTES_SIZE - strlen(notes), __VA_ARGS__)

static void note_block(void *notes, const HunkBlock *block)
{
    NOTE(notes, "%X in %u; ", block->id, block->hunk);
}

static void note_relocation(void *notes, HunkRelocation relocation)
{
    NOTE(notes, "%u+%u to %u; ", relocation.hunk, relocation.offset, relocation.target);
}

static void note_symbol(void *notes, HunkSymbol symbol)
{
    NOTE(notes, "%.*s at %u+%u; ", (int)symbol.name_size, symbol.name, symbol.hunk, symbol.offset);
}

static void every_block_is_visited_even_after_the_last_end(void **state)
{
    (void)state;
    Bytes file =
        LONGS(HUNK_HEADER, 0, 7, 5, 6, 2, 1, HUNK_CODE, 2, 0, 0, HUNK_RELOC32, 1, 6, 4, 0, HUNK_BSS,
              1, HUNK_SYMBOL, 1, 0x6D61696E, 2, 0, HUNK_END, HUNK_DEBUG, 1, 0, HUNK_DEBUG, 99);
    char notes[NOTES_SIZE] = "";
    HunkVisitor visitor = {NULL, note_block, note_relocation, note_symbol, notes};
    HunkFault fault;
    assert_true(hunk_parse(file.data, file.size, visitor, &fault));
    assert_string_equal(notes, "3E9 in 0; 0+4 to 1; 3EC in 0; 3EB in 1; main at 1+2; 3F0 in 1; "
                               "3F2 in 1; 3F1 in 1; ");
}

static HunkNeeds needs_of(uint32_t longs, Bytes blocks)
{
    Bytes file = guest_join(LONGS(HUNK_HEADER, 0, 1, 0, 0, longs), blocks);
    return hunk_needs(file.data, file.size);
}

static void what_kickstart_1_3_lacks_is_told(void **state)
{
    (void)state;
    HunkNeeds plain = needs_of(1, LONGS(HUNK_CODE, 1, 0, HUNK_RELOC32, 1, 0, 0, 0, HUNK_END));
    assert_true(!plain.refused && !plain.has_uncleared_tail);
    assert_string_equal(needs_of(1, LONGS(HUNK_CODE, 1, 0, HUNK_DREL32, 0x10000, 0)).refused,
                        "short relocations");
    assert_true(needs_of(2, LONGS(HUNK_CODE, 1, 0, HUNK_END)).has_uncleared_tail);
    assert_false(needs_of(2, LONGS(HUNK_BSS, 2, HUNK_END)).has_uncleared_tail);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(every_block_is_visited_even_after_the_last_end),
        GUEST_TEST(what_kickstart_1_3_lacks_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
