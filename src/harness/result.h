// What a test came to, for the terminal, the HTML report and JUnit alike.
#ifndef OCS_HARNESS_RESULT_H
#define OCS_HARNESS_RESULT_H

#include "debug/profile/coverage.h"
#include "util/memory.h"

// In the order of a report.
typedef enum {
    VERDICT_ERROR, // the test could not be run
    VERDICT_FAILED,
    VERDICT_FAILED_AS_EXPECTED,
    VERDICT_PASSED,
    VERDICT_NOT_RUN,
    VERDICTS,
} Verdict;

typedef enum { NOTE_PASS, NOTE_REMARK, NOTE_UPDATE, NOTE_FAILURE, NOTE_ERROR } NoteKind;

// One thing that was found. Its strings are printable, and each path may be NULL.
typedef struct {
    NoteKind kind;
    char *text;
    bool is_sound;
    char *expected, *actual, *difference; // paths
    char *page;                           // the inspector's, by its name in the report's folder
} Note;

typedef struct {
    Note *items;
    size_t count;
} NoteList;

// The first that differs from its golden.
typedef struct {
    bool found;
    int64_t frame; // that drew it
    int x, y;      // in the golden
    size_t note;
} WrongPixel;

// All zero but for the path, a test has no notes yet.
typedef struct {
    char *path;
    Verdict verdict;
    char *expected_failure; // the reason, or NULL
    bool is_untested;       // something could not be compared, which is never as expected
    NoteList notes;
    WrongPixel wrong_pixel;
    char *log; // the end of what the guest logged, in UTF-8, or NULL
    StringList unused_goldens;
    Coverage coverage; // if that was asked for
    int64_t frames;
    double seconds;
} Result;

// The note holds until the next is added. `subject` is a part's heading, or NULL.
Note *result_add(Result *result, NoteKind kind, const char *subject, const char *text);
bool result_has(const Result *result, NoteKind kind);
void result_free(Result *result);

const char *verdict_name(Verdict verdict);

#endif
