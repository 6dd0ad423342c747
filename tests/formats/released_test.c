// What a release has stored opens in this one. Each folder here holds one release's files.
#include "support/scratch.h"

static const char *const releases[] = {"0.1", "0.2", NULL};

static void copy_files_of(const char *release)
{
    const char *command = "rm -rf ./* && cp -r '%s/tests/formats/%s/.' . && gunzip *.gz";
    assert_int_equal(shell(command, OCS_SOURCE_DIR, release).status, 0);
}

static void a_test_with_its_goldens_and_recording_passes(void **state)
{
    (void)state;
    for (const char *const *release = releases; *release; release++) {
        copy_files_of(*release);
        assert_contains(shell("ocsemu test stored.test").out_text, "1 passed");
        // The goldens do depend on the recording.
        scratch_write_text("stored.input", "version = 1\n");
        assert_int_equal(shell("ocsemu test stored.test").status, 1);
    }
}

// It was saved in the middle of a blit in frame 29 of the test, with the CPU stalled.
static void a_state_runs_on_as_it_did(void **state)
{
    (void)state;
    for (const char *const *release = releases; *release; release++) {
        copy_files_of(*release);
        scratch_write_text("script", "load stored.state\nblitter\nframe 2\nscreenshot got.png\n");
        ShellResult result = shell("ocsemu debug program.exe --script script");
        assert_int_equal(result.status, 0);
        assert_contains(result.out_text, "100 of 3800 words done");
        shell("mv got.png stored/recorded/000.png");
        assert_contains(shell("ocsemu test stored.test").out_text, "1 passed");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_test_with_its_goldens_and_recording_passes),
        SCRATCH_TEST(a_state_runs_on_as_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
