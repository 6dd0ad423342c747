// ocsemu test: runs golden-frame tests.
#include "front/cli/command.h"
#include "front/web/page.h"
#include "harness/first_test.h"
#include "harness/reports.h"
#include "os/signals.h"
#include "os/stream.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    RunSettings run;
    const char *init, *report, *junit, *lcov;
    Shard shard;
    int64_t jobs;
} TestSettings;

typedef struct {
    char *path;
    Output output;
} ReportFile;

static ExitStatus write_first_test(const Arguments *arguments, Error *message)
{
    const TestSettings *settings = arguments->settings;
    PathList paths = arguments->paths;
    FirstTest first = {settings->init, paths.count ? paths.items[0] : NULL,
                       .machine = &arguments->machine};
    for (size_t i = 0; i < arguments->flags.count; i++) {
        Setting setting = {arguments->flags.items[i].option, arguments->flags.items[i].value};
        if (option_find(machine_option_table, setting.option->name))
            LIST_APPEND(&first, setting);
    }
    char *test = NULL;
    if (paths.count > 1)
        error_set(message, "--init writes one test: --init PROGRAM [NAME.test]");
    else
        test = first_test_write(&first, message);
    free(first.items);
    if (!test)
        return STATUS_BAD_INPUT;
    error_set(message, "wrote %s; run it with --update to make its golden", test);
    free(test);
    return STATUS_SUCCESS;
}

static bool is_stdout(const char *path)
{
    return path && output_is_stdout(path);
}

static bool check_arguments(const Arguments *arguments, Error *error)
{
    const TestSettings *settings = arguments->settings;
    const char *programs = settings->run.defaults.program_folder;
    if (arguments->paths.count == 0)
        return FAIL(error, "test needs a .test file or a folder of them, or --init PROGRAM");
    if (programs && !path_is_folder(programs))
        return FAIL(error, "--programs: %s is not a folder", programs);
    if (settings->junit && is_test_name(settings->junit))
        return FAIL(error, "--junit: %s is the name of a test", settings->junit);
    if (settings->lcov && is_test_name(settings->lcov))
        return FAIL(error, "--lcov: %s is the name of a test", settings->lcov);
    if (settings->run.json && is_stdout(settings->junit))
        return FAIL(error, "--json and --junit cannot both have standard output");
    if (is_stdout(settings->lcov) && (settings->run.json || is_stdout(settings->junit)))
        return FAIL(error, "--lcov cannot share standard output with --json or --junit");
    return !arguments->machine.save_disks || FAIL(error, "a test never changes its disks");
}

// Before the tests run, so that a wrong path costs no time.
static bool open_report(ReportFile *file, const char *path, const char *name, Error *error)
{
    if (!path)
        return true;
    file->path = string_format("%s%s", path, name);
    return path_make_folders(file->path, error) && output_open(&file->output, file->path, error);
}

static bool write_report(ReportFile *file, void write(FILE *, const Suite *), const Suite *suite,
                         Error *error)
{
    if (!file->path)
        return true;
    MemoryStream stream;
    write(memory_stream_open(&stream), suite);
    Bytes text = memory_stream_close(&stream);
    bool ok = output_write(&file->output, text.data, text.size, error) &&
              output_commit(&file->output, error);
    bytes_free(&text);
    return ok;
}

static void write_coverage(FILE *stream, const Suite *suite)
{
    Coverage coverage = {0};
    for (size_t i = 0; i < suite->count; i++)
        coverage_merge(&coverage, &suite->items[i].coverage);
    StringBuilder text = {0};
    coverage_write_lcov(&coverage, &text);
    if (text.text)
        fputs(text.text, stream);
    else
        report("--lcov: no program has source lines; build with -linedebug or -g");
    free(text.text);
    coverage_free(&coverage);
}

static void close_report(ReportFile *file)
{
    output_abandon(&file->output);
    free(file->path);
}

typedef struct {
    const char *folder;
    Bytes blank;
} Pages;

static char *write_page(void *context, Debugger *debugger, const Result *result)
{
    const Pages *pages = context;
    WrongPixel wrong = result->wrong_pixel;
    PageSettings page = {.contents.source = true,
                         .frames = ocs_frame_count(debugger->machine),
                         .at.frame = ocs_frame_count(debugger->machine) - 1,
                         .has_pixel = true,
                         .x = wrong.x,
                         .y = wrong.y / 2};
    char *name = string_format("inspect-%08x.html", (unsigned)hash_text(result->path));
    char *path = path_join(pages->folder, name);
    StringBuilder told = {0};
    Error error;
    if (!page_write(pages->blank, debugger, &page, path, &told, &error)) {
        report("%s", error.text);
        free(name);
        name = NULL;
    }
    free(told.text);
    free(path);
    return name;
}

static bool run_suite(Suite *suite, const Arguments *arguments, Error *error)
{
    const TestSettings *settings = arguments->settings;
    RunSettings run = settings->run;
    run.defaults.machine = &arguments->machine;
    Pages pages = {.folder = settings->report};
    if (pages.folder && page_read_blank(&pages.blank, &(Error){0})) {
        run.write_page = write_page;
        run.page_context = &pages;
    }
    run.coverage = settings->lcov != NULL;
    ReportFile html = {0}, junit = {0}, lcov = {0};
    bool ok = open_report(&html, settings->report, "/index.html", error) &&
              open_report(&junit, settings->junit, "", error) &&
              open_report(&lcov, settings->lcov, "", error);
    if (ok)
        suite_run(suite, &run, settings->jobs,
                  is_stdout(junit.path) || is_stdout(lcov.path) ? stderr : stdout);
    ok = ok && (!signals_interrupted() || FAIL(error, "interrupted; every golden is whole")) &&
         write_report(&html, report_write_html, suite, error) &&
         write_report(&junit, report_write_junit, suite, error) &&
         write_report(&lcov, write_coverage, suite, error);
    if (ok && html.path)
        error_set(error, "the report is %s", html.path);
    close_report(&html);
    close_report(&junit);
    close_report(&lcov);
    bytes_free(&pages.blank);
    return ok;
}

static ExitStatus run_tests(const Arguments *arguments, Error *message)
{
    const TestSettings *settings = arguments->settings;
    if (settings->init)
        return write_first_test(arguments, message);
    Suite suite = {0};
    bool ok = check_arguments(arguments, message) &&
              suite_find(&suite, arguments->paths, settings->shard, message) &&
              run_suite(&suite, arguments, message) && suite_count(&suite, VERDICT_ERROR) == 0;
    bool failed = suite_count(&suite, VERDICT_FAILED) > 0;
    suite_free(&suite);
    if (!ok)
        return STATUS_BAD_INPUT;
    return failed ? STATUS_FOUND_SOMETHING : STATUS_SUCCESS;
}

#define FIELD(name) offsetof(TestSettings, name)

static const Option options[] = {
    {"update", NULL, option_parse_switch, FIELD(run.update),
     "write the goldens that are missing or differ"},
    {"init", "PROGRAM", option_parse_path, FIELD(init), "write a first test for a program"},
    {"report", "DIR", option_parse_path, FIELD(report), "write an HTML report, DIR/index.html"},
    {"junit", "FILE", option_parse_path, FIELD(junit), "write JUnit XML; - is standard output"},
    {"lcov", "FILE", option_parse_path, FIELD(lcov),
     "write the source lines that ran, for genhtml"},
    {"shard", "K/N", shard_parse, FIELD(shard), "run only every Nth test, from the Kth"},
    {"jobs", "N", option_parse_count, FIELD(jobs), "tests at a time (default: one for each core)"},
    {"programs", "DIR", option_parse_path, FIELD(run.defaults.program_folder),
     "look here first for the programs that tests name"},
    {"output", "DIR", option_parse_path, FIELD(run.output_folder),
     "put what failures leave here, not beside the goldens"},
    {"json", NULL, option_parse_switch, FIELD(run.json), "print each result as one line of JSON"},
    {"verbose", NULL, option_parse_switch, FIELD(run.verbose),
     "also print what passed, and the guest's log"},
    {0},
};

const Command test_command = {
    .name = "test",
    .usage = "PATH... [FLAG...]",
    .summary = "Hold programs against their golden frames, sound and budgets",
    .options = options,
    .settings_size = sizeof(TestSettings),
    .run = run_tests,
};
