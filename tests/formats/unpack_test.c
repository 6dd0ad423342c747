// Archives as the Amiga's own tools wrote them.
#include "core/base/base.h"
#include "formats/dms_layout.h"
#include "formats/unpack.h"
#include "support/packing.h"
#include "support/scratch.h"

#include <locale.h>
#include <string.h>

static MemberList members;
static Error error;

static bool unpack(Bytes archive)
{
    member_list_free(&members);
    pack_save("a", archive);
    return unpack_file("a", &members, &error);
}

static void assert_holds(Bytes archive, const char *path, Bytes content)
{
    if (!unpack(archive))
        fail_msg("%s", error.text);
    const Member *last = &members.items[members.count - 1];
    assert_string_equal(last->path, path);
    assert_int_equal(last->bytes.size, content.size);
    assert_memory_equal(last->bytes.data, content.data, content.size);
}

static Bytes joined(Bytes first, Bytes second)
{
    Bytes both = bytes_copy(first.data, first.size);
    bytes_append(&both, second.data, second.size);
    return scratch_keep(both);
}

// One block in which each byte is a literal of eight bits. The methods differ in one field's width.
static Bytes huffman_stream(Bytes content, unsigned offset_bits)
{
    Bytes stream = pack_zeros(content.size + 8);
    const unsigned head[][2] = {{content.size, 16}, {0, 5},           {10, 5},
                                {256, 9},           {0, offset_bits}, {0, offset_bits}};
    for (size_t i = 0, at = 0; i < COUNT_OF(head) + content.size; i++) {
        bool is_head = i < COUNT_OF(head);
        unsigned value = is_head ? head[i][0] : content.data[i - COUNT_OF(head)];
        for (unsigned bit = is_head ? head[i][1] : 8; bit-- > 0; at++)
            stream.data[at / 8] |= (value >> bit & 1) << (7 - at % 8);
    }
    return stream;
}

static void lha_of_every_level_and_method_opens(void **state)
{
    (void)state;
    Bytes text = pack_text("a scroller's text");
    const struct {
        const char *method;
        Bytes packed;
    } methods[] = {{"-lh0-", text},
                   {"-lh4-", huffman_stream(text, 4)},
                   {"-lh5-", huffman_stream(text, 4)},
                   {"-lh6-", huffman_stream(text, 5)}};
    for (int level = 0; level <= 2; level++)
        for (size_t i = 0; i < COUNT_OF(methods); i++)
            assert_holds(pack_lha_entry((PackedFile){"L\xE4s.mig", text}, level, methods[i].method,
                                        methods[i].packed),
                         "a/L\xC3\xA4s.mig", text);
}

static void lha_goes_on_past_an_empty_folder_but_not_past_damage(void **state)
{
    (void)state;
    Bytes text = pack_text("text"), none = pack_zeros(0);
    Bytes file = pack_lha_entry((PackedFile){"b", text}, 1, "-lh0-", text);
    Bytes folder = pack_lha_entry((PackedFile){"", none}, 0, "-lh0-", none);
    assert_holds(joined(folder, joined(file, pack_text("\x1A\x1A"))), "a/b", text);

    for (size_t i = 1; i < file.size; i++) {
        Bytes damaged = joined(file, file);
        damaged.data[file.size + i] ^= 0x10;
        assert_false(unpack(damaged));
        assert_contains(error.text, "cannot unpack it");
    }
    assert_false(unpack(pack_lha_entry((PackedFile){"b", text}, 0, "-lh2-", text)));
    assert_contains(error.text, "-lh2- is not supported");
}

static void names_in_a_zip_may_be_latin_1_or_utf_8(void **state)
{
    (void)state;
    enum { FLAGS_HIGH_AT = 7, MARKED_AS_UTF_8 = 8 };
    const char *names[][3] = {{"l.s", "l\xE4s", "a/l\xC3\xA4s"},
                              {"l..s", "l\xC3\xA4s", "a/l\xC3\xA4s"},
                              {"l...s", "l\xE2\x82\xACs", "a/l\xE2\x82\xACs"},
                              {"l....s", "l\xF0\x9F\x92\xBEs", "a/l\xF0\x9F\x92\xBEs"}};
    Bytes text = pack_text("text");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Bytes zip = pack_zip((PackedFile[]){{names[i][0], text}, {0}});
        size_t length = strlen(names[i][0]);
        for (size_t at = 0; at + length <= zip.size; at++)
            if (memcmp(zip.data + at, names[i][0], length) == 0)
                memcpy(zip.data + at, names[i][1], length);
        assert_holds(zip, names[i][2], text);
        zip.data[FLAGS_HIGH_AT] |= i > 0 ? MARKED_AS_UTF_8 : 0;
        assert_holds(zip, names[i][2], text);
    }
}

static void a_dms_record_lands_on_its_cylinder(void **state)
{
    (void)state;
    enum { CYLINDER = PACK_ADF_SIZE / 80, FILE_HEADER = 56, RECORD = 20 + CYLINDER };
    const uint16_t numbers[] = {0, 79, 0, 3};
    Bytes cylinders = pack_zeros(COUNT_OF(numbers) * CYLINDER);
    for (size_t i = 0; i < cylinders.size; i++)
        cylinders.data[i] = 1 + i / CYLINDER;
    Bytes packed = pack_dms(cylinders);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        store_be16(packed.data + FILE_HEADER + i * RECORD + 2, numbers[i]);

    Bytes image = scratch_keep(dms_lay_out(packed, cylinders));
    const uint8_t expected[80] = {[0] = 3, [3] = 4, [79] = 2};
    assert_int_equal(image.size, PACK_ADF_SIZE);
    for (size_t i = 0; i < image.size; i++)
        assert_int_equal(image.data[i], expected[i / CYLINDER]);
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8"); // as start_program does
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(lha_of_every_level_and_method_opens),
        SCRATCH_TEST(lha_goes_on_past_an_empty_folder_but_not_past_damage),
        SCRATCH_TEST(names_in_a_zip_may_be_latin_1_or_utf_8),
        SCRATCH_TEST(a_dms_record_lands_on_its_cylinder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
