// Files as people have them: told by content, packed in every way, and sometimes broken.
#include "core/base/base.h"
#include "session/program.h"
#include "support/packing.h"
#include "support/scratch.h"

#include <string.h>

static Program program;
static Error error;

static bool load_member(Bytes file, const char *member)
{
    const char *path = "misleading.txt";
    pack_save(path, file);
    program_free(&program);
    return program_load(&program, (PathList){&path, 1}, member, &error);
}

static void load(Bytes file)
{
    if (!load_member(file, NULL))
        fail_msg("%s", error.text);
}

static void assert_unusable(Bytes file, const char *cause)
{
    assert_false(load_member(file, NULL));
    assert_contains(error.text, "misleading.txt");
    assert_contains(error.text, cause);
}

static void assert_same(Bytes actual, Bytes expected)
{
    assert_int_equal(actual.size, expected.size);
    assert_memory_equal(actual.data, expected.data, expected.size);
}

static Bytes boot_block(uint16_t mark)
{
    return pack_disk(WORDS(mark), PACK_BOOT_BLOCK_SIZE);
}

static void a_disk_comes_out_of_every_wrapper(void **state)
{
    (void)state;
    Bytes disk = pack_disk(WORDS(0x1234), PACK_ADF_SIZE);
    disk.data[disk.size - 1] = 0x56;
    Bytes files[] = {
        disk,
        pack_gzip(disk),
        pack_zip((PackedFile[]){{"readme", pack_text("hello")}, {"no suffix", disk}, {0}}),
        pack_lha((PackedFile[]){{"a.adf", disk}, {0}}),
#ifndef _WIN32 // which has no package of xdms
        pack_dms(disk),
        pack_zip((PackedFile[]){{"a.dms", pack_dms(disk)}, {0}}),
#endif
        pack_lha((PackedFile[]){{"a.adz", pack_gzip(disk)}, {0}}),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        load(files[i]);
        assert_int_equal(program.disks.count, 1);
        assert_same(program.disks.items[0].image, disk);
        assert_int_equal(program.disks.items[0].packed, i > 0);
    }
}

static void short_long_and_data_disks_are_disks(void **state)
{
    (void)state;
    enum { CYLINDER = PACK_ADF_SIZE / 80 };
    size_t sizes[] = {79 * (size_t)CYLINDER, PACK_ADF_SIZE + 1, 84 * (size_t)CYLINDER};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        load(pack_disk(WORDS(0), sizes[i]));
        assert_int_equal(program.disks.count, 1);
        load(pack_zeros(sizes[i]));
        assert_int_equal(program.disks.count, 1);
    }
}

static void a_macos_zip_gives_every_disk_in_natural_order(void **state)
{
    (void)state;
    load(pack_zip((PackedFile[]){
        {"Demo/demo (disk 10).adf", boot_block(4)},
        {"__MACOSX/Demo/._Demo.adf", boot_block(9)},
        {"Demo/DEMO (Disk 9).adf", boot_block(3)},
        {"Demo/demo (disk 2).adf", boot_block(2)},
        {"Demo/Demo.adf", boot_block(1)},
        {"Demo/installer", pack_executable(WORDS(0x4E75))},
        {0},
    }));
    assert_null(program.executable_path);
    assert_int_equal(program.disks.count, 4);
    for (uint16_t i = 0; i < 4; i++)
        assert_same(program.disks.items[i].image, boot_block(i + 1));
}

static void an_archive_gives_its_topmost_executable(void **state)
{
    (void)state;
    Bytes intro = pack_executable(WORDS(1)), library = pack_executable(WORDS(2));
    load(pack_lha((PackedFile[]){{"x\\libs\\a.library", library}, {"x\\intro", intro}, {0}}));
    assert_same(program.executable, intro);
    load(pack_gzip(intro));
    assert_same(program.executable, intro);

    Bytes both = pack_zip((PackedFile[]){{"final", intro}, {"party", library}, {0}});
    assert_unusable(both, "final and party; pick one with --member");
    assert_true(load_member(both, "Party"));
    assert_same(program.executable, library);
    assert_false(load_member(both, "arty"));
    assert_contains(error.text, "named arty");
}

static void a_wrong_file_is_named_for_what_it_is(void **state)
{
    (void)state;
    assert_unusable(pack_zeros(0), "is empty");
    assert_unusable(pack_gzip(pack_zeros(0)), "holds no disk");
    assert_unusable(pack_text("hello"), "not a disk image");
    assert_unusable(pack_text("\177ELF"), "an ELF file");
    assert_unusable(WORDS(0, 0x3E7), "link it");
    assert_unusable(pack_rom(WORDS(0)), "--rom");
    assert_unusable(pack_zip((PackedFile[]){{"readme", pack_text("hi")}, {0}}), "holds no disk");
    assert_unusable(pack_zip((PackedFile[]){{0}}), "holds no disk");
}

static void a_damaged_archive_is_refused(void **state)
{
    (void)state;
    Bytes disk = pack_disk(WORDS(0), PACK_ADF_SIZE);
    PackedFile files[] = {{"a.adf", disk}, {0}};
    Bytes archives[] = {
        pack_gzip(disk),
        pack_zip(files),
        pack_lha(files),
#ifndef _WIN32
        pack_dms(disk),
#endif
    };
    for (size_t i = 0; i < COUNT_OF(archives); i++)
        assert_unusable((Bytes){archives[i].data, archives[i].size / 2}, "cannot unpack");

    assert_unusable(pack_zip((PackedFile[]){{"1", disk}, {"2", pack_text("UAE-1ADF")}, {0}}),
                    "/2: ");
    Bytes nested = disk;
    for (int i = 0; i < 5; i++)
        nested = pack_zip((PackedFile[]){{"again", nested}, {0}});
    assert_unusable(nested, "nested");
}

static void the_size_limit_holds_for_what_is_unpacked(void **state)
{
    (void)state;
    Bytes half = pack_gzip(pack_zeros(FILE_SIZE_LIMIT / 2 + 1));
    assert_unusable(pack_zip((PackedFile[]){{"1", half}, {"2", half}, {0}}), "64 MB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_disk_comes_out_of_every_wrapper),
        SCRATCH_TEST(short_long_and_data_disks_are_disks),
        SCRATCH_TEST(a_macos_zip_gives_every_disk_in_natural_order),
        SCRATCH_TEST(an_archive_gives_its_topmost_executable),
        SCRATCH_TEST(a_wrong_file_is_named_for_what_it_is),
        SCRATCH_TEST(a_damaged_archive_is_refused),
        SCRATCH_TEST(the_size_limit_holds_for_what_is_unpacked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
