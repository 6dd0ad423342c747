#include "harness/result.h"

#include "util/text.h"

#include <stdlib.h>

Note *result_add(Result *result, NoteKind kind, const char *subject, const char *text)
{
    Note note = {.kind = kind};
    note.text = subject ? string_format("%s: %s", subject, text) : string_copy(text);
    text_make_printable(note.text);
    LIST_APPEND(&result->notes, note);
    return &result->notes.items[result->notes.count - 1];
}

bool result_has(const Result *result, NoteKind kind)
{
    for (size_t i = 0; i < result->notes.count; i++)
        if (result->notes.items[i].kind == kind)
            return true;
    return false;
}

void result_free(Result *result)
{
    for (size_t i = 0; i < result->notes.count; i++) {
        Note *note = &result->notes.items[i];
        free(note->text);
        free(note->expected);
        free(note->actual);
        free(note->difference);
        free(note->page);
    }
    free(result->notes.items);
    free(result->path);
    free(result->expected_failure);
    free(result->log);
    string_list_free(&result->unused_goldens);
    coverage_free(&result->coverage);
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[VERDICTS] = {"error", "failed", "failed as expected", "passed",
                                                "not run"};
    return names[verdict];
}
