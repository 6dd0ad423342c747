// every-command.txt stays whole, and each view in it is also JSON.
#include "debug/bench.h"

#include <jansson.h>
#include <string.h>

#define SCRIPT OCS_SOURCE_DIR "/tests/debug/every-command.txt"

static void the_script_runs_every_command(void **state)
{
    (void)state;
    const char *script = scratch_read_text(SCRIPT);
    StringList names = console_complete(bench_console(), "", "");
    assert_true(names.count > 40);
    for (size_t i = 0; i < names.count; i++) {
        char line[40];
        snprintf(line, sizeof line, "\n%s", names.items[i]);
        if (strcmp(line, "\ninspect") != 0) // it needs the web build, whose tests have it
            assert_contains(script, line);
    }
    string_list_free(&names);
    expect_status(0, shell("ocsemu debug " SUBJECT " --script " SCRIPT));
}

// The path is keys and indexes with a slash between them.
static void assert_json(const char *command, const char *path, const char *expected)
{
    json_t *line = json_loads(type("%s", command), 0, NULL), *value = line;
    char key[32];
    for (; sscanf(path, "%31[^/]", key) == 1; path += strlen(key) + (path[strlen(key)] == '/'))
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    assert_string_equal(text ? text : command, expected);
    free(text);
    json_decref(line);
}

static void views_are_json(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"registers", "a/6", "14675968"},
        {"registers", "type", "\"cpu\""},
        {"disassemble StartCopy 2", "items/0/notes", "\"BLTSIZE\""},
        {"history 1", "items/0/instruction/at/symbol", "\"StartCopy\""},
        {"dump Text 1", "items/0", "110"},
        {"search \"needle\"", "finds/0/symbol", "\"Text\""},
        {"copper", "state", "\"waits for the beam\""},
        {"copper list SetGreen 1", "items/0/last_ran", "{\"frame\":8,\"vpos\":128,\"hpos\":66}"},
        {"copper list Source 1", "items/0/last_ran", "null"},
        {"blitter", "progress/done", "4"},
        {"blitter", "starter/at/symbol", "\"StartCopy\""},
        {"blitter log", "items/0/job/uses", "\"ABCD\""},
        {"custom bplcon0", "fields/BPU", "2"},
        {"custom", "colors/3", "3840"},
        {"cia", "cias/0/ports/0/pins/fields/OVL", "0"},
        {"sprites", "sprites/0/pointer/symbol", "\"Sprite\""},
        {"audio", "channels/1/side", "\"right\""},
        {"drive", "drives/0/has_disk", "false"},
        {"dma 44 63 1", "items/0/value", "49152"},
        {"why 74 18", "planes/1/from/offset", "10240"},
        {"why 138 54", "color_index", "17"},
    };
    type("frame 9");
    type("blitter step row");
    bench_console()->json = true;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_json(cases[i][0], cases[i][1], cases[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(the_script_runs_every_command),
        BENCH_TEST(views_are_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
