// Views as JSON, for scripts, the editor and the page. A key is the name of a struct's member.
//
//     SERIALISER(point_json, Point, KEY(x), KEY(y), PART(owner, author_json))
#ifndef OCS_DEBUG_INSPECT_JSON_H
#define OCS_DEBUG_INSPECT_JSON_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef json_t *Serialiser(const void *view);

// Each takes the struct of its name, such as a BlitterView or a BlitLog.
Serialiser beam_json, address_json, author_json;
Serialiser instruction_json, cpu_json, code_json, past_instructions_json;
Serialiser register_json, custom_json, cias_json, sprites_json, audio_json, drives_json;
Serialiser value_tree_json, memory_json, search_json, bitmaps_json;
Serialiser copper_instruction_json, copper_json, copper_list_json;
Serialiser blit_job_json, blitter_json, blit_log_json, line_json, pixel_json;
Serialiser slot_json, lineage_json, blit_story_json, frame_json, resources_json, layout_json;
Serialiser raster_json, frame_costs_json, survey_json;

// ---- Writing a serialiser

#define SERIALISER(name, Type, ...)                                                                \
    json_t *name(const void *untyped)                                                              \
    {                                                                                              \
        const Type *view = untyped;                                                                \
        return json_of_members((const JsonMember[]){__VA_ARGS__, {0}});                            \
    }

// clang-format off
#define JSON_OF(value) \
    _Generic((value), bool: json_of_bool, char *: json_of_text, const char *: json_of_text, \
             double: json_real, float: json_real, default: json_integer)(value)

#define KEY(member)                     {#member, JSON_OF(view->member)}
#define PART(member, serialise)         {#member, serialise(&view->member)}
#define KEY_IF(known, member)           {#member, view->known ? JSON_OF(view->member) : NULL}
#define PART_IF(known, member, serialise) {#member, view->known ? serialise(&view->member) : NULL}
#define EACH(member, count, serialise) \
    {#member, json_of_array(view->member, count, sizeof *view->member, serialise)}
#define ALL(member, serialise) EACH(member, sizeof view->member / sizeof *view->member, serialise)
#define ITEMS(serialise)       EACH(items, view->count, serialise)
#define LIST(member, serialise) \
    {#member, json_of_array(view->member.items, view->member.count, sizeof *view->member.items, serialise)}
// clang-format on

// A list of them ends with one that has no key. NULL stands for null.
typedef struct {
    const char *key;
    json_t *value;
} JsonMember;

json_t *json_of_members(const JsonMember *members); // takes over their values
json_t *json_of_array(const void *items, size_t count, size_t size, Serialiser *serialise);
json_t *json_of_bool(bool value);
json_t *json_of_text(const char *text); // bytes that are no character become '?'
Serialiser u8_json, u16_json, u32_json;

#endif
