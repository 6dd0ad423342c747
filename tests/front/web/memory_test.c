// The memcpy and memcmp that the page brings with it, at each size and alignment.
#include "support/rig.h"

#include <string.h>

enum { LONGEST = 50, ROOM = LONGEST + 16 };

// So that the compiler cannot put its own in their place.
static void *(*volatile const copy)(void *, const void *, size_t) = memcpy;
static int (*volatile const compare)(const void *, const void *, size_t) = memcmp;

static void a_copy_moves_its_bytes_and_no_others(void **state)
{
    (void)state;
    uint8_t from[ROOM];
    for (size_t i = 0; i < ROOM; i++)
        from[i] = (uint8_t)(i + 1);
    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t start = 0; start < 16; start++) {
            uint8_t to[ROOM] = {0};
            assert_ptr_equal(copy(to + start, from + 3, size), to + start);
            for (size_t i = 0; i < ROOM; i++)
                assert_int_equal(to[i], i >= start && i < start + size ? i - start + 4 : 0);
        }
    }
}

static void the_first_difference_decides(void **state)
{
    (void)state;
    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t place = 0; place <= size; place++) {
            uint8_t more[ROOM] = {0}, less[ROOM] = {0};
            more[1 + place] = less[place + 1] = 0x80;
            assert_int_equal(compare(more + 1, less, size) > 0, place < size);
            assert_int_equal(compare(less, more + 1, size) < 0, place < size);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_moves_its_bytes_and_no_others),
        cmocka_unit_test(the_first_difference_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
