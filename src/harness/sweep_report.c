#include "harness/sweep_report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED_RANGES = 20 };

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

const char *ending_name(Ending ending)
{
    static const char *const names[] = {"",       "returned", "cut short", "crash",
                                        "failed", "hang",     "different"};
    return names[ending];
}

// ---- Groups

static bool belongs(const Group *group, const Outcome *outcome, const Finding *finding)
{
    if (finding)
        return group->finding && finding_is_repeated_by(group->finding, &finding->first);
    return !group->finding && strcmp(group->outcome->why.text, outcome->why.text) == 0;
}

static void add_to_group(SweepReport *report, const Outcome *outcome, const Finding *finding,
                         const char *debug_command)
{
    size_t i = 0;
    while (i < report->count && !belongs(&report->items[i], outcome, finding))
        i++;
    if (i == report->count) {
        Group group = {outcome, finding,
                       .replay = string_format(outcome->seed ? "%s --seed %" PRIu32 : "%s",
                                               debug_command, outcome->seed)};
        LIST_APPEND(report, group);
    }
    LIST_APPEND(&report->items[i], outcome->seed);
}

SweepReport sweep_report(const Sweep *sweep, const char *debug_command)
{
    SweepReport report = {.sweep = sweep};
    for (size_t n = 0; n < sweep->count; n++) {
        const Outcome *outcome = &sweep->items[n];
        for (size_t i = 0; i < outcome->findings.count; i++)
            add_to_group(&report, outcome, &outcome->findings.items[i], debug_command);
        if (outcome->ending)
            add_to_group(&report, outcome, NULL, debug_command);
    }
    return report;
}

void sweep_report_free(SweepReport *report)
{
    for (size_t i = 0; i < report->count; i++) {
        free(report->items[i].items);
        free(report->items[i].replay);
    }
    free(report->items);
}

// ---- Printing

static void print_ending(const Outcome *outcome, FILE *stream)
{
    fprintf(stream, "%s: frame %" PRId64 ": %s\n", ending_name(outcome->ending),
            outcome->frames - 1, outcome->why.text);
}

static void print_totals(const Sweep *sweep, FILE *stream)
{
    if (sweep->suppressed)
        fprintf(stream, " (%" PRId64 " suppressed)", sweep->suppressed);
    fprintf(stream, ", %.2f s\n", sweep->seconds);
}

void sweep_print_one(const SweepReport *report, FILE *stream)
{
    const Outcome *outcome = report->sweep->items;
    size_t count = outcome->findings.count;
    findings_print(&outcome->findings, stream);
    if (outcome->ending == ENDING_RETURNED)
        fprintf(stream, "%s\n", outcome->why.text);
    else if (outcome->ending)
        print_ending(outcome, stream);
    if (outcome_is_faulty(outcome))
        fprintf(stream, "replay: %s\n", report->items->replay);
    fprintf(stream, "%zu finding%s in %" PRId64 " frame%s", count, plural((int64_t)count),
            outcome->frames, plural(outcome->frames));
    print_totals(report->sweep, stream);
}

static void print_seeds(const Group *group, FILE *stream)
{
    const uint32_t *seed = group->items, *end = seed + group->count;
    for (int ranges = 0; seed < end && ranges < MOST_LISTED_RANGES; ranges++, seed++) {
        const uint32_t *first = seed;
        while (seed + 1 < end && seed[1] == seed[0] + 1)
            seed++;
        fprintf(stream, seed > first ? "%s %u-%u" : "%s %u", ranges ? "," : "", *first, *seed);
    }
    fputs(seed < end ? ", ...\n" : "\n", stream);
}

static void print_group(const Group *group, FILE *stream)
{
    if (group->finding) {
        char *text = finding_describe(group->finding, true);
        fprintf(stream, "%s\n", text);
        free(text);
    } else {
        print_ending(group->outcome, stream);
    }
    fprintf(stream, "    %zu seed%s:", group->count, plural((int64_t)group->count));
    print_seeds(group, stream);
    fprintf(stream, "    replay: %s\n", group->replay);
}

void sweep_print_groups(const SweepReport *report, FILE *stream)
{
    const Sweep *sweep = report->sweep;
    for (const Group *group = report->items; group < report->items + report->count; group++)
        if (group->finding || group->outcome->ending != ENDING_RETURNED)
            print_group(group, stream);
    if (sweep->standard.ending == ENDING_RETURNED)
        fprintf(stream, "on the standard machine, in frame %" PRId64 ", %s\n",
                sweep->standard.frames - 1, sweep->standard.why.text);
    fprintf(stream, "%" PRId64 " of %" PRId64 " seed%s clean", sweep_clean_seeds(sweep),
            sweep->seeds_run, plural(sweep->seeds_run));
    print_totals(sweep, stream);
}
