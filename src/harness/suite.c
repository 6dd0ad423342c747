#include "harness/suite.h"

#include "core/base/base.h"
#include "harness/goldens.h"
#include "harness/reports.h"
#include "os/progress.h"
#include "os/signals.h"
#include "os/thread.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// ---- Finding

typedef struct {
    StringList tests, *orphans;
    FileInfo *items; // the folders that have been searched, since links may lead back to them
    size_t count;
} Search;

static bool is_new_folder(Search *search, FileInfo folder)
{
    for (size_t i = 0; i < search->count; i++)
        if (file_info_is_same(search->items[i], folder))
            return false;
    LIST_APPEND(search, folder);
    return true;
}

// As another job's temporary file may have, since the folder was listed.
static bool file_has_gone(const char *path)
{
    char *folder = path_folder(path), *itself = string_format("%s/.", folder);
    bool gone = !path_is_link(path) && path_exists(itself);
    free(itself);
    free(folder);
    return gone;
}

static bool search_folder(Search *search, const char *folder, Error *error);

// What cannot be looked at, such as a broken link, may be a folder of tests.
static bool search_entry(Search *search, const char *path, bool is_beside_tests, Error *error)
{
    FileInfo info = file_info(path);
    if (info.kind == ENTRY_MISSING && !is_test_name(path) && !file_has_gone(path))
        return FAIL(error, "%s: %s, so any tests in it cannot be run", path,
                    failure_text(info.failure).text);
    size_t before = search->tests.count;
    if (info.kind != ENTRY_FOLDER || !is_new_folder(search, info))
        return true;
    if (!search_folder(search, path, error))
        return false;
    if (is_beside_tests && search->tests.count == before && !goldens_have_test(path))
        goldens_list_orphans(path, search->orphans);
    return true;
}

// Links come last, so that a folder goes by its own name.
static bool search_folder(Search *search, const char *folder, Error *error)
{
    StringList paths = {0};
    bool ok = folder_paths(folder, &paths, error);
    size_t before = search->tests.count;
    for (size_t i = 0; i < paths.count; i++)
        if (is_test_name(paths.items[i]) && !path_is_folder(paths.items[i]))
            string_list_add(&search->tests, string_copy(paths.items[i]));
    bool has_tests = search->tests.count > before;
    for (int links = false; links <= true; links++)
        for (size_t i = 0; ok && i < paths.count; i++)
            if (path_is_link(paths.items[i]) == links)
                ok = search_entry(search, paths.items[i], has_tests, error);
    string_list_free(&paths);
    return ok;
}

static bool search_path(Search *search, const char *path, Error *error)
{
    size_t before = search->tests.count;
    if (!path_check_readable(path, error))
        return false;
    if (!path_is_folder(path) && !is_test_name(path))
        return FAIL(error, "%s: a test's name ends in .test; --init writes one for a program",
                    path);
    search->count = 0;
    if (!path_is_folder(path))
        string_list_add(&search->tests, string_copy(path));
    else if (is_new_folder(search, file_info(path)) && !search_folder(search, path, error))
        return false;
    return search->tests.count > before || FAIL(error, "%s: the folder holds no .test file", path);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool suite_find(Suite *suite, PathList paths, Shard shard, Error *error)
{
    *suite = (Suite){0};
    Search search = {.orphans = &suite->orphans};
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = search_path(&search, paths.items[i], error);
    free(search.items);
    StringList tests = search.tests;
    if (tests.count > 0)
        qsort(tests.items, tests.count, sizeof *tests.items, by_text);
    int64_t index = 0;
    for (size_t i = 0; ok && i < tests.count; i++) {
        if (i > 0 && strcmp(tests.items[i], tests.items[i - 1]) == 0)
            continue;
        if (shard_holds(shard, index++)) {
            Result result = {.path = string_copy(tests.items[i]), .verdict = VERDICT_NOT_RUN};
            LIST_APPEND(suite, result);
        }
    }
    string_list_free(&tests);
    return ok;
}

// ---- Printing

static void print_path(FILE *stream, const char *before, const char *path, const char *after)
{
    if (!path)
        return;
    char *printable = string_copy(path);
    text_make_printable(printable);
    fprintf(stream, "%s%s%s", before, printable, after);
    free(printable);
}

static void print_note(FILE *stream, const Note *note)
{
    if (note->kind == NOTE_ERROR)
        report("%s", note->text);
    else if (note->kind != NOTE_PASS)
        fprintf(stream, "      %s\n", note->text);
    if (note->kind == NOTE_FAILURE) {
        print_path(stream, "        expected    ", note->expected, "\n");
        print_path(stream, "        actual      ", note->actual, "\n");
        print_path(stream, "        difference  ", note->difference, "\n");
    }
}

static void print_result(FILE *stream, const Result *result, bool verbose)
{
    static const char *const labels[] = {"ERROR ", "FAIL  ", "xfail ", "ok    "};
    if (result->verdict == VERDICT_NOT_RUN)
        return;
    print_path(stream, labels[result->verdict], result->path, "");
    fprintf(stream, " (%" PRId64 " frames, %.2f s)\n", result->frames, result->seconds);
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (verbose && note->kind == NOTE_PASS)
            fprintf(stream, "      %s\n", note->text);
        else if (verbose || result->verdict != VERDICT_FAILED_AS_EXPECTED)
            print_note(stream, note);
    }
    const char *log = result->log;
    if (verbose && log && log[0])
        fprintf(stream, "%s%s", log, log[strlen(log) - 1] == '\n' ? "" : "\n");
}

static void print_unused(FILE *stream, const StringList *goldens)
{
    for (size_t i = 0; i < goldens->count; i++)
        print_path(stream, "unused golden: ", goldens->items[i], "\n");
}

size_t suite_count(const Suite *suite, Verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < suite->count; i++)
        count += suite->items[i].verdict == verdict;
    return count;
}

char *suite_summary(const Suite *suite)
{
    Error line = {0};
    for (int verdict = 0; verdict < VERDICTS; verdict++) {
        size_t count = suite_count(suite, verdict);
        if (count > 0)
            error_set(&line, "%s%s%zu %s%s", line.text, line.text[0] ? ", " : "", count,
                      verdict_name(verdict), verdict == VERDICT_ERROR && count > 1 ? "s" : "");
    }
    return string_copy(line.text[0] ? line.text : "no tests");
}

static void print_summary(FILE *stream, const Suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        print_unused(stream, &suite->items[i].unused_goldens);
    print_unused(stream, &suite->orphans);
    char *summary = suite_summary(suite);
    fprintf(stream, "%s in %.2f s\n", summary, suite->seconds);
    free(summary);
}

// ---- Running

typedef struct {
    Suite *suite;
    const RunSettings *settings;
    FILE *stream;
    atomic_size_t next;

    Lock *lock; // over the rest
    bool *finished;
    size_t finished_count, printed;
    Progress progress;
} Pool;

static void finish(Pool *pool, size_t index)
{
    lock_take(pool->lock);
    pool->finished[index] = true;
    for (; pool->printed < pool->suite->count && pool->finished[pool->printed]; pool->printed++) {
        progress_clear(&pool->progress);
        const Result *result = &pool->suite->items[pool->printed];
        if (pool->settings->json)
            result_print_json(pool->stream, result);
        else
            print_result(pool->stream, result, pool->settings->verbose);
    }
    progress_update(&pool->progress, (int64_t)++pool->finished_count);
    lock_release(pool->lock);
}

static void *work(void *context)
{
    Pool *pool = context;
    for (size_t index; (index = pool->next++) < pool->suite->count;) {
        if (!signals_interrupted())
            run_test(&pool->suite->items[index], pool->settings);
        finish(pool, index);
    }
    return NULL;
}

void suite_run(Suite *suite, const RunSettings *settings, int64_t jobs, FILE *stream)
{
    Pool pool = {.suite = suite,
                 .settings = settings,
                 .stream = stream,
                 .lock = lock_create(),
                 .finished = memory_allocate(suite->count * sizeof(bool)),
                 .progress = progress_start("tests", (int64_t)suite->count)};
    jobs_run(jobs, suite->count, work, &pool);
    progress_clear(&pool.progress);
    suite->seconds = seconds_now() - pool.progress.start;
    (settings->json ? suite_print_json : print_summary)(stream, suite);
    free(pool.finished);
    lock_free(pool.lock);
}

void suite_free(Suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        result_free(&suite->items[i]);
    free(suite->items);
    string_list_free(&suite->orphans);
}
