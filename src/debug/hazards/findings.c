#include "debug/hazards/findings.h"

#include <inttypes.h>
#include <stdlib.h>

bool finding_is_repeated_by(const Finding *finding, const Hazard *hazard)
{
    return finding->first.kind == hazard->kind && finding->first.place == hazard->place;
}

// It is described anew if it names more registers.
static Error *count_repeat(Finding *finding, Hazard *hazard)
{
    finding->count++;
    if (!(hazard->registers & ~finding->first.registers))
        return NULL;
    hazard->registers = finding->first.registers |= hazard->registers;
    finding->what.text[0] = '\0';
    return &finding->what;
}

static FindingPlace place_of(const Symbols *symbols, uint32_t address)
{
    Location location = symbols_locate(symbols, address);
    const SourceText *text = symbols_source_text(symbols, location.source);
    const char *source = text ? text->path : location.source;
    return (FindingPlace){symbols_describe(symbols, address), source ? string_copy(source) : NULL,
                          location.line};
}

Error *findings_add(void *context, Hazard *hazard)
{
    Findings *findings = context;
    if (suppressions_cover(findings->suppressions, hazard, findings->symbols)) {
        findings->suppressed++;
        return NULL;
    }
    size_t places = 0;
    for (size_t i = 0; i < findings->count; i++) {
        if (finding_is_repeated_by(&findings->items[i], hazard))
            return count_repeat(&findings->items[i], hazard);
        places += findings->items[i].first.kind == hazard->kind;
    }
    if (places == MOST_PLACES_OF_A_KIND) {
        findings->elsewhere[hazard->kind]++;
        return NULL;
    }
    Finding finding = {*hazard, 1, .where = place_of(findings->symbols, hazard->culprit.pc)};
    finding.where.text = culprit_describe(hazard->culprit, findings->symbols);
    for (unsigned i = 0; i < hazard->trace.count; i++)
        finding.callers[i] = place_of(findings->symbols, hazard->trace.calls[i]);
    LIST_APPEND(findings, finding);
    return &findings->items[findings->count - 1].what;
}

void findings_free(Findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        free(findings->items[i].where.source);
        for (unsigned n = 0; n < MOST_CALLERS; n++)
            free(findings->items[i].callers[n].source);
    }
    free(findings->items);
    *findings = (Findings){0};
}

char *finding_describe(const Finding *finding, bool in_lines)
{
    const Hazard *first = &finding->first;
    Error times = {"once"};
    if (finding->count > 1)
        error_set(&times, "%" PRId64 " times, first", finding->count);
    const char *gap = in_lines ? "\n    " : " ";
    StringBuilder text = {0};
    string_add(&text, "%s: %s, %s in frame %" PRId64 " at line %d, clock %d%s%s%s%s%s%s%s",
               hazard_name(first->kind), finding->where.text.text, times.text, first->beam.frame,
               first->beam.vpos, first->beam.hpos, in_lines ? "" : ".", gap, finding->what.text,
               gap, hazard_consequence(first->kind), gap, hazard_remedy(first->kind));
    for (unsigned i = 0; i < first->trace.count; i++)
        string_add(&text, "%scalled from %s", in_lines || !i ? gap : ", ",
                   finding->callers[i].text.text);
    return text.text;
}

void findings_print(const Findings *findings, FILE *stream)
{
    for (size_t i = 0; i < findings->count; i++) {
        char *text = finding_describe(&findings->items[i], true);
        fprintf(stream, "%s\n", text);
        free(text);
    }
    for (HazardKind kind = 0; kind < HAZARD_KINDS; kind++)
        if (findings->elsewhere[kind])
            fprintf(stream, "%s: %" PRId64 " more in other places\n", hazard_name(kind),
                    findings->elsewhere[kind]);
}
