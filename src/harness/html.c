// The report's markup. report.js adds the slider and the zoom to each comparison.
#include "core/base/base.h"
#include "harness/reports.h"

#include <inttypes.h>
#include <stdlib.h>

extern const uint8_t report_style[], report_script[];
extern const size_t report_style_size, report_script_size;

static void write_base64(FILE *stream, Bytes bytes)
{
    StringBuilder digits = {0};
    string_add_base64(&digits, bytes);
    fputs(digits.text ? digits.text : "", stream);
    free(digits.text);
}

static void write_figure(FILE *stream, const Note *note, const char *role, const char *path)
{
    Bytes file;
    if (!path || !file_read(path, &file, &(Error){0}))
        return;
    markup(stream, "<figure class=\"%s\"><figcaption>%s <small>%s</small></figcaption>", role, role,
           path);
    if (note->is_sound)
        fputs("<audio controls src=\"data:audio/wav;base64,", stream);
    else
        markup(stream, "<img alt=\"%s\" src=\"data:image/png;base64,", role);
    write_base64(stream, file);
    fputs(note->is_sound ? "\"></audio></figure>\n" : "\"></figure>\n", stream);
    bytes_free(&file);
}

static void write_note(FILE *stream, const Note *note)
{
    static const char *const classes[] = {"pass", "update", "update", "failure", "failure"};
    markup(stream, "<div class=\"note %s\"><p>%s</p>\n", classes[note->kind], note->text);
    if (note->page)
        markup(stream, "<p><a href=\"%s\">Open this frame in the inspector</a></p>\n", note->page);
    fputs("<div class=\"figures\">\n", stream);
    write_figure(stream, note, note->kind == NOTE_FAILURE ? "expected" : "golden", note->expected);
    write_figure(stream, note, "actual", note->actual);
    write_figure(stream, note, "difference", note->difference);
    fputs("</div></div>\n", stream);
}

static void write_unused(FILE *stream, const StringList *goldens)
{
    for (size_t i = 0; i < goldens->count; i++)
        markup(stream, "<p class=\"unused\">Unused golden: %s</p>\n", goldens->items[i]);
}

static void write_result(FILE *stream, const Result *result)
{
    bool bad = result->verdict <= VERDICT_FAILED;
    fputs(bad ? "<details class=\"bad\" open>" : "<details class=\"good\">", stream);
    markup(stream, "<summary><b>%s</b> %s", verdict_name(result->verdict), result->path);
    fprintf(stream, " <small>%" PRId64 " frames, %.2f s</small></summary>\n", result->frames,
            result->seconds);
    if (result->expected_failure)
        markup(stream, "<p>Expected to fail: %s</p>\n", result->expected_failure);
    for (int kind = NOTE_ERROR; kind >= NOTE_PASS; kind--)
        for (size_t i = 0; i < result->notes.count; i++)
            if (result->notes.items[i].kind == (NoteKind)kind)
                write_note(stream, &result->notes.items[i]);
    if (result->log && result->log[0])
        markup(stream, "<h2>The end of the log</h2>\n<pre>%s</pre>\n", result->log);
    fputs("</details>\n", stream);
}

void report_write_html(FILE *stream, const Suite *suite)
{
    char *summary = suite_summary(suite);
    markup(stream,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width\">\n"
           "<title>ocsemu test: %s</title>\n<style>\n",
           summary);
    fwrite(report_style, 1, report_style_size, stream);
    markup(stream, "</style>\n<h1>ocsemu test: %s</h1>\n", summary);
    for (int verdict = 0; verdict < VERDICTS; verdict++)
        for (size_t i = 0; i < suite->count; i++)
            if (suite->items[i].verdict == (Verdict)verdict)
                write_result(stream, &suite->items[i]);
    for (size_t i = 0; i < suite->count; i++)
        write_unused(stream, &suite->items[i].unused_goldens);
    write_unused(stream, &suite->orphans);
    fputs("<script>\n", stream);
    fwrite(report_script, 1, report_script_size, stream);
    fputs("</script>\n</html>\n", stream);
    free(summary);
}
