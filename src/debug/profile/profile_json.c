#include "debug/profile/exports.h"
#include "debug/profile/totals.h"

#include <stdlib.h>

#define CLOCKS(name, value)                                                                        \
    {                                                                                              \
        name, json_integer((json_int_t)(value))                                                    \
    }

const char *source_path(const Symbols *symbols, const char *source)
{
    const SourceText *text = symbols_source_text(symbols, source);
    return text ? text->path : source;
}

static const char *const beat_names[] = {"none", "wait", "interrupt", "swap"};

static json_t *limit_json(const Load *load)
{
    return json_string(blitter_is_limit(load) ? "blitter" : "CPU");
}

// clang-format off
static SERIALISER(bus_json, Cost, CLOCKS("bitplanes", view->parts[PART_BUS_BITPLANES]),
                  CLOCKS("sprites", view->parts[PART_BUS_SPRITES]),
                  CLOCKS("copper", view->parts[PART_BUS_COPPER]),
                  CLOCKS("blitter", view->parts[PART_BUS_BLITTER]),
                  CLOCKS("other", view->parts[PART_BUS_OTHER]),
                  CLOCKS("e_clock", view->parts[PART_BUS_E_CLOCK]))
SERIALISER(cost_json, Cost, CLOCKS("running", view->parts[PART_RUNNING]),
           CLOCKS("bus_wait", cost_bus(view)),
           CLOCKS("blitter_wait", view->parts[PART_BLITTER_WAIT]),
           CLOCKS("idle", view->parts[PART_IDLE]),
           {"bus_had_by", cost_bus(view) ? bus_json(view) : NULL})
static SERIALISER(blit_cost_json, BlitCost, KEY(count), KEY(clocks), KEY(slots_used),
                  KEY(slots_waited), KEY(rest_before))
SERIALISER(load_json, Load, CLOCKS("clocks", cost_total(&view->cpu)), KEY(used), KEY(blitter),
           PART(cpu, cost_json))
SERIALISER(total_json, Total, {"routine", json_of_text(routine_name(view->routine))}, KEY(address),
           KEY(source), KEY_IF(source, line), KEY(count), PART(own, cost_json), KEY(inclusive),
           PART_IF(blits.clocks, blits, blit_cost_json))
static SERIALISER(frame_profile_json, FrameProfile, KEY(number), KEY(is_partial), KEY(late),
                  PART(load, load_json))
static SERIALISER(picture_json, TimedPicture, KEY(frame), KEY(last_frame), KEY(vpos),
                  {"beat", json_string(beat_names[view->beat])}, KEY(used), KEY(frames), KEY(pace),
                  KEY(swaps), KEY(late), {"limit", limit_json(&view->load)}, PART(load, load_json))
static SERIALISER(growth_json, Growth, {"routine", json_of_text(routine_name(view->routine))},
                  KEY(of_blits), KEY(clocks), KEY(usual))
static SERIALISER(story_json, PictureStory, {"picture", picture_json(view->picture)}, KEY(usual),
                  EACH(growths, view->growth_count, growth_json))
static SERIALISER(stretch_json, Stretch, KEY(first_frame), KEY(last_frame), KEY(pictures),
                  KEY(late), KEY(pace), KEY(never_waits), KEY(rate), KEY(usual), KEY(most),
                  {"limit", limit_json(&view->load)},
                  {"hottest", view->hottest ? json_of_text(routine_name(view->hottest)) : NULL},
                  PART(load, load_json))
static SERIALISER(summary_json, ProfileSummary, KEY(first_frame), KEY(last_frame),
                  {"usual", view->usual ? picture_json(view->usual) : NULL},
                  PART_IF(usual, worst, story_json), LIST(late, story_json),
                  LIST(stretches, stretch_json), PART(blits, blit_cost_json))

static json_t *totals_json(const Profiler *profiler, Grouping grouping)
{
    Totals totals = profile_totals(&profiler->tree, grouping);
    json_t *array = json_of_array(totals.items, totals.count, sizeof(Total), total_json);
    for (size_t i = 0; i < totals.count; i++)
        if (totals.items[i].source)
            json_object_set_new(
                json_array_get(array, i), "path",
                json_of_text(source_path(profiler->tree.symbols, totals.items[i].source)));
    free(totals.items);
    return array;
}
// clang-format on

json_t *profile_json(const Profiler *profiler)
{
    ProfileSummary summary = profile_summary(profiler);
    json_t *object = summary_json(&summary);
    json_object_update_new(object, json_of_members((const JsonMember[]){
                                       CLOCKS("clocks_a_line", SHORT_LINE),
                                       CLOCKS("clocks_a_frame", profiler->frame_clocks),
                                       {"total", load_json(&profiler->total)},
                                       {"routines", totals_json(profiler, BY_ROUTINE)},
                                       {"lines", totals_json(profiler, BY_LINE)},
                                       {0}}));
    profile_summary_free(&summary);
    return object;
}

// ---- The long lists are written an item at a time: as objects, they would take gigabytes.

static int add_bytes(const char *bytes, size_t count, void *text)
{
    string_add_bytes(text, bytes, count);
    return 0;
}

void add_json(StringBuilder *text, json_t *value)
{
    json_dump_callback(value, add_bytes, text,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    json_decref(value);
}

static void add_item(StringBuilder *text, json_t *item)
{
    string_add(text, text->text[text->length - 1] == '[' ? "\n" : ",\n");
    add_json(text, item);
}

static json_t *stack_json(const CallTree *tree, const StackTotal *total)
{
    RoutineStack stack;
    call_tree_stack(tree, total->site, &stack);
    json_t *names = json_array();
    for (unsigned i = 0; i < stack.count; i++)
        json_array_append_new(names,
                              json_of_text(routine_name(&tree->routines.items[stack.routines[i]])));
    return json_pack("{so sI so sI}", "routines", names, "calls", (json_int_t)total->calls, "own",
                     cost_json(&total->own), "blitter", (json_int_t)total->blitter);
}

void export_json(const Profiler *profiler, const char *program, StringBuilder *text)
{
    json_t *head = json_pack("{so}", "program", json_of_text(program));
    json_object_update_new(head, profile_json(profiler));
    add_json(text, head);
    text->length--; // its closing brace
    string_add(text, ",\n\"frames\":[");
    for (size_t i = 0; i < profiler->frames.count; i++)
        add_item(text, frame_profile_json(&profiler->frames.items[i]));
    string_add(text, "],\n\"pictures\":[");
    for (size_t i = 0; i < profiler->pictures.count; i++)
        if (profiler->pictures.items[i].beat)
            add_item(text, picture_json(&profiler->pictures.items[i]));
    string_add(text, "],\n\"stacks\":[");
    StackTotals stacks = profile_stacks(&profiler->tree);
    for (size_t i = 0; i < stacks.count; i++)
        add_item(text, stack_json(&profiler->tree, &stacks.items[i]));
    free(stacks.items);
    string_add(text, "],\n\"instructions\":[");
    Totals totals = profile_totals(&profiler->tree, BY_ADDRESS);
    for (size_t i = 0; i < totals.count; i++)
        add_item(text, total_json(&totals.items[i]));
    free(totals.items);
    string_add(text, "]}\n");
}
