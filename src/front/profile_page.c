#include "front/profile_page.h"

#include "debug/profile/summary.h"
#include "debug/profile/totals.h"
#include "util/path.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_STRETCHES = 30,
    MOST_LATE_STORIES = 8,
    MOST_LATE_FRAMES = 60,
    MOST_ROWS = 10,
    MOST_BLIT_ROWS = 5,
    PAGE_WIDTH = 100,
};

typedef struct {
    const Profiler *profiler;
    ProfileSummary summary;
    StringBuilder *text;
} Page;

typedef struct {
    char text[96];
} Words;

#define SAY(page, ...) string_add((page)->text, __VA_ARGS__)

static double lines_a_frame(const Page *page, uint64_t clocks)
{
    return raster_lines(clocks) / page->summary.frames;
}

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static Words frame_range(int64_t first, int64_t last)
{
    Words words;
    snprintf(words.text, sizeof words.text, first < last ? "%" PRId64 "-%" PRId64 : "%" PRId64,
             first, last);
    return words;
}

static const char *limit_name(const Load *load)
{
    return blitter_is_limit(load) ? "blitter" : "CPU";
}

// ---- Raster time

static double room_of(const Page *page, const TimedPicture *picture)
{
    return raster_lines((uint64_t)page->profiler->frame_clocks * picture_room(picture));
}

static void say_growths(const Page *page, const PictureStory *story)
{
    for (unsigned i = 0; i < story->growth_count; i++) {
        const Growth *growth = &story->growths[i];
        SAY(page, "%s%s%s +%.0f", i ? ", " : "", growth->of_blits ? "blits of " : "",
            routine_name(growth->routine), raster_lines(growth->clocks - growth->usual));
    }
}

static void say_usual_and_worst(const Page *page)
{
    const ProfileSummary *summary = &page->summary;
    const TimedPicture *usual = summary->usual, *worst = summary->worst.picture;
    if (!usual) {
        SAY(page, "No whole picture was seen. The usual frame uses %u of its %.0f raster lines.\n",
            whole_lines(summary->usual_frame),
            raster_lines((uint64_t)page->profiler->frame_clocks));
        SAY(page, "The slowest frame is %" PRId64 ", with %u.\n", summary->fullest->number,
            whole_lines(summary->fullest->load.used));
        return;
    }
    SAY(page, "The usual picture uses %u of its %.0f raster lines. The %s is the limit.\n",
        whole_lines(usual->used), room_of(page, usual), limit_name(&usual->load));
    SAY(page, "The slowest frame is %" PRId64 ": its picture uses %u of %.0f%s", worst->frame,
        whole_lines(worst->used), room_of(page, worst), summary->worst.growth_count ? " (" : "");
    say_growths(page, &summary->worst);
    SAY(page, "%s.\n", summary->worst.growth_count ? ")" : "");
}

static void say_stretch(const Page *page, const Stretch *stretch)
{
    SAY(page, "  %-12s", frame_range(stretch->first_frame, stretch->last_frame).text);
    if (stretch->pictures)
        SAY(page, "%5.1f Hz %7u %7u %7.0f %5" PRIu64, stretch->rate, whole_lines(stretch->usual),
            whole_lines(stretch->most),
            raster_lines((uint64_t)page->profiler->frame_clocks * stretch->pace),
            (uint64_t)stretch->late);
    else
        SAY(page, "no pictures, %3.0f%% busy%16s",
            percent(stretch->load.used, cost_total(&stretch->load.cpu)), "");
    if (stretch->hottest)
        SAY(page, "  %-8s %s", limit_name(&stretch->load), routine_name(stretch->hottest));
    SAY(page, "%s\n", stretch->never_waits ? " (never waits)" : "");
}

static int64_t length_of(const Stretch *stretch)
{
    return stretch->last_frame - stretch->first_frame;
}

static void say_stretches(const Page *page)
{
    const Stretch *first = page->summary.stretches.items,
                  *end = TABLE_END(&page->summary.stretches);
    size_t count = page->summary.stretches.count, shown = count;
    int64_t shortest = 0;
    for (; shown > MOST_STRETCHES; shortest += shortest / 8 + 1) {
        shown = 0;
        for (const Stretch *stretch = first; stretch < end; stretch++)
            shown += length_of(stretch) > shortest + shortest / 8;
    }
    if (count == 0)
        return;
    SAY(page, "\n  frames          rate   usual    most    room  late  limit    hottest\n");
    for (const Stretch *stretch = first; stretch < end; stretch++)
        if (length_of(stretch) >= shortest)
            say_stretch(page, stretch);
    if (shown < count)
        SAY(page, "  and %" PRIu64 " shorter stretches\n", (uint64_t)(count - shown));
}

static size_t count_worse(const Page *page, const PictureStory *story)
{
    size_t worse = 0;
    for (const PictureStory *other = page->summary.late.items;
         other < TABLE_END(&page->summary.late) && worse < MOST_LATE_STORIES; other++)
        worse += other < story ? !picture_is_worse(story->picture, other->picture)
                               : picture_is_worse(other->picture, story->picture);
    return worse;
}

static void say_late_frames(const Page *page)
{
    size_t count = page->summary.late.count, column = PAGE_WIDTH;
    SAY(page, "All late pictures, by their first frames:");
    for (size_t i = 0; i < MIN(count, MOST_LATE_FRAMES); i++) {
        if (column + 8 > PAGE_WIDTH) {
            SAY(page, "\n ");
            column = 1;
        }
        size_t before = page->text->length;
        SAY(page, " %" PRId64, page->summary.late.items[i].picture->frame);
        column += page->text->length - before;
    }
    SAY(page, "%s\n", count > MOST_LATE_FRAMES ? " and more, which --json has" : "");
}

static void say_late(const Page *page)
{
    size_t count = page->summary.late.count;
    if (count == 0)
        return;
    SAY(page,
        "\n%s, and what grew against their neighbours, in raster lines:\n"
        "  frames         lines   usual  limit    grew\n",
        count > MOST_LATE_STORIES ? "The worst late frames" : "Late frames");
    for (const PictureStory *story = page->summary.late.items;
         story < TABLE_END(&page->summary.late); story++) {
        const TimedPicture *picture = story->picture;
        if (count_worse(page, story) >= MOST_LATE_STORIES)
            continue;
        SAY(page, "  %-12s %7u %7u  %-8s ", frame_range(picture->frame, picture->last_frame).text,
            whole_lines(picture->used), whole_lines(story->usual), limit_name(&picture->load));
        say_growths(page, story);
        SAY(page, "%s\n", story->growth_count ? "" : "nothing");
    }
    if (count > MOST_LATE_STORIES)
        say_late_frames(page);
}

// ---- The whole run

static void say_split(const Page *page)
{
    static const char *const holders[] = {"bitplanes", "sprites",   "copper",
                                          "blitter",   "other DMA", "E clock"};
    const Load *load = &page->profiler->total;
    const uint64_t *parts = load->cpu.parts;
    SAY(page, "\nRaster lines in the average frame:\n");
    SAY(page,
        "  CPU      %.1f running, %.1f waiting for the bus, %.1f for the blitter, %.1f idle\n",
        lines_a_frame(page, parts[PART_RUNNING]), lines_a_frame(page, cost_bus(&load->cpu)),
        lines_a_frame(page, parts[PART_BLITTER_WAIT]), lines_a_frame(page, parts[PART_IDLE]));
    const char *before = "           the bus was with: ";
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        double lines = lines_a_frame(page, parts[PART_BUS_BITPLANES + i]);
        if (lines >= 0.05) {
            SAY(page, "%s%s %.1f", before, holders[i], lines);
            before = ", ";
        }
    }
    SAY(page, "%s", before[0] == ',' ? "\n" : "");
    const BlitCost *blits = &page->summary.blits;
    if (blits->clocks)
        SAY(page,
            "  Blitter  %.1f on the bus, %.1f in idle cycles, %.1f waiting for slots, %.1f at "
            "rest\n",
            lines_a_frame(page, blits->slots_used),
            lines_a_frame(page, blits->clocks - blits->slots_used - blits->slots_waited),
            lines_a_frame(page, blits->slots_waited),
            lines_a_frame(page, cost_total(&load->cpu) - load->blitter));
}

// Its source without the comment, or else its addresses.
static void say_place(const Page *page, const Total *total)
{
    enum { LONGEST_CODE = 36 };
    const char *routine = routine_name(total->routine);
    if (!total->source) {
        SAY(page, total->last_address > total->address ? "$%06X-$%06X" : "$%06X",
            (unsigned)total->address, (unsigned)total->last_address);
        SAY(page, " %s\n", routine);
        return;
    }
    SAY(page, "%s:%u %s", source_short_name(total->source), (unsigned)total->line, routine);
    const char *code =
        source_line(symbols_source_text(page->profiler->tree.symbols, total->source), total->line);
    for (int length = 0; code && *code && *code != ';'; code++) {
        if (*code == ' ' && strchr(" ;", code[1]))
            continue;
        if (length >= LONGEST_CODE && (*code & 0xC0) != 0x80)
            break;
        SAY(page, "%s%c", length++ ? "" : *code == ' ' ? ":" : ": ", *code);
    }
    SAY(page, "\n");
}

static void say_cost(const Page *page, const Total *total)
{
    const Cost *own = &total->own;
    SAY(page, "  %5.1f%% %7.1f %7.1f %7.1f %9.1f",
        percent(cost_busy(own), cost_busy(&page->profiler->total.cpu)),
        lines_a_frame(page, cost_busy(own)), lines_a_frame(page, cost_bus(own)),
        lines_a_frame(page, own->parts[PART_BLITTER_WAIT]),
        (double)total->count / page->summary.frames);
}

static bool is_worth_a_row(const Page *page, const Totals *totals, size_t row)
{
    return row < MIN(totals->count, MOST_ROWS) &&
           percent(cost_busy(&totals->items[row].own), cost_busy(&page->profiler->total.cpu)) >=
               0.1;
}

// The parts of a trackmo may each have a routine of one name.
static bool has_namesake(const Totals *totals, const Routine *routine)
{
    for (const Total *other = totals->items; other < TABLE_END(totals); other++)
        if (other->routine != routine &&
            strcmp(routine_name(other->routine), routine_name(routine)) == 0)
            return true;
    return false;
}

static void say_routines(const Page *page)
{
    Totals totals = profile_totals(&page->profiler->tree, BY_ROUTINE);
    totals_sort_by_cpu(&totals);
    if (is_worth_a_row(page, &totals, 0))
        SAY(page,
            "\nHottest routines, in raster lines a frame. Waits for the bus and the blitter are "
            "part of `own`:\n    busy     own     bus blitter     calls  with callees\n");
    for (size_t i = 0; is_worth_a_row(page, &totals, i); i++) {
        const Total *total = &totals.items[i];
        say_cost(page, total);
        SAY(page, " %7.1f  %s", lines_a_frame(page, total->inclusive),
            routine_name(total->routine));
        if (total->source)
            SAY(page, " (%s:%u)", source_short_name(total->source), (unsigned)total->line);
        if (total->routine->file && has_namesake(&totals, total->routine))
            SAY(page, " in %s", path_name(total->routine->file));
        SAY(page, "\n");
    }
    free(totals.items);
}

static void say_lines(const Page *page, Totals *lines)
{
    totals_sort_by_cpu(lines);
    if (is_worth_a_row(page, lines, 0))
        SAY(page, "\nHottest lines:\n    busy     own     bus blitter      runs\n");
    for (size_t i = 0; is_worth_a_row(page, lines, i); i++) {
        say_cost(page, &lines->items[i]);
        SAY(page, "  ");
        say_place(page, &lines->items[i]);
    }
}

static void say_blits(const Page *page, Totals *lines)
{
    totals_sort_by_blits(lines);
    for (size_t i = 0; i < MIN(lines->count, MOST_BLIT_ROWS) && lines->items[i].blits.count; i++) {
        Total total = lines->items[i];
        const BlitCost *blits = &total.blits;
        if (i == 0)
            SAY(page, "\nBlits, by the line that starts them:\n"
                      "    time   slots  waited  rested     blits\n");
        SAY(page, "  %6.1f %7.1f %7.1f %7.1f %9.1f  ", lines_a_frame(page, blits->clocks),
            lines_a_frame(page, blits->slots_used), lines_a_frame(page, blits->slots_waited),
            lines_a_frame(page, blits->rest_before), (double)blits->count / page->summary.frames);
        total.address = total.source ? total.address : total.last_address;
        say_place(page, &total);
    }
}

static Totals lines_and_unknown_code(const CallTree *tree)
{
    Totals all = profile_totals(tree, BY_ADDRESS), lines = profile_totals(tree, BY_LINE_IN_ROUTINE);
    totals_join_unknown_code(&all);
    for (size_t i = 0; i < lines.count; i++)
        TABLE_ADD(&all, lines.items[i]);
    free(lines.items);
    return all;
}

void profile_write_page(const Profiler *profiler, StringBuilder *text)
{
    Page page = {profiler, profile_summary(profiler), text};
    const ProfileSummary *summary = &page.summary;
    if (summary->fullest) {
        SAY(&page, "Frames %s: %" PRIu64 " picture%s, ",
            frame_range(summary->first_frame, summary->last_frame).text,
            (uint64_t)summary->pictures, summary->pictures == 1 ? "" : "s");
        SAY(&page, summary->late.count ? "%" PRIu64 " late.\n" : "none late.\n",
            (uint64_t)summary->late.count);
        say_usual_and_worst(&page);
        say_stretches(&page);
        say_late(&page);
        say_split(&page);
        say_routines(&page);
        Totals lines = lines_and_unknown_code(&profiler->tree);
        say_lines(&page, &lines);
        say_blits(&page, &lines);
        free(lines.items);
    }
    if (profiler->tree.overflowed)
        SAY(&page,
            "\nSo much different code ran that the last of it has no callers, or no place.\n");
    profile_summary_free(&page.summary);
}
