// --annotate: the source, or else the disassembly, with what each line cost.
#include "debug/inspect/disassembler.h"
#include "debug/profile/summary.h"
#include "debug/profile/totals.h"
#include "front/profile_page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Code without source is shown if its routine has one part in this many of the busy time.
enum { LEAST_SHOWN_PART = 200, MOST_SHOWN_INSTRUCTIONS = 1000, FIGURES_WIDTH = 60 };

typedef struct {
    const Profiler *profiler;
    double frames;
    StringBuilder *text;
} Listing;

static void add_heading(const Listing *listing, const char *name, const char *remark)
{
    string_add(listing->text,
               "\n---- %s%s\n      runs  cycles    own    bus  blitw   idle  calls  blits\n", name,
               remark);
}

static void add_time(const Listing *listing, uint64_t clocks)
{
    string_add(listing->text, clocks ? " %6.2f" : "       ",
               raster_lines(clocks) / listing->frames);
}

// A loop that waits has no cycles of its own to speak of.
static void add_figures(const Listing *listing, const Total *total)
{
    const Cost *own = &total->own;
    uint64_t cycles = 2 * own->parts[PART_RUNNING];
    bool waits = own->parts[PART_IDLE] || own->parts[PART_BLITTER_WAIT];
    string_add(listing->text, "%10" PRIu64, total->count);
    if (waits || !total->count)
        string_add(listing->text, "%8s", "");
    else
        string_add(listing->text, " %7.*f", cycles % total->count ? 1 : 0,
                   (double)cycles / (double)total->count);
    add_time(listing, cost_busy(own));
    add_time(listing, cost_bus(own));
    add_time(listing, own->parts[PART_BLITTER_WAIT]);
    add_time(listing, own->parts[PART_IDLE]);
    add_time(listing, total->inclusive - cost_busy(own));
    add_time(listing, total->blits.clocks);
}

static void add_source(const Listing *listing, const Total *total, const Total *end)
{
    const SourceText *source = symbols_source_text(listing->profiler->tree.symbols, total->source);
    add_heading(listing, total->source, source ? "" : " (not found: give --source-map FROM=TO)");
    for (uint32_t line = 1; total < end || source_line(source, line); line++) {
        if (!source_line(source, line))
            line = MAX(line, total->line);
        if (total < end && total->line <= line)
            add_figures(listing, total++);
        else
            string_add(listing->text, "%*s", FIGURES_WIDTH, "");
        const char *code = source_line(source, line);
        string_add(listing->text, " %5u%s%s\n", (unsigned)line, code && *code ? "  " : "",
                   code ? code : "");
    }
}

static void add_sources(const Listing *listing)
{
    Totals lines = profile_totals(&listing->profiler->tree, BY_LINE);
    for (const Total *first = lines.items, *end; first < TABLE_END(&lines); first = end) {
        for (end = first; end < TABLE_END(&lines) && strcmp(end->source, first->source) == 0;)
            end++;
        add_source(listing, first, end);
    }
    free(lines.items);
}

static void add_instruction(const Listing *listing, const Total *total)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    ocs_read_memory(listing->profiler->tree.machine, total->address, bytes, sizeof bytes);
    add_figures(listing, total);
    string_add(listing->text, " %06X  %s\n", (unsigned)total->address,
               load_be16(bytes) == total->opcode ? disassemble_bytes(bytes, total->address).text
                                                 : "(since overwritten)");
}

static void add_routine(const Listing *listing, const Totals *code, const Routine *routine)
{
    size_t count = 0;
    for (const Total *total = code->items; total < TABLE_END(code); total++) {
        if (total->routine != routine || total->source || !total->is_code)
            continue;
        if (count == 0)
            add_heading(listing, routine_name(routine), "");
        if (count++ < MOST_SHOWN_INSTRUCTIONS)
            add_instruction(listing, total);
    }
    if (count > MOST_SHOWN_INSTRUCTIONS)
        string_add(listing->text, "and %" PRIu64 " more instructions, which --json has\n",
                   (uint64_t)count - MOST_SHOWN_INSTRUCTIONS);
}

static void add_unknown_code(const Listing *listing)
{
    const Profiler *profiler = listing->profiler;
    Totals code = profile_totals(&profiler->tree, BY_ADDRESS);
    Totals routines = profile_totals(&profiler->tree, BY_ROUTINE);
    for (const Total *total = routines.items; total < TABLE_END(&routines); total++)
        if (cost_busy(&total->own) * LEAST_SHOWN_PART >= cost_busy(&profiler->total.cpu))
            add_routine(listing, &code, total->routine);
    free(routines.items);
    free(code.items);
}

void profile_write_listing(const Profiler *profiler, StringBuilder *text)
{
    ProfileSummary summary = profile_summary(profiler);
    Listing listing = {profiler, summary.frames, text};
    string_add(text,
               "`cycles` are those of one run, without waits. The rest are raster lines a frame: "
               "the line's own,\nwith its waits for the bus and the blitter; its idling; what it "
               "calls; and the blits it starts.\n");
    add_sources(&listing);
    add_unknown_code(&listing);
    profile_summary_free(&summary);
}
