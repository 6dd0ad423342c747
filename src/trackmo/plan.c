// Gives every segment its address. A part can be prepared as soon as those that lie in its place
// have ended, so each takes the place that is free soonest, if that leaves room for the next beside
// it.
#include "core/base/base.h"
#include "trackmo/trackmo.h"

typedef struct {
    TrackmoPart *parts;
    size_t count;
    Pool pool;
    int64_t start; // of what the parts share, which runs to the end of the pool
} Planner;

typedef struct {
    int64_t start, end;
} Range;

static int64_t size_of(const Planner *planner, size_t part)
{
    return part < planner->count ? segment_size(&planner->parts[part].segments[planner->pool]) : 0;
}

static Range range_of(const Planner *planner, size_t part)
{
    int64_t start = planner->parts[part].segments[planner->pool].address;
    return (Range){start, start + size_of(planner, part)};
}

static size_t free_after(const Planner *planner, size_t part, Range range)
{
    for (; part > 0; part--) {
        Range taken = range_of(planner, part - 1);
        if (MAX(taken.start, range.start) < MIN(taken.end, range.end))
            break;
    }
    return part;
}

// One of the pool's two ends always does.
static bool leaves_room(const Planner *planner, size_t part, Range range)
{
    int64_t below = range.start - planner->start, above = POOL_SIZE - range.end;
    return below >= 0 && above >= 0 &&
           MAX(below, above) >= MIN(size_of(planner, part + 1), below + above);
}

static void consider(const Planner *planner, size_t part, int64_t start, size_t *soonest)
{
    Range range = {start, start + size_of(planner, part)};
    size_t after = free_after(planner, part, range);
    if (after < *soonest && leaves_room(planner, part, range)) {
        *soonest = after;
        planner->parts[part].segments[planner->pool].address = start;
    }
}

static void place(const Planner *planner, size_t part)
{
    int64_t size = size_of(planner, part);
    size_t soonest = SIZE_MAX;
    consider(planner, part, planner->start, &soonest);
    consider(planner, part, POOL_SIZE - size, &soonest);
    for (size_t earlier = part; earlier--;) {
        consider(planner, part, range_of(planner, earlier).end, &soonest);
        consider(planner, part, range_of(planner, earlier).start - size, &soonest);
    }
    TrackmoPart *placed = &planner->parts[part];
    placed->room_after = MAX(placed->room_after, MAX(soonest, part ? placed[-1].room_after : 0));
}

static bool plan_pool(Trackmo *trackmo, Pool pool, uint32_t kept, Error *error)
{
    const char *name = pool == POOL_CHIP ? "chip" : "other";
    trackmo->tune[pool].address = kept;
    Planner planner = {trackmo->parts.items, trackmo->parts.count, pool,
                       kept + segment_size(&trackmo->tune[pool])};
    if (planner.start > POOL_SIZE)
        return FAIL(error, "%s: the tune needs %uK of %s memory, and the kernel leaves %uK",
                    trackmo->path, kilobytes(planner.start - kept), name,
                    (POOL_SIZE - kept) / 1024);
    for (size_t part = 0; part < planner.count; part++) {
        if (planner.start + size_of(&planner, part) > POOL_SIZE) {
            error_set(error, "it needs %uK of %s memory, and the kernel and the tune leave %uK",
                      kilobytes(size_of(&planner, part)), name,
                      (unsigned)(POOL_SIZE - planner.start) / 1024);
            return ini_blame(trackmo->path, planner.parts[part].heading, error);
        }
        place(&planner, part);
    }
    return true;
}

bool trackmo_plan(Trackmo *trackmo, const uint32_t kept[POOLS], Error *error)
{
    return plan_pool(trackmo, POOL_CHIP, kept[POOL_CHIP], error) &&
           plan_pool(trackmo, POOL_OTHER, kept[POOL_OTHER], error);
}
