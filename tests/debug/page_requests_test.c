// The page's face without a browser: what it is given, and what it answers to any request.
#include "debug/bench.h"
#include "front/web/inspector.h"
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

static json_t *ask(Inspector *inspector, json_t *request)
{
    Bytes bytes;
    json_t *answer = inspector_answer(inspector, request, &bytes);
    assert_true(json_is_object(answer));
    bytes_free(&bytes);
    json_decref(request);
    return answer;
}

static Inspector *open_bench(BundleContents contents)
{
    Inspector *inspector = inspector_create();
    Bundle bundle = bundle_pack(bench_debugger(), contents);
    for (const Bytes *file = bundle.files.items; file < bundle.files.items + bundle.files.count;
         file++)
        memcpy(inspector_add_file(inspector, file->size), file->data, file->size);
    json_object_set_new(bundle.manifest, "request", json_string("open"));
    json_t *answer = ask(inspector, json_incref(bundle.manifest));
    assert_int_equal(json_integer_value(json_object_get(answer, "lines")), 313);
    json_decref(answer);
    bundle_free(&bundle);
    return inspector;
}

static void a_bundle_replays_the_session(void **state)
{
    (void)state;
    type("frame 2");
    type("write Planes 1234");
    type("frame 2");
    Picture picture = {0};
    picture_from_machine(&picture, bench_debugger()->machine);
    for (int with_state = 0; with_state < 2; with_state++) {
        Inspector *inspector = open_bench((BundleContents){.state = with_state});
        json_decref(ask(inspector, json_pack("{sssi}", "request", "fill", "until", 4)));
        json_t *answer = ask(inspector, json_pack("{sssi}", "request", "picture", "frame", 3));
        assert_int_equal(json_integer_value(json_object_get(answer, "checksum")),
                         picture_checksum(&picture));
        json_decref(answer);
        inspector_destroy(inspector);
    }
    picture_free(&picture);
}

static void a_bundle_holds_only_files_that_were_read(void **state)
{
    (void)state;
    expect_status(0, shell("cp " SUBJECT " a.exe; mkdir in; echo 1 >in/read; echo 2 >in/secret"));
    bench_restart("a.exe");
    ocs_folder folder = folder_callbacks(&bench_debugger()->emulation->program.folder);
    assert_int_equal(folder.read(folder.context, "in/read", 0, &(char){0}, 1), 1);
    Bundle bundle = bundle_pack(bench_debugger(), (BundleContents){0});
    char *files = json_dumps(json_object_get(bundle.manifest, "files"), JSON_COMPACT);
    assert_string_equal(files, "[{\"role\":\"executable\",\"name\":\"a.exe\"},"
                               "{\"role\":\"read\",\"name\":\"in/read\"}]");
    free(files);
    bundle_free(&bundle);
}

static unsigned next_below(unsigned limit)
{
    static uint64_t seed = 1;
    return rig_random(&seed, limit);
}

static void any_request_in_any_order_is_answered(void **state)
{
    (void)state;
    static const char *const names[] = {"survey",  "fill",   "play",  "input",   "go",
                                        "step",    "visit",  "frame", "picture", "pixel",
                                        "lineage", "slot",   "blit",  "code",    "chips",
                                        "layouts", "bitmap", "open",  "bogus"};
    static const char *const keys[] = {"frame", "vpos",  "hpos",  "x",      "y",      "address",
                                       "back",  "value", "width", "height", "planes", "sprites"};
    static const char *const words[] = {"instruction", "copper",  "word",   "key-down",
                                        "disk",        "mouse-x", "Planes", ""};
    static const double numbers[] = {0, 1, 2, 3, 100, 227, 313, 5000, -1, -1e30, 1e30};
    Inspector *inspector = open_bench((BundleContents){0});
    for (int i = 0; i < 150; i++) {
        const char *word = words[next_below(COUNT_OF(words))];
        json_t *request =
            json_pack("{sssssssssi}", "request", names[next_below(COUNT_OF(names))], "unit", word,
                      "kind", word, "name", word, "until", next_below(6));
        for (size_t key = 0; key < COUNT_OF(keys); key++)
            json_object_set_new(request, keys[key],
                                json_real(numbers[next_below(COUNT_OF(numbers))]));
        json_decref(ask(inspector, request));
    }
    inspector_destroy(inspector);
}

static void the_command_names_what_is_wrong(void **state)
{
    (void)state;
    assert_refused("ocsemu inspect " SUBJECT, "--frames N is needed");
    assert_refused("ocsemu inspect " SUBJECT " --frames 5 --at 5", "past the last frame");
    assert_refused("mkdir bin; cp \"$(command -v ocsemu)\" bin; bin/ocsemu inspect",
                   "tools/build web");
    expect_status(0, shell("cp " SUBJECT " a.exe; echo '<!-- run -->' >bin/inspector.html"));
    assert_refused("bin/ocsemu inspect a.exe --frames 1 --output a.exe", "a.exe");
    assert_contains(
        expect_status(0, shell("bin/ocsemu inspect a.exe --frames 3 --at 1 --output p")),
        "opens on frame 1, and holds:\n  executable  a.exe\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_bundle_replays_the_session),
        BENCH_TEST(a_bundle_holds_only_files_that_were_read),
        BENCH_TEST(any_request_in_any_order_is_answered),
        BENCH_TEST(the_command_names_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
