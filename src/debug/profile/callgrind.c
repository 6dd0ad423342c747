// The format of Valgrind's manual, for callgrind_annotate and KCachegrind. Times are CPU cycles.
#include "core/machine/memory.h"
#include "debug/profile/exports.h"
#include "util/path.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BUSY, RUNNING, BUS_WAIT, BLITTER_WAIT, IDLE, BLITS, INSTRUCTIONS, EVENT_COUNT };

typedef struct {
    uint64_t of[EVENT_COUNT];
} Events;

typedef struct {
    const CallTree *tree;
    StringBuilder *text;
    uint32_t routine; // and source, that were last named
    const char *source;
} CallgrindFile;

static Events events_of(const CallTree *tree, const Site *site)
{
    const uint64_t *parts = site->cost.parts;
    uint64_t blits = site->blits ? tree->blits.items[site->blits - 1].clocks : 0;
    return (Events){{2 * cost_busy(&site->cost), 2 * parts[PART_RUNNING], 2 * cost_bus(&site->cost),
                     2 * parts[PART_BLITTER_WAIT], 2 * parts[PART_IDLE], 2 * blits, site->count}};
}

static void add_events(Events *sum, Events events)
{
    for (int i = 0; i < EVENT_COUNT; i++)
        sum->of[i] += events.of[i];
}

static void write_events(StringBuilder *text, Events events)
{
    for (int i = 0; i < EVENT_COUNT; i++)
        string_add(text, " %" PRIu64, events.of[i]);
    string_add(text, "\n");
}

static void write_field(StringBuilder *text, const char *key, const char *value)
{
    size_t start = text->length;
    string_add(text, "%s%s", key, value);
    text_make_printable(text->text + start);
    string_add(text, "\n");
}

// Readers tell routines apart by file and name, and the parts of a trackmo may have namesakes.
static void write_file(const CallgrindFile *file, const char *key, const char *source,
                       const Routine *routine)
{
    if (source) {
        write_field(file->text, key, source_path(file->tree->symbols, source));
        return;
    }
    string_add(file->text, "%s???", key);
    write_field(file->text, routine->file ? " in " : "",
                routine->file ? path_name(routine->file) : "");
}

static void move_to(CallgrindFile *file, const Site *site)
{
    const Routine *routine = &file->tree->routines.items[site->routine];
    if (file->routine != site->routine) {
        write_file(file, "fl=", routine->source, routine);
        write_field(file->text, "fn=", routine_name(routine));
        file->routine = site->routine;
        file->source = routine->source;
    }
    if (file->source != site->source)
        write_file(file, site->source == routine->source ? "fe=" : "fi=", site->source, routine);
    file->source = site->source;
}

static void write_cost(const CallgrindFile *file, const Site *site, Events events)
{
    string_add(file->text, "0x%" PRIx32 " %" PRIu32, site->pc & ADDRESS_MASK, site->line);
    write_events(file->text, events);
}

static void write_call(CallgrindFile *file, const CallNode *node, Events inclusive)
{
    const Site *caller = &file->tree->sites.items[node->caller];
    const Routine *routine = &file->tree->routines.items[node->routine];
    move_to(file, caller);
    write_file(file, "cfi=", routine->source, routine);
    write_field(file->text, "cfn=", routine_name(routine));
    // Readers take no calls to mean a line of cost, and a call may be older than the profile.
    string_add(file->text, "calls=%" PRIu64 " 0x%" PRIx32 " %" PRIu32 "\n", MAX(node->calls, 1),
               node->entry, routine->line);
    write_cost(file, caller, inclusive);
}

void export_callgrind(const Profiler *profiler, const char *program, StringBuilder *text)
{
    const CallTree *tree = &profiler->tree;
    CallgrindFile file = {tree, text, UINT32_MAX, NULL};
    Events total = {0}, *inclusive = memory_allocate(tree->nodes.count * sizeof *inclusive);
    for (const Site *site = tree->sites.items; site < TABLE_END(&tree->sites); site++) {
        add_events(&total, events_of(tree, site));
        add_events(&inclusive[site->node], events_of(tree, site));
    }
    string_add(text, "# callgrind format\nversion: 1\ncreator: ocsemu " OCS_VERSION "\n");
    write_field(text, "cmd: ", program);
    string_add(text, "positions: instr line\n"
                     "events: Busy Running BusWait BlitterWait Idle Blits Instructions\nsummary:");
    write_events(text, total);
    for (const Site *site = tree->sites.items; site < TABLE_END(&tree->sites); site++) {
        if (!cost_total(&site->cost) && !site->blits)
            continue;
        move_to(&file, site);
        write_cost(&file, site, events_of(tree, site));
    }
    // A node comes after its caller's.
    for (size_t i = tree->nodes.count; i-- > ROOT_COUNT;) {
        const CallNode *node = &tree->nodes.items[i];
        add_events(&inclusive[tree->sites.items[node->caller].node], inclusive[i]);
        if (!node->same_as)
            write_call(&file, node, inclusive[i]);
    }
    free(inclusive);
}
