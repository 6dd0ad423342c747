#include "debug/profile/summary.h"

#include "core/machine/machine.h"

#include <stdlib.h>

enum {
    NEIGHBOURS = 8, // on each side
    LEAST_GROWTH = SHORT_LINE,
    SHORTEST_STRETCH = 10, // frames
    PAL_CLOCKS_A_SECOND = 3546895,
    NTSC_CLOCKS_A_SECOND = 3579545,
};

// ---- One picture against its neighbours

typedef struct {
    uint32_t routine;
    uint64_t cpu, blitter;
} ShareSum;

typedef struct {
    TABLE_OF(ShareSum) sums;
    HashIndex index;
} ShareSums;

static ShareSum *sum_of(ShareSums *sums, uint32_t routine)
{
    size_t at = NO_ITEM;
    if (hash_index_next(&sums->index, routine, &at))
        return &sums->sums.items[at];
    hash_index_add(&sums->index, routine);
    TABLE_ADD(&sums->sums, (ShareSum){.routine = routine});
    return TABLE_END(&sums->sums) - 1;
}

static void add_shares(ShareSums *sums, const Profiler *profiler, const TimedPicture *picture)
{
    for (size_t i = 0; i < picture->share_count; i++) {
        const Share *share = &profiler->shares.items[picture->first_share + i];
        ShareSum *sum = sum_of(sums, share->routine);
        sum->cpu += share->cpu;
        sum->blitter += share->blitter;
    }
}

static void free_sums(ShareSums *sums)
{
    free(sums->sums.items);
    hash_index_free(&sums->index);
}

static void offer_growth(PictureStory *story, Growth growth, uint64_t least)
{
    if (growth.clocks < growth.usual + least)
        return;
    for (unsigned i = 0; i < story->growth_count; i++) {
        Growth other = story->growths[i];
        if (growth.clocks - growth.usual > other.clocks - other.usual) {
            story->growths[i] = growth;
            growth = other;
        }
    }
    if (story->growth_count < MOST_GROWTHS)
        story->growths[story->growth_count++] = growth;
}

// The nearest on one side that are on time, and cheaper by half a line or more.
static size_t add_neighbours(ShareSums *sums, const Profiler *profiler, size_t which, int step,
                             uint64_t *used)
{
    const TimedPicture *pictures = profiler->pictures.items;
    PictureRange range = pictures_around(pictures, profiler->pictures.count, which, 8 * NEIGHBOURS);
    size_t count = 0;
    for (size_t i = which + step; i >= range.first && i < range.end && count < NEIGHBOURS;
         i += step) {
        if (pictures[i].late || pictures[i].pace != pictures[which].pace ||
            pictures[i].used + SHORT_LINE / 2 > pictures[which].used)
            continue;
        add_shares(sums, profiler, &pictures[i]);
        *used += pictures[i].used;
        count++;
    }
    return count;
}

PictureStory picture_story(const Profiler *profiler, size_t which)
{
    const TimedPicture *picture = &profiler->pictures.items[which];
    PictureStory story = {.picture = picture};
    ShareSums sums = {0};
    size_t count = add_neighbours(&sums, profiler, which, -1, &story.usual);
    count += add_neighbours(&sums, profiler, which, 1, &story.usual);
    story.usual = count ? story.usual / count : picture->used;
    uint64_t least = MAX(LEAST_GROWTH, (picture->used - story.usual) / 20);
    for (size_t i = 0; count && i < picture->share_count; i++) {
        const Share *share = &profiler->shares.items[picture->first_share + i];
        const Routine *routine = &profiler->tree.routines.items[share->routine];
        const ShareSum *sum = sum_of(&sums, share->routine);
        offer_growth(&story, (Growth){routine, false, share->cpu, sum->cpu / count}, least);
        offer_growth(&story, (Growth){routine, true, share->blitter, sum->blitter / count}, least);
    }
    free_sums(&sums);
    return story;
}

const Routine *hottest_routine(const Profiler *profiler, PictureRange range)
{
    ShareSums sums = {0};
    Load load = {0};
    for (size_t i = range.first; i < range.end; i++) {
        add_shares(&sums, profiler, &profiler->pictures.items[i]);
        load_add(&load, &profiler->pictures.items[i].load);
    }
    const Routine *hottest = NULL;
    uint64_t most = 0;
    for (const ShareSum *sum = sums.sums.items; sum < TABLE_END(&sums.sums); sum++) {
        uint64_t clocks = blitter_is_limit(&load) ? sum->blitter : sum->cpu;
        if (clocks > most) {
            most = clocks;
            hottest = &profiler->tree.routines.items[sum->routine];
        }
    }
    free_sums(&sums);
    return hottest;
}

// ---- Medians

typedef struct {
    uint64_t value;
    size_t item;
} Rank;

typedef TABLE_OF(Rank) Ranks;

static int lower_first(const void *left, const void *right)
{
    const Rank *a = left, *b = right;
    int order = compare_numbers(a->value, b->value);
    return order ? order : compare_numbers(a->item, b->item);
}

// Frees them.
static Rank take_median(Ranks *ranks)
{
    TABLE_SORT(ranks, lower_first);
    Rank median = ranks->count ? ranks->items[(ranks->count - 1) / 2] : (Rank){0, NO_ITEM};
    free(ranks->items);
    return median;
}

static const TimedPicture *median_picture(const Profiler *profiler, PictureRange range)
{
    const TimedPicture *pictures = profiler->pictures.items;
    Ranks ranks = {0};
    for (size_t i = range.first; i < range.end; i++)
        if (pictures[i].beat)
            TABLE_ADD(&ranks, (Rank){pictures[i].used / picture_room(&pictures[i]), i});
    size_t median = take_median(&ranks).item;
    return median == NO_ITEM ? NULL : &pictures[median];
}

// ---- The run

static bool is_same_stretch(const TimedPicture *a, const TimedPicture *b)
{
    return a->beat == b->beat &&
           (a->beat == BEAT_NONE || a->beat == BEAT_SWAP || a->pace == b->pace);
}

static Stretch sum_up_stretch(const Profiler *profiler, PictureRange range)
{
    const TimedPicture *pictures = profiler->pictures.items;
    const TimedPicture *usual = median_picture(profiler, range);
    Stretch stretch = {.first_frame = pictures[range.first].frame,
                       .last_frame = pictures[range.end - 1].last_frame,
                       .hottest = hottest_routine(profiler, range)};
    for (size_t i = range.first; i < range.end; i++) {
        load_add(&stretch.load, &pictures[i].load);
        stretch.late += pictures[i].late;
        stretch.most = MAX(stretch.most, usual ? pictures[i].used : 0);
    }
    if (usual) {
        bool ntsc = profiler->tree.machine->agnus.beam.ntsc;
        stretch.pictures = range.end - range.first;
        stretch.pace = picture_room(usual);
        stretch.never_waits =
            usual->beat == BEAT_SWAP && stretch.load.used == cost_total(&stretch.load.cpu);
        stretch.usual = usual->used;
        stretch.rate = (double)stretch.pictures *
                       (ntsc ? NTSC_CLOCKS_A_SECOND : PAL_CLOCKS_A_SECOND) /
                       (double)cost_total(&stretch.load.cpu);
    }
    return stretch;
}

static void list_stretches(const Profiler *profiler, ProfileSummary *summary)
{
    const TimedPicture *pictures = profiler->pictures.items;
    for (PictureRange range = {0}; range.end < profiler->pictures.count; range.first = range.end) {
        while (range.end < profiler->pictures.count &&
               is_same_stretch(&pictures[range.first], &pictures[range.end]))
            range.end++;
        Stretch stretch = sum_up_stretch(profiler, range);
        if (stretch.last_frame - stretch.first_frame + 1 >= SHORTEST_STRETCH || stretch.late ||
            2 * stretch.pictures > summary->pictures ||
            (range.first == 0 && stretch.load.used > (uint64_t)profiler->frame_clocks))
            TABLE_ADD(&summary->stretches, stretch);
    }
}

static void sum_up_frames(const Profiler *profiler, ProfileSummary *summary)
{
    Ranks ranks = {0};
    const FrameProfile *frames = profiler->frames.items;
    for (size_t i = 0; i < profiler->frames.count; i++) {
        const FrameProfile *frame = &frames[i];
        summary->frames += frame->is_partial ? (double)cost_total(&frame->load.cpu) /
                                                   (double)profiler->frame_clocks
                                             : 1;
        if (!frame->is_partial)
            TABLE_ADD(&ranks, (Rank){frame->load.used, i});
        if (!summary->fullest || frame->load.used > summary->fullest->load.used)
            summary->fullest = frame;
        summary->first_frame = frames[0].number;
        summary->last_frame = frame->number;
    }
    summary->usual_frame = take_median(&ranks).value;
}

ProfileSummary profile_summary(const Profiler *profiler)
{
    ProfileSummary summary = {
        .usual = median_picture(profiler, (PictureRange){0, profiler->pictures.count})};
    sum_up_frames(profiler, &summary);
    for (size_t i = 0; i < profiler->pictures.count; i++) {
        summary.pictures += profiler->pictures.items[i].beat != BEAT_NONE;
        if (profiler->pictures.items[i].late)
            TABLE_ADD(&summary.late, picture_story(profiler, i));
    }
    if (profiler->worst != NO_ITEM)
        summary.worst = picture_story(profiler, profiler->worst);
    list_stretches(profiler, &summary);
    for (size_t i = 0; i < profiler->tree.blits.count; i++)
        blit_cost_add(&summary.blits, &profiler->tree.blits.items[i]);
    return summary;
}

void profile_summary_free(ProfileSummary *summary)
{
    free(summary->late.items);
    free(summary->stretches.items);
}
