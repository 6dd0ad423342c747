// dos.library on floppies, the host's folder and RAM:, and the startup-sequence.
#include "core/media/boot_disk.h"
#include "support/guest.h"
#include "support/rig.h"
#include "support/snippets.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { OPEN = -30, CLOSE = -36, READ = -42, WRITE = -48, OUTPUT = -60, SEEK = -66, LOCK = -84 };
enum { EXAMINE = -102, EX_NEXT = -108, CURRENT_DIR = -126, IO_ERR = -132, EXIT = -144 };
enum { OLD_FILE = 1005, NEW_FILE = 1006, NOT_FOUND = 205, WRITE_PROTECTED = 214 };
enum { ROOT = 880, TABLE_SIZE = 72, BIG = 80000 };

// ---- An FFS disk, made without the product's own disk builder

typedef struct {
    Bytes adf;
    uint32_t last;
} FfsDisk;

static uint8_t *field(const FfsDisk *disk, uint32_t block, int index)
{
    return disk->adf.data + 512 * block + 4 * (index < 0 ? 128 + index : index);
}

static void name_header(const FfsDisk *disk, uint32_t block, const char *name, int32_t subtype)
{
    store_be32(field(disk, block, 0), 2);
    store_be32(field(disk, block, -1), (uint32_t)subtype);
    (void)snprintf((char *)field(disk, block, -20), 32, "%c%s", (int)strlen(name), name);
}

static uint32_t add_entry(FfsDisk *disk, uint32_t folder, const char *name, int32_t subtype)
{
    uint32_t block = ++disk->last, hash = (uint32_t)strlen(name);
    name_header(disk, block, name, subtype);
    while (*name)
        hash = (hash * 13 + toupper(*name++)) % 2048;
    uint8_t *slot = field(disk, folder, 6 + (int)(hash % TABLE_SIZE));
    memcpy(field(disk, block, -4), slot, 4);
    store_be32(slot, block);
    return block;
}

static void add_file(FfsDisk *disk, uint32_t folder, const char *name, Bytes bytes)
{
    uint32_t list = add_entry(disk, folder, name, -3);
    store_be32(field(disk, list, -47), (uint32_t)bytes.size);
    for (size_t i = 0; 512 * i < bytes.size; i++) {
        if (i && i % TABLE_SIZE == 0) {
            store_be32(field(disk, list, -2), ++disk->last);
            list = disk->last;
        }
        store_be32(field(disk, list, -51 - (int)(i % TABLE_SIZE)), ++disk->last);
        memcpy(field(disk, disk->last, 0), bytes.data + 512 * i, MIN(512, bytes.size - 512 * i));
    }
}

static FfsDisk make_disk(const char *name, const char *script)
{
    // The usual boot block: FindResident("dos.library"), and return its init code.
    Bytes code = WORDS(0x43FA, 16, 0x4EAE, 0xFFA0, 0x2040, 0x2068, 22, RETURN(0));
    FfsDisk disk = {pack_disk(guest_join(code, pack_text("dos.library")), PACK_ADF_SIZE), ROOT};
    disk.adf.data[3] = 1;
    boot_block_seal(disk.adf.data);
    name_header(&disk, ROOT, name, 1);
    if (script)
        add_file(&disk, add_entry(&disk, ROOT, "s", 2), "Startup-Sequence", pack_text(script));
    add_file(&disk, ROOT, "puppet", pack_executable(guest_puppet()));
    return disk;
}

// ---- A host folder

static Bytes noise(size_t size)
{
    uint64_t seed = 9;
    Bytes bytes = pack_zeros(size);
    for (size_t i = 0; i < size; i++)
        bytes.data[i] = (uint8_t)rig_random(&seed, 256);
    return bytes;
}

static void list_folder(void *context, const char *path, ocs_file_visitor *visit, void *visitor)
{
    (void)context;
    if (*path) {
        assert_string_equal(path, "Data");
        visit(visitor, &(ocs_file){"Caf\xC3\xA9.raw", BIG, false});
    } else {
        visit(visitor, &(ocs_file){"zebra", 0, false});
        visit(visitor, &(ocs_file){"Data", 0, true});
    }
}

static size_t read_folder(void *contents, const char *path, uint32_t offset, void *bytes,
                          size_t count)
{
    assert_string_equal(path, "Data/Caf\xC3\xA9.raw");
    assert_true(offset + count <= BIG);
    memcpy(bytes, (uint8_t *)contents + offset, count);
    return count;
}

static uint32_t start_in_folder(Bytes contents)
{
    guest_start();
    ocs_set_folder(guest.machine, (ocs_folder){list_folder, read_folder, contents.data});
    return guest_library("dos.library");
}

// ---- Tests

static uint32_t boot(Bytes disk)
{
    guest_insert(disk);
    guest_await_puppet();
    return guest_library("dos.library");
}

static uint32_t open_file(uint32_t dos, const char *name, uint32_t mode)
{
    return CALL(dos, OPEN, .d1 = guest_put_text(name), .d2 = mode);
}

static void assert_file_holds(uint32_t dos, const char *name, Bytes bytes)
{
    uint32_t file = open_file(dos, name, OLD_FILE), size = (uint32_t)bytes.size;
    uint32_t buffer = guest_allocate(size + 1), third = size / 3;
    assert_int_not_equal(file, 0);
    assert_int_equal(CALL(dos, SEEK, .d1 = file, .d2 = third - size, .d3 = 1), 0);
    assert_int_equal(CALL(dos, READ, .d1 = file, .d2 = buffer + third, .d3 = size), size - third);
    assert_int_equal(CALL(dos, SEEK, .d1 = file, .d3 = (uint32_t)-1), size);
    assert_int_equal(CALL(dos, READ, .d1 = file, .d2 = buffer, .d3 = third), third);
    assert_guest_bytes(buffer, bytes.data, size);
    CALL(dos, CLOSE, .d1 = file);
}

static void assert_listing(uint32_t dos, const char *folder, const char *expected)
{
    uint32_t lock = CALL(dos, LOCK, .d1 = guest_put_text(folder)), info = guest_allocate(260);
    char names[1024] = "";
    assert_true(CALL(dos, EXAMINE, .d1 = lock, .d2 = info));
    while (CALL(dos, EX_NEXT, .d1 = lock, .d2 = info))
        (void)snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s ",
                       peek_text(info + 8), (int32_t)peek(info + 4, 4) > 0 ? "/" : "");
    assert_string_equal(names, expected);
    assert_int_equal(CALL(dos, IO_ERR, 0), 232);
}

static void an_ofs_file_reads_across_its_lists_of_blocks(void **state)
{
    (void)state;
    Bytes file = guest_join(pack_executable(guest_puppet()), noise(BIG / 2));
    Bytes disk = pack_zeros(BOOT_DISK_BYTES);
    boot_disk_make(disk.data, file.data, file.size);
    assert_file_holds(boot(disk), "df0:program", file);
}

static void an_ffs_disk_has_files_and_folders(void **state)
{
    (void)state;
    FfsDisk disk = make_disk("Party", "puppet one \"two\" ; not this");
    uint32_t folder = add_entry(&disk, ROOT, "Parts", 2);
    add_file(&disk, folder, "one", noise(BIG / 2));
    add_file(&disk, folder, "aa", pack_text("shares a hash slot"));
    add_file(&disk, folder, "eu", pack_text("with this"));
    guest_insert(disk.adf);
    guest_await_puppet();
    assert_string_equal(peek_text(guest.registers.a0), "one \"two\"\n");
    assert_int_equal(guest.registers.d0, 10);
    uint32_t dos = guest_library("dos.library");
    assert_file_holds(dos, "party:PARTS/One", noise(BIG / 2));
    CALL(dos, CURRENT_DIR, .d1 = CALL(dos, LOCK, .d1 = guest_put_text("s")));
    assert_file_holds(dos, "/parts/aa", pack_text("shares a hash slot"));
    assert_listing(dos, ":parts", "eu aa one ");
    assert_int_equal(open_file(dos, "nothing", OLD_FILE), 0);
    assert_int_equal(CALL(dos, IO_ERR, 0), NOT_FOUND);
}

static void a_program_waits_for_the_disk_that_it_names(void **state)
{
    (void)state;
    uint32_t dos = boot(make_disk("One", "puppet").adf);
    FfsDisk second = make_disk("Two", NULL);
    add_file(&second, ROOT, "part", pack_text("second half"));
    guest_insert(second.adf);
    assert_file_holds(dos, "Two:part", pack_text("second half"));
    assert_string_equal(guest.log, "Please insert volume Two\n");
}

static void the_startup_sequence_copes_with_the_usual_helpers(void **state)
{
    (void)state;
    FfsDisk disk =
        make_disk("Demo", "; intro\r\nc:SetPatch_1.38 > NIL:\r\nadd21k\ncls\nstack 8000\n"
                          "echo \"one*Ntwo\" NOLINE\necho >nil: hidden\n"
                          "copy note ram:\nassign here: ram:\ntype here:note\n"
                          "if exists missing\n echo wrong\nelse\n echo right\nendif\n"
                          "skip end\necho wrong\nlab end\n"
                          "run >nil: five\nfive\nendcli\necho wrong\n");
    add_file(&disk, ROOT, "note", pack_text(" three "));
    add_file(&disk, add_entry(&disk, ROOT, "c", 2), "five", pack_executable(WORDS(RETURN(5))));
    guest_insert(disk.adf);
    guest_expect(OCS_EXITED, "return code 5");
    assert_string_equal(guest.log, "one\ntwo three right\n");
}

static void a_disk_that_starts_nothing_names_the_cause(void **state)
{
    (void)state;
    guest_insert(make_disk("Empty", NULL).adf);
    guest_expect(OCS_UNUSABLE, "no s/startup-sequence");
    guest_insert(make_disk("Typo", "pupet").adf);
    guest_expect(OCS_UNUSABLE, "\"pupet\", which is not on the disk");
    guest_insert(make_disk("Text", "s/startup-sequence").adf);
    guest_expect(OCS_UNUSABLE, "not an executable");
}

static void an_executable_reads_its_folder(void **state)
{
    (void)state;
    Bytes contents = noise(BIG);
    uint32_t dos = start_in_folder(contents);
    assert_file_holds(dos, "data/CAF\xC9.RAW", contents);
    assert_file_holds(dos, "df0:data//Data/caf\xE9.raw", contents);
    assert_listing(dos, "", "Data/ test zebra ");
}

static void an_executable_neither_leaves_nor_changes_its_folder(void **state)
{
    (void)state;
    static const char *const outside[] = {"/zebra", "../zebra", "Data/../zebra", "Data///zebra",
                                          "zebra/x"};
    uint32_t dos = start_in_folder(noise(BIG));
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        assert_int_equal(open_file(dos, outside[i], OLD_FILE), 0);
    assert_int_equal(open_file(dos, "zebra", NEW_FILE), 0);
    assert_int_equal(CALL(dos, IO_ERR, 0), WRITE_PROTECTED);
    uint32_t file = open_file(dos, "zebra", OLD_FILE);
    assert_int_equal((int32_t)CALL(dos, WRITE, .d1 = file, .d2 = 0, .d3 = 4), -1);
}

static void ram_keeps_what_is_written(void **state)
{
    (void)state;
    guest_start();
    Bytes bytes = noise(5000);
    uint32_t dos = guest_library("dos.library"), data = guest_put(bytes);
    uint32_t file = open_file(dos, "RAM:scores", NEW_FILE);
    assert_int_equal(CALL(dos, WRITE, .d1 = file, .d2 = data, .d3 = 7), 7);
    assert_int_equal(CALL(dos, WRITE, .d1 = file, .d2 = data + 7, .d3 = 4993), 4993);
    CALL(dos, CLOSE, .d1 = file);
    assert_file_holds(dos, "ram:Scores", bytes);
    assert_listing(dos, "ram:", "scores ");
}

static void output_is_logged_and_exit_gives_the_code(void **state)
{
    (void)state;
    guest_start();
    uint32_t dos = guest_library("dos.library"), text = guest_put_text("hello\n");
    assert_int_not_equal(peek(EXEC(-294, 0) + 172, 4), 0); // started from a CLI
    assert_int_equal(CALL(dos, WRITE, .d1 = CALL(dos, OUTPUT, 0), .d2 = text, .d3 = 6), 6);
    assert_string_equal(guest.log, "hello\n");
    open_file(dos, "music.mod", OLD_FILE);
    guest_begin_call(dos, EXIT, (GuestRegisters){.d1 = 20});
    guest_expect(OCS_EXITED, "return code 20; it could not open \"music.mod\"");
}

static void the_run_lasts_as_long_as_a_detached_process(void **state)
{
    (void)state;
    guest_start();
    uint32_t dos = guest_library("dos.library");
    uint32_t segment = guest_put(WORDS(0, 0, WAIT_FOR_CLICK, RETURN(0)));
    assert_true(CALL(dos, -138, .d1 = guest_put_text("demo"), .d3 = segment / 4, .d4 = 2000));
    guest_begin_call(dos, EXIT, (GuestRegisters){0});
    guest_run_frames(20);
    ocs_set_mouse_buttons(guest.machine, OCS_MOUSE_LEFT);
    guest_expect(OCS_EXITED, "return code 0");
}

static void a_disk_is_still_loading_until_its_first_program_runs(void **state)
{
    (void)state;
    FfsDisk disk = make_disk("Demo", "echo wait\nbad");
    add_file(&disk, ROOT, "bad", pack_executable(WORDS(ILLEGAL, 0)));
    guest_insert(disk.adf);
    while (ocs_run_frame(guest.machine) == OCS_RUNNING)
        assert_true(ocs_still_loading(guest.machine));
    assert_false(ocs_still_loading(guest.machine));
    assert_true(ocs_frame_count(guest.machine) > 10);
}

static void a_script_that_starts_no_program_says_so(void **state)
{
    (void)state;
    guest_insert(make_disk("Typo", "run pupet").adf);
    guest_expect(OCS_EXITED, "started no program");
    assert_true(ocs_still_loading(guest.machine));
}

static void a_floppy_file_has_its_protection_date_and_comment(void **state)
{
    (void)state;
    FfsDisk disk = make_disk("Demo", "puppet");
    uint32_t header = add_entry(&disk, ROOT, "noted", -3);
    store_be32(field(&disk, header, -48), 0x45);
    memcpy(field(&disk, header, -46), "\2hi!", 4);
    store_be32(field(&disk, header, -23), 4000);
    uint32_t dos = boot(disk.adf), info = guest_allocate(260);
    CALL(dos, EXAMINE, .d1 = CALL(dos, LOCK, .d1 = guest_put_text("noted")), .d2 = info);
    assert_int_equal(peek(info + 116, 4), 0x45);
    assert_int_equal(peek(info + 132, 4), 4000);
    assert_string_equal(peek_text(info + 144), "hi");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(an_ofs_file_reads_across_its_lists_of_blocks),
        GUEST_TEST(an_ffs_disk_has_files_and_folders),
        GUEST_TEST(a_program_waits_for_the_disk_that_it_names),
        GUEST_TEST(the_startup_sequence_copes_with_the_usual_helpers),
        GUEST_TEST(a_disk_that_starts_nothing_names_the_cause),
        GUEST_TEST(an_executable_reads_its_folder),
        GUEST_TEST(an_executable_neither_leaves_nor_changes_its_folder),
        GUEST_TEST(ram_keeps_what_is_written),
        GUEST_TEST(output_is_logged_and_exit_gives_the_code),
        GUEST_TEST(the_run_lasts_as_long_as_a_detached_process),
        GUEST_TEST(a_disk_is_still_loading_until_its_first_program_runs),
        GUEST_TEST(a_script_that_starts_no_program_says_so),
        GUEST_TEST(a_floppy_file_has_its_protection_date_and_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
