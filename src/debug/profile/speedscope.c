// https://www.speedscope.app/file-format-schema.json: stacks with weights, in raster lines.
#include "debug/profile/exports.h"
#include "debug/profile/totals.h"

#include <stdlib.h>

// These frames come first, and then the routines.
typedef enum { LEAF_BUS, LEAF_BLITTER, LEAF_IDLE, LEAF_COUNT, LEAF_NONE = LEAF_COUNT } Leaf;

typedef struct {
    const CallTree *tree;
    json_t *samples, *weights;
    uint64_t sum;
} Samples;

static json_t *list_frames(const CallTree *tree)
{
    static const char *const leaves[LEAF_COUNT] = {"(waiting for the bus)",
                                                   "(waiting for the blitter)", "(idle)"};
    json_t *frames = json_array();
    for (int leaf = 0; leaf < LEAF_COUNT; leaf++)
        json_array_append_new(frames, json_pack("{ss}", "name", leaves[leaf]));
    for (size_t i = 0; i < tree->routines.count; i++) {
        const Routine *routine = &tree->routines.items[i];
        json_t *frame = json_pack("{so}", "name", json_of_text(routine_name(routine)));
        if (routine->source) {
            json_object_set_new(frame, "file",
                                json_of_text(source_path(tree->symbols, routine->source)));
            json_object_set_new(frame, "line", json_integer(routine->line));
        }
        json_array_append_new(frames, frame);
    }
    return frames;
}

static void add_sample(Samples *samples, uint32_t site, Leaf leaf, uint64_t clocks)
{
    if (!clocks)
        return;
    RoutineStack stack;
    call_tree_stack(samples->tree, site, &stack);
    json_t *frames = json_array();
    for (unsigned i = 0; i < stack.count; i++)
        json_array_append_new(frames, json_integer(LEAF_COUNT + stack.routines[i]));
    if (leaf != LEAF_NONE)
        json_array_append_new(frames, json_integer(leaf));
    json_array_append_new(samples->samples, frames);
    json_array_append_new(samples->weights, json_real(raster_lines(clocks)));
    samples->sum += clocks;
}

static void add_profile(json_t *profiles, const char *name, const Samples *samples)
{
    json_array_append_new(profiles, json_pack("{ss ss ss si sf so so}", "type", "sampled", "name",
                                              name, "unit", "none", "startValue", 0, "endValue",
                                              raster_lines(samples->sum), "samples",
                                              samples->samples, "weights", samples->weights));
}

void export_speedscope(const Profiler *profiler, const char *program, StringBuilder *text)
{
    const CallTree *tree = &profiler->tree;
    Samples busy = {tree, json_array(), json_array(), 0};
    Samples all = {tree, json_array(), json_array(), 0};
    Samples blitter = {tree, json_array(), json_array(), 0};
    StackTotals stacks = profile_stacks(tree);
    for (const StackTotal *total = stacks.items; total < TABLE_END(&stacks); total++) {
        const uint64_t *parts = total->own.parts;
        add_sample(&busy, total->site, LEAF_NONE, parts[PART_RUNNING] + cost_bus(&total->own));
        add_sample(&busy, total->site, LEAF_BLITTER, parts[PART_BLITTER_WAIT]);
        add_sample(&all, total->site, LEAF_NONE, parts[PART_RUNNING]);
        add_sample(&all, total->site, LEAF_BUS, cost_bus(&total->own));
        add_sample(&all, total->site, LEAF_BLITTER, parts[PART_BLITTER_WAIT]);
        add_sample(&all, total->site, LEAF_IDLE, parts[PART_IDLE]);
        add_sample(&blitter, total->site, LEAF_NONE, total->blitter);
    }
    free(stacks.items);
    json_t *profiles = json_array();
    add_profile(profiles, "CPU while busy, in raster lines", &busy);
    add_profile(profiles, "CPU with all its waits, in raster lines", &all);
    add_profile(profiles, "Blitter, in raster lines", &blitter);
    add_json(text, json_pack("{ss so ss s{so} so}", "$schema",
                             "https://www.speedscope.app/file-format-schema.json", "name",
                             json_of_text(program), "exporter", "ocsemu@" OCS_VERSION, "shared",
                             "frames", list_frames(tree), "profiles", profiles));
    string_add(text, "\n");
}
