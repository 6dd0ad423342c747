// A guest sees the files beside its executable, and nothing else.
#include "session/folder.h"
#include "support/packing.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>

static void note_file(void *stream, const ocs_file *file)
{
    fprintf(stream, "%s%s %u\n", file->name, file->is_folder ? "/" : "", file->size);
}

static const char *list(Folder *folder, const char *path)
{
    FILE *stream = fopen("../listing", "w");
    folder_callbacks(folder).list(folder, path, note_file, stream);
    fclose(stream);
    return shell("LC_ALL=C sort ../listing").out_text;
}

static const char *read_text(Folder *folder, const char *path, uint32_t offset)
{
    Bytes text = pack_zeros(16);
    size_t count = folder_callbacks(folder).read(folder, path, offset, text.data, text.size - 1);
    assert_int_equal(count, strlen((char *)text.data));
    return (char *)text.data;
}

static void check_and_free(Folder *folder)
{
    assert_string_equal(list(folder, ""), "alias 5\ndata/ 0\nintro 0\n");
    assert_string_equal(list(folder, "data"), "more 0\ntune 5\n");
    assert_string_equal(read_text(folder, "data/tune", 0), "music");
    assert_string_equal(read_text(folder, "alias", 3), "ic");
    assert_string_equal(read_text(folder, "alias", 6), "");
    assert_string_equal(read_text(folder, "data", 0), "");

    assert_string_equal(list(folder, ".."), "");
    assert_string_equal(list(folder, "up"), "");
    assert_string_equal(read_text(folder, "../demo2/private", 0), "");
    assert_string_equal(read_text(folder, "up/demo2/private", 0), "");
    assert_string_equal(read_text(folder, "out", 0), "");
    assert_string_equal(read_text(folder, "pipe", 0), "");
    assert_string_equal(list(folder, ".git"), "");
    assert_string_equal(read_text(folder, ".git/config", 0), "");
    assert_string_equal(read_text(folder, "data/.env", 0), "");
    folder_free(folder);
}

static void on_the_host(void **state)
{
    (void)state;
    shell("mkdir -p demo/data demo2; printf private >demo2/private; cd demo; touch intro data/more;"
          "printf music >data/tune; ln -s data/tune alias; ln -s ../demo2/private out; ln -s .. up;"
          "ln -s loop loop; mkfifo pipe; mkdir .git; printf key | tee .git/config >data/.env;"
          "ln -s .git/config settings; ln -s .git repository");
    Folder folder = folder_on_host("demo/intro");
    check_and_free(&folder);
}

static void in_an_archive(void **state)
{
    (void)state;
    pack_save("a.zip", pack_zip((PackedFile[]){
                           {"demo/data/tune", pack_text("music")},
                           {"demo/intro", {0}},
                           {"demo/.git/config", pack_text("key")},
                           {"demo/data/.env", pack_text("key")},
                           {"demo/data/more", {0}},
                           {"demo/alias", pack_text("music")},
                           {"demo2/private", pack_text("private")},
                           {0},
                       }));
    MemberList members;
    assert_true(unpack_file("a.zip", &members, &(Error){0}));
    Folder folder = folder_in_archive("a.zip/demo/intro", &members);
    member_list_free(&members);
    check_and_free(&folder);
}

static void what_was_read_stays_as_it_was(void **state)
{
    (void)state;
    scratch_write_text("data", "old");
    Folder folder = folder_on_host("intro");
    assert_string_equal(read_text(&folder, "data", 0), "old");
    shell("printf newer >data; touch more");
    assert_string_equal(read_text(&folder, "data", 1), "ld");
    assert_string_equal(list(&folder, ""), "data 3\n");
    folder_free(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(on_the_host),
        SCRATCH_TEST(in_an_archive),
        SCRATCH_TEST(what_was_read_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
