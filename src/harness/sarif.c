// A check's results as SARIF 2.1.0, which GitHub shows on the lines of a pull request.
#include "debug/inspect/json.h"
#include "formats/json_line.h"
#include "harness/sweep_report.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Relative to the current folder if it lies there, as paths in a repository must be.
static json_t *uri_of(const char *path)
{
    char *here = path_real("."), *real = path_exists(path) ? path_real(path) : NULL;
    const char *below = here && real ? path_below(here, real) : NULL;
    const char *name = below ? below : real ? real : path;
    StringBuilder uri = {0};
    string_add(&uri, "%s", !path_is_absolute(name) ? "" : name[0] == '/' ? "file://" : "file:///");
    for (; *name; name++) {
        bool is_plain = (uint8_t)*name < 0x80 && (isalnum(*name) || strchr("/-._~", *name));
        string_add(&uri, is_plain ? "%c" : "%%%02X", (uint8_t)*name);
    }
    json_t *value = json_string(uri.text);
    free(uri.text);
    free(real);
    free(here);
    return value;
}

// Every result needs a file, so the program stands in for a source that is not known.
static json_t *location_of(const FindingPlace *place, const char *program)
{
    bool has_line = place && place->source && place->line;
    json_t *location = json_pack("{s{s{so} s{sI}}}", "physicalLocation", "artifactLocation", "uri",
                                 uri_of(has_line ? place->source : program), "region", "startLine",
                                 (json_int_t)(has_line ? place->line : 1));
    if (place)
        json_object_set_new(location, "message",
                            json_pack("{so}", "text", json_of_text(place->text.text)));
    return location;
}

static json_t *stacks_of(const Finding *finding, const char *program)
{
    json_t *frames = json_pack("[{so}]", "location", location_of(&finding->where, program));
    for (unsigned i = 0; i < finding->first.trace.count; i++)
        json_array_append_new(
            frames, json_pack("{so}", "location", location_of(&finding->callers[i], program)));
    return json_pack("[{so}]", "frames", frames);
}

static json_t *result_of(const Group *group, const char *program)
{
    const Finding *finding = group->finding;
    const Outcome *outcome = group->outcome;
    char *story = finding ? finding_describe(finding, false)
                          : string_format("In frame %" PRId64 ", %s.", outcome->frames - 1,
                                          outcome->why.text);
    char *text = string_format("%s\nReplay: %s", story, group->replay);
    json_t *result = json_pack(
        "{ss ss s{so} s[o]}", "ruleId",
        finding ? hazard_name(finding->first.kind) : ending_name(outcome->ending), "level",
        finding || outcome->ending >= ENDING_CRASH ? "error" : "warning", "message", "text",
        json_of_text(text), "locations", location_of(finding ? &finding->where : NULL, program));
    if (finding)
        json_object_set_new(result, "stacks", stacks_of(finding, program));
    free(text);
    free(story);
    return result;
}

static json_t *rule_of(const char *name, const char *description, const char *help)
{
    return json_pack("{ss s{ss} s{ss} s{ss}}", "id", name, "shortDescription", "text", name,
                     "fullDescription", "text", description, "help", "text", help);
}

void sweep_print_sarif(const SweepReport *report, const char *program, FILE *stream)
{
    json_t *rules = json_array(), *results = json_array();
    for (HazardKind kind = 0; kind < HAZARD_KINDS; kind++)
        json_array_append_new(
            rules, rule_of(hazard_name(kind), hazard_consequence(kind), hazard_remedy(kind)));
    for (Ending ending = ENDING_CUT_SHORT; ending <= ENDING_DIFFERENT; ending++)
        json_array_append_new(rules,
                              rule_of(ending_name(ending), "The run does not go on as it should.",
                                      "Replay it in the debugger."));
    for (const Group *group = report->items; group < report->items + report->count; group++)
        if (group->finding || group->outcome->ending != ENDING_RETURNED)
            json_array_append_new(results, result_of(group, program));
    json_line_write(json_pack("{ss ss s[{s{s{ss ss so}} so}]}", "$schema",
                              "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                              "runs", "tool", "driver", "name", "ocsemu", "version", OCS_VERSION,
                              "rules", rules, "results", results),
                    stream);
}
