// What --json prints for `test` and `check`. docs/testing.md and docs/checking.md list the members.
#include "debug/inspect/json.h"
#include "formats/json_line.h"
#include "harness/reports.h"
#include "harness/sweep_report.h"

static json_t *paths_json(const StringList *paths)
{
    json_t *array = json_array();
    for (size_t i = 0; i < paths->count; i++)
        json_array_append_new(array, json_of_text(paths->items[i]));
    return array;
}

// ---- Tests

static json_t *note_json(const Note *note)
{
    static const char *const kinds[] = {"pass", "remark", "update", "failure", "error"};
    return json_pack("{ss so so so so}", "kind", kinds[note->kind], "text",
                     json_of_text(note->text), "expected", json_of_text(note->expected), "actual",
                     json_of_text(note->actual), "difference", json_of_text(note->difference));
}

void result_print_json(FILE *stream, const Result *result)
{
    json_t *notes = json_array();
    for (size_t i = 0; i < result->notes.count; i++)
        json_array_append_new(notes, note_json(&result->notes.items[i]));
    json_line_write(json_pack("{ss so ss sI sf ss? so so ss?}", "type", "test", "path",
                              json_of_text(result->path), "verdict", verdict_name(result->verdict),
                              "frames", (json_int_t)result->frames, "seconds", result->seconds,
                              "expected_failure", result->expected_failure, "notes", notes,
                              "unused_goldens", paths_json(&result->unused_goldens), "log",
                              result->log),
                    stream);
}

void suite_print_json(FILE *stream, const Suite *suite)
{
    static const char *const names[VERDICTS] = {"errors", "failed", "failed_as_expected", "passed",
                                                "not_run"};
    json_t *summary = json_pack("{ss sf so}", "type", "summary", "seconds", suite->seconds,
                                "unused_goldens", paths_json(&suite->orphans));
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
        json_object_set_new(summary, names[verdict],
                            json_integer((json_int_t)suite_count(suite, verdict)));
    json_line_write(summary, stream);
}

// ---- Checks

static SERIALISER(place_json, FindingPlace, {"text", json_of_text(view->text.text)}, KEY(source),
                  KEY(line))

    static json_t *finding_json(const Finding *finding)
{
    const Hazard *first = &finding->first;
    return json_of_members((const JsonMember[]){
        {"type", json_string("finding")},
        {"name", json_string(hazard_name(first->kind))},
        {"count", json_integer(finding->count)},
        {"pc", json_integer(first->culprit.pc)},
        {"copper", json_of_bool(first->culprit.is_copper)},
        {"where", place_json(&finding->where)},
        {"callers",
         json_of_array(finding->callers, first->trace.count, sizeof *finding->callers, place_json)},
        {"beam", beam_json(&first->beam)},
        {"text", json_of_text(finding->what.text)},
        {"consequence", json_string(hazard_consequence(first->kind))},
        {"remedy", json_string(hazard_remedy(first->kind))},
        {0},
    });
}

static json_t *ending_json(const Outcome *outcome)
{
    return json_pack("{ss ss sI so}", "type", "ending", "name", ending_name(outcome->ending),
                     "frame", (json_int_t)outcome->frames - 1, "text",
                     json_of_text(outcome->why.text));
}

void sweep_print_json(const SweepReport *report, FILE *stream)
{
    const Sweep *sweep = report->sweep;
    for (const Group *group = report->items; group < report->items + report->count; group++) {
        json_t *object =
            group->finding ? finding_json(group->finding) : ending_json(group->outcome);
        json_t *seeds = json_array();
        for (size_t i = 0; i < group->count; i++)
            json_array_append_new(seeds, json_integer(group->items[i]));
        json_object_set_new(object, "seeds", seeds);
        json_object_set_new(object, "replay", json_of_text(group->replay));
        json_line_write(object, stream);
    }
    json_line_write(json_pack("{ss sI sI sI sf}", "type", "summary", "seeds",
                              (json_int_t)sweep->seeds_run, "clean",
                              (json_int_t)sweep_clean_seeds(sweep), "suppressed",
                              (json_int_t)sweep->suppressed, "seconds", sweep->seconds),
                    stream);
}
