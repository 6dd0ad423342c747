// Call 88 of the UAE trap.
#include "support/guest.h"

#include <string.h>

enum { CLEAR, OUTLINE, BOX, TEXT, REGISTER, IDLE, UNREGISTER, LOAD, SAVE };

#define PUSH(value) 0x2F3C, ADDRESS(value)

static uint32_t call(uint32_t command, uint32_t a, uint32_t b, uint32_t c)
{
    Bytes code = WORDS(PUSH(c), PUSH(b), PUSH(a), PUSH(command), PUSH(88), 0x4EB9, 0xF0, 0xFF60,
                       0x4FEF, 20, 0x4E75);
    return CALL(guest_put(code), 0, 0);
}

static uint32_t record(uint32_t address, uint32_t size, const char *name, uint16_t kind)
{
    Bytes padded = pack_zeros(32);
    memcpy(padded.data, name, MIN(strlen(name), padded.size));
    return guest_put(
        guest_join(guest_join(LONGS(address, size), padded), WORDS(kind, 1, 320, 256, 5)));
}

static void save_and_load_the_state(void)
{
    Bytes bytes = pack_zeros(ocs_save_state(guest.machine, NULL, 0));
    bytes.size = ocs_save_state(guest.machine, bytes.data, bytes.size);
    call(CLEAR, 0, 0, 0);
    call(UNREGISTER, 0, 0, 0);
    assert_int_equal(ocs_load_state(guest.machine, bytes.data, bytes.size), OCS_OK);
}

static void names_are_kept_replaced_and_dropped(void **state)
{
    (void)state;
    guest_start();
    assert_int_equal(call(REGISTER, record(0x1000, 10, "logo", RESOURCE_BITMAP), 0, 0), 1);
    call(REGISTER, record(0x2000, 64, "logo", RESOURCE_PALETTE), 0, 0);
    call(REGISTER, record(0x3000, 51200, "logo", RESOURCE_BITMAP), 0, 0);
    assert_int_equal(call(9, 0, 0, 0), 0);
    save_and_load_the_state();
    size_t count;
    annotations_resources(guest.machine, &count);
    assert_int_equal(count, 2);
    const GuestResource *logo = annotations_find(guest.machine, RESOURCE_BITMAP, "logo");
    assert_true(logo->address == 0x3000 && logo->size == 51200 && logo->flags == 1);
    assert_true(logo->width == 320 && logo->height == 256 && logo->planes == 5);
    call(UNREGISTER, 0x3000, 0, 0);
    assert_null(annotations_find(guest.machine, RESOURCE_BITMAP, "logo"));
    assert_non_null(annotations_find(guest.machine, RESOURCE_PALETTE, "logo"));
    call(UNREGISTER, 0, 0, 0);
    assert_null(annotations_find(guest.machine, RESOURCE_PALETTE, "logo"));
}

static void the_overlay_keeps_what_can_show_until_it_is_cleared(void **state)
{
    (void)state;
    guest_start();
    call(OUTLINE, 10 << 16 | 10, 20 << 16 | 20, 0xFF0000);
    call(TEXT, 0xFFFB0002, guest_put_text("fps"), 0x00FF00);
    call(BOX, 10 << 16 | 10, 30 << 16 | 20, 0xFF0000FF);
    save_and_load_the_state();
    size_t count;
    const OverlayShape *shapes = annotations_overlay(guest.machine, &count);
    assert_int_equal(count, 2);
    assert_true(shapes[0].kind == OVERLAY_TEXT && shapes[0].left == -5 && shapes[0].top == 2);
    assert_string_equal(shapes[0].text, "fps");
    assert_true(shapes[1].kind == OVERLAY_BOX && shapes[1].right == 30 && shapes[1].rgb == 0xFF);
    call(CLEAR, 0, 0, 0);
    annotations_overlay(guest.machine, &count);
    assert_int_equal(count, 0);
}

static void idle_marks_nest(void **state)
{
    (void)state;
    guest_start();
    call(IDLE, 0, 0, 0);
    call(IDLE, 1, 0, 0);
    call(IDLE, 1, 0, 0);
    save_and_load_the_state();
    call(IDLE, 0, 0, 0);
    assert_true(ocs_guest_is_idle(guest.machine));
    call(IDLE, 0, 0, 0);
    assert_false(ocs_guest_is_idle(guest.machine));
}

static void list_folder(void *context, const char *path, ocs_file_visitor *visit, void *visitor)
{
    (void)context;
    visit(visitor, &(ocs_file){*path ? "table" : "debug", 4, !*path});
    visit(visitor, &(ocs_file){*path ? "other" : "secret", 4, false});
}

static size_t read_folder(void *context, const char *path, uint32_t offset, void *bytes,
                          size_t count)
{
    (void)context;
    assert_string_equal(path, "debug/table");
    memcpy(bytes, &"host"[offset], count);
    return count;
}

static const char *load(const char *name)
{
    uint32_t buffer = guest_allocate(16), request = record(buffer, 99, name, 0);
    call(LOAD, request, 0, 0);
    assert_int_equal(peek(request + 4, 4), strlen(peek_text(buffer)));
    return peek_text(buffer);
}

static void files_come_from_one_folder_or_from_what_was_saved(void **state)
{
    (void)state;
    guest_start();
    ocs_set_folder(guest.machine, (ocs_folder){list_folder, read_folder, NULL});
    assert_string_equal(load("table"), "host");
    assert_string_equal(load("secret"), "");
    assert_string_equal(load("../secret"), "");
    call(SAVE, record(guest_put_text("first"), 5, "table", 0), 0, 0);
    call(SAVE, record(guest_put_text("second"), 6, "table", 0), 0, 0);
    call(SAVE, record(0, 4, "../table", 0), 0, 0);
    assert_contains(guest.log, "\"../table\" is not saved");
    call(SAVE, record(0, UINT32_MAX, "huge", 0), 0, 0);
    save_and_load_the_state();
    assert_string_equal(load("table"), "second");
    ocs_reset(guest.machine);
    size_t count;
    assert_int_equal(annotations_saved_files(guest.machine, &count)->size, 6);
    assert_int_equal(count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(names_are_kept_replaced_and_dropped),
        GUEST_TEST(the_overlay_keeps_what_can_show_until_it_is_cleared),
        GUEST_TEST(idle_marks_nest),
        GUEST_TEST(files_come_from_one_folder_or_from_what_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
