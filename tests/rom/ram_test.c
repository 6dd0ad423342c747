// What changes RAM:, by the library's calls and by packets, against their autodocs.
#include "support/guest.h"

#include <string.h>

enum { OPEN = -30, CLOSE = -36, READ = -42, WRITE = -48, OUTPUT = -60, DELETE = -72, RENAME = -78 };
enum { LOCK = -84, UNLOCK = -90, EXAMINE = -102, EX_NEXT = -108, CREATE_DIR = -120, IO_ERR = -132 };
enum { DEVICE_PROC = -174, SET_COMMENT = -180, SET_PROTECTION = -186, EXECUTE = -222 };
enum { READ_WRITE = 1004, OLD_FILE, NEW_FILE, SHARED = -2, EXCLUSIVE };
enum { IN_USE = 202, EXISTS, NOT_FOUND = 205, WRITE_PROTECTED = 214, ACROSS_DEVICES, NOT_EMPTY };
enum { FH_TYPE = 8, FH_ARG1 = 36, FIB_NAME = 8, FIB_PROTECTION = 116, FIB_COMMENT = 144 };

static uint32_t dos;

#define DOS(offset, name, ...) CALL(dos, offset, .d1 = guest_put_text(name), __VA_ARGS__)

static void start(void)
{
    guest_start();
    dos = guest_library("dos.library");
}

static void assert_fails(uint32_t result, int error)
{
    assert_int_equal(result, 0);
    assert_int_equal(CALL(dos, IO_ERR, 0), error);
}

static void make_folder(const char *name)
{
    uint32_t lock = DOS(CREATE_DIR, name);
    assert_int_not_equal(lock, 0);
    CALL(dos, UNLOCK, .d1 = lock);
}

static void write_text(uint32_t file, const char *text)
{
    uint32_t length = (uint32_t)strlen(text);
    assert_int_equal(CALL(dos, WRITE, .d1 = file, .d2 = guest_put_text(text), .d3 = length),
                     length);
}

static void make_file(const char *name, const char *text)
{
    uint32_t file = DOS(OPEN, name, .d2 = NEW_FILE);
    write_text(file, text);
    CALL(dos, CLOSE, .d1 = file);
}

static const char *rest_of(uint32_t file)
{
    uint32_t buffer = guest_allocate(64);
    CALL(dos, READ, .d1 = file, .d2 = buffer, .d3 = 63);
    return peek_text(buffer);
}

static void assert_holds(const char *name, const char *text)
{
    uint32_t file = DOS(OPEN, name, .d2 = OLD_FILE);
    assert_string_equal(rest_of(file), text);
    CALL(dos, CLOSE, .d1 = file);
}

static uint32_t rename_to(const char *from, const char *to)
{
    return DOS(RENAME, from, .d2 = guest_put_text(to));
}

static void only_what_is_empty_and_unused_is_deleted(void **state)
{
    (void)state;
    start();
    assert_fails(DOS(OPEN, "ram:a/b", .d2 = NEW_FILE), NOT_FOUND);
    make_folder("ram:a");
    make_file("ram:ab", "beside");
    uint32_t file = DOS(OPEN, "ram:a/b", .d2 = NEW_FILE);
    assert_fails(DOS(DELETE, "ram:a"), NOT_EMPTY);
    assert_fails(DOS(DELETE, "ram:a/b"), IN_USE);
    assert_fails(DOS(OPEN, "ram:a/b", .d2 = NEW_FILE), IN_USE);
    CALL(dos, CLOSE, .d1 = file);
    assert_true(DOS(DELETE, "ram:a/b"));
    uint32_t lock = DOS(LOCK, "ram:a", .d2 = (uint32_t)EXCLUSIVE);
    assert_fails(DOS(LOCK, "ram:a", .d2 = (uint32_t)SHARED), IN_USE);
    CALL(dos, UNLOCK, .d1 = lock);
    assert_true(DOS(DELETE, "ram:a"));
}

static void a_folder_is_renamed_with_its_contents(void **state)
{
    (void)state;
    start();
    make_folder("ram:old");
    make_file("ram:old/file", "inside");
    make_file("ram:older", "beside");
    assert_fails(rename_to("ram:old", "ram:older"), EXISTS);
    assert_fails(rename_to("ram:old", "ram:old/self"), IN_USE);
    assert_fails(rename_to("ram:older", "ram:nowhere/file"), NOT_FOUND);
    assert_fails(rename_to("ram:older", "sys:older"), ACROSS_DEVICES);
    assert_fails(rename_to("test", "other"), WRITE_PROTECTED);
    assert_true(rename_to("ram:OLD", "ram:a longer name"));
    assert_holds("ram:a longer name/file", "inside");
    assert_holds("ram:older", "beside");
    assert_fails(DOS(OPEN, "ram:old/file", .d2 = OLD_FILE), NOT_FOUND);
}

static void a_listing_has_notes_and_outlasts_deleting(void **state)
{
    (void)state;
    start();
    make_file("ram:one", "1");
    make_file("ram:two", "2");
    assert_true(DOS(SET_COMMENT, "ram:two", .d2 = guest_put_text("keep")));
    assert_true(DOS(SET_PROTECTION, "ram:two", .d2 = 1));
    uint32_t lock = DOS(LOCK, "ram:", .d2 = (uint32_t)SHARED), info = guest_allocate(260);
    CALL(dos, EXAMINE, .d1 = lock, .d2 = info);
    CALL(dos, EX_NEXT, .d1 = lock, .d2 = info);
    assert_true(DOS(DELETE, "ram:one"));
    assert_true(CALL(dos, EX_NEXT, .d1 = lock, .d2 = info));
    assert_string_equal(peek_text(info + FIB_COMMENT), "keep");
    assert_int_equal(peek(info + FIB_PROTECTION, 4), 1);
    assert_fails(DOS(DELETE, "ram:two"), 222);
}

static void a_reader_sees_what_another_handle_adds(void **state)
{
    (void)state;
    start();
    uint32_t writer = DOS(OPEN, "ram:log", .d2 = READ_WRITE);
    uint32_t reader = DOS(OPEN, "ram:log", .d2 = OLD_FILE);
    write_text(writer, "later");
    assert_string_equal(rest_of(reader), "later");
}

static void execute_uses_the_handles_that_it_is_given(void **state)
{
    (void)state;
    start();
    make_file("ram:script", "echo two\necho >>ram:kept more\ncopy nothing ram:kept\n");
    make_file("ram:kept", "some ");
    uint32_t input = DOS(OPEN, "ram:script", .d2 = OLD_FILE);
    uint32_t output = DOS(OPEN, "ram:out", .d2 = NEW_FILE);
    assert_true(DOS(EXECUTE, "echo one", .d2 = input, .d3 = output));
    CALL(dos, CLOSE, .d1 = output);
    assert_holds("ram:out", "one\ntwo\n");
    assert_holds("ram:kept", "some more\n");
    assert_string_equal(guest.log, "");
    assert_false(DOS(EXECUTE, "absent"));
}

// ---- Packets

static uint32_t packet_error;

static uint32_t make_packet(uint32_t port, uint32_t action, const uint32_t arguments[4])
{
    uint32_t message = guest_allocate(68), packet = message + 20;
    poke(message + 10, 4, packet);
    poke(packet, 4, message);
    poke(packet + 4, 4, port);
    poke(packet + 8, 4, action);
    for (unsigned i = 0; i < 4; i++)
        poke(packet + 20 + 4 * i, 4, arguments[i]);
    return message;
}

static uint32_t send(uint32_t handler, uint32_t action, const uint32_t arguments[4])
{
    uint32_t port = EXEC(-294, 0) + 92, message = make_packet(port, action, arguments);
    EXEC(-366, .a0 = handler, .a1 = message);
    assert_int_equal(EXEC(-372, .a0 = port), message);
    packet_error = peek(message + 36, 4);
    return peek(message + 32, 4);
}

#define SEND(handler, action, ...) send(handler, action, (uint32_t[4]){__VA_ARGS__})
#define COUNTED(text)              (guest_put_text(text) / 4)

static void packets_seek_and_read_an_open_file_and_write_the_console(void **state)
{
    (void)state;
    start();
    uint32_t file = 4 * DOS(OPEN, "test", .d2 = OLD_FILE), buffer = guest_allocate(4);
    uint32_t handler = peek(file + FH_TYPE, 4), argument = peek(file + FH_ARG1, 4);
    assert_int_equal(SEND(handler, 1008, argument, (uint32_t)-4, 1), 0);
    assert_int_equal(SEND(handler, 'R', argument, buffer, 100), 4);
    assert_int_equal(peek(buffer, 4), 0x3F2);
    assert_int_equal((int32_t)SEND(handler, 1008, argument, 1, 1), -1);
    assert_int_equal(packet_error, 219);
    assert_int_equal(CALL(dos, IO_ERR, 0), 0);

    file = 4 * CALL(dos, OUTPUT, 0);
    SEND(peek(file + FH_TYPE, 4), 'W', peek(file + FH_ARG1, 4), guest_put_text("hello"), 5);
    assert_string_equal(guest.log, "hello");
}

static void packets_make_find_and_list_files(void **state)
{
    (void)state;
    start();
    uint32_t ram = DOS(DEVICE_PROC, "ram:any"), file = guest_allocate(44),
             info = guest_allocate(260);
    uint32_t folder = SEND(ram, 22, 0, COUNTED("\7ram:dir"));
    assert_true(SEND(ram, NEW_FILE, file / 4, folder, COUNTED("\3old")));
    write_text(file / 4, "by packet");
    assert_true(SEND(ram, 1007, peek(file + FH_ARG1, 4)));
    assert_true(SEND(ram, 17, folder, COUNTED("\3old"), 0, COUNTED("\7dir/new")));
    assert_holds("ram:dir/new", "by packet");
    make_file("ram:dir/last", "");

    assert_true(SEND(ram, 23, folder, info / 4));
    assert_string_equal(peek_text(info + FIB_NAME), "\3dir");
    assert_true(SEND(ram, 24, folder, info / 4));
    assert_string_equal(peek_text(info + FIB_NAME), "\3new");
    assert_true(SEND(ram, 24, folder, info / 4));
    assert_string_equal(peek_text(info + FIB_NAME), "\4last");
    assert_false(SEND(ram, 8, folder, COUNTED("\3old"), (uint32_t)SHARED));
    assert_int_equal(packet_error, NOT_FOUND);
    assert_true(SEND(DOS(DEVICE_PROC, "sys:"), 8, 0, COUNTED("\4test"), (uint32_t)SHARED));
}

static void a_missing_packet_is_named(void **state)
{
    (void)state;
    start();
    uint32_t message = make_packet(0, 1034, (uint32_t[4]){0});
    guest_begin_call(guest_exec(), -366,
                     (GuestRegisters){.a0 = DOS(DEVICE_PROC, "ram:"), .a1 = message});
    guest_expect(OCS_MISSING_CALL, "dos.library's packet 1034");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(only_what_is_empty_and_unused_is_deleted),
        GUEST_TEST(a_folder_is_renamed_with_its_contents),
        GUEST_TEST(a_listing_has_notes_and_outlasts_deleting),
        GUEST_TEST(a_reader_sees_what_another_handle_adds),
        GUEST_TEST(execute_uses_the_handles_that_it_is_given),
        GUEST_TEST(packets_seek_and_read_an_open_file_and_write_the_console),
        GUEST_TEST(packets_make_find_and_list_files),
        GUEST_TEST(a_missing_packet_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
