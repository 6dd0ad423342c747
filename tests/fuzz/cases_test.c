// Runs the fuzzer's seeds, and the inputs with which it has found a fault.
#include "fuzz/targets.h"
#include "os/file.h"
#include "support/rig.h"

#include <glob.h>
#include <stdlib.h>

static void run_cases(const FuzzTarget *target)
{
    char *pattern = string_format(OCS_SOURCE_DIR "/tests/fuzz/cases/%s/*", target->name);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Bytes input;
        Error error;
        assert_true(file_read(found.gl_pathv[i], &input, &error));
        print_message("%s/%s\n", target->name, path_name(found.gl_pathv[i]));
        target->run(input.data, input.size);
        bytes_free(&input);
    }
    globfree(&found);
    free(pattern);
}

static void every_kept_case_is_survived(void **state)
{
    (void)state;
    for (const FuzzTarget *target = fuzz_targets; target->name; target++)
        run_cases(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kept_case_is_survived)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
