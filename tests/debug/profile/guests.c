#include "debug/profile/guests.h"

#include "support/packing.h"

#include <stdlib.h>
#include <string.h>

void save_paced(Paced knobs)
{
    Bytes program = scratch_read(PROGRAMS "/paced.exe");
    Bytes words = WORDS(knobs.way, knobs.work_lines, knobs.heavy_at, knobs.heavy_lines,
                        knobs.blit_rows, knobs.marks);
    size_t at = 0;
    while (memcmp(program.data + at, "KNOB", 4) != 0)
        assert_true(++at + 4 + words.size <= program.size);
    memcpy(program.data + at + 4, words.data, words.size);
    pack_save("a.exe", program);
}

unsigned line_with(const char *source, const char *text)
{
    const char *found = expect_status(0, shell("grep -nF '%s' '" SOURCES "/%s'", text, source));
    return (unsigned)strtoul(found, NULL, 10);
}

json_t *profile_as_json(const char *arguments)
{
    static json_t *last;
    json_decref(last);
    last = json_loads(expect_status(0, shell("ocsemu profile %s --json -", arguments)), 0, NULL);
    assert_non_null(last);
    return last;
}

json_t *member(json_t *object, const char *path)
{
    size_t length = strcspn(path, ".");
    json_t *value = json_object_getn(object, path, length);
    if (!value)
        fail_msg("there is no %s", path);
    return path[length] ? member(value, path + length + 1) : value;
}

int64_t figure(json_t *object, const char *path)
{
    return json_integer_value(member(object, path));
}
