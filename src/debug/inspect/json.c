#include "debug/inspect/json.h"

#include "debug/inspect/blit_story.h"
#include "debug/inspect/chips.h"
#include "debug/inspect/copper.h"
#include "debug/inspect/cpu.h"
#include "debug/inspect/dma.h"
#include "debug/inspect/frame_costs.h"
#include "debug/inspect/lineage/lineage.h"
#include "debug/inspect/memory.h"
#include "debug/inspect/resources.h"
#include "debug/inspect/survey.h"
#include "debug/inspect/tree.h"
#include "util/text.h"

#include <stdlib.h>

json_t *json_of_members(const JsonMember *members)
{
    json_t *object = json_object();
    for (; members->key; members++)
        json_object_set_new(object, members->key, members->value ? members->value : json_null());
    return object;
}

json_t *json_of_array(const void *items, size_t count, size_t size, Serialiser *serialise)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, serialise((const char *)items + i * size));
    return array;
}

json_t *json_of_bool(bool value)
{
    return json_boolean(value);
}

json_t *json_of_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (!string) {
        char *printable = string_copy(text);
        text_make_printable(printable);
        string = json_string(printable);
        free(printable);
    }
    return string;
}

json_t *u8_json(const void *view)
{
    return json_integer(*(const uint8_t *)view);
}

json_t *u16_json(const void *view)
{
    return json_integer(*(const uint16_t *)view);
}

json_t *u32_json(const void *view)
{
    return json_integer(*(const uint32_t *)view);
}

// clang-format off
SERIALISER(beam_json, BeamPlace, KEY(frame), KEY(vpos), KEY(hpos))
SERIALISER(address_json, NamedAddress, KEY(address), KEY(symbol), KEY_IF(symbol, offset),
           KEY(source), KEY_IF(source, line), KEY(text))
SERIALISER(author_json, Author, KEY(who), PART(at, address_json), PART(beam, beam_json), KEY(name),
           KEY(text))

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a member's name
#define AUTHOR(member) PART_IF(member.who, member, author_json)

// ---- The CPU and memory

SERIALISER(instruction_json, InstructionView, PART(at, address_json),
           EACH(words, view->word_count, u16_json), KEY(is_current), KEY(text), KEY(notes))
SERIALISER(cpu_json, CpuView, ALL(d, u32_json), ALL(a, u32_json), KEY(pc), KEY(usp), KEY(ssp),
           KEY(sr), KEY(flags), PART(instruction, instruction_json))
SERIALISER(code_json, CodeView, ITEMS(instruction_json))
static SERIALISER(past_instruction_json, PastInstruction, PART(beam, beam_json),
                  PART(instruction, instruction_json))
SERIALISER(past_instructions_json, PastInstructions, ITEMS(past_instruction_json))
SERIALISER(memory_json, MemoryView, KEY(address), ITEMS(u8_json))
SERIALISER(search_json, SearchView, KEY(total), EACH(finds, view->count, address_json))
    // clang-format on

    // Four hexadecimal digits a word.
    static json_t *words_json(const Bitmap *bitmap)
{
    size_t length = (size_t)4 * bitmap->width * bitmap->height;
    char *digits = memory_allocate(length + 1);
    for (size_t i = 0; i < length; i++)
        digits[i] = "0123456789ABCDEF"[bitmap->words[i / 4] >> (12 - i % 4 * 4) & 15];
    json_t *string = json_string(digits);
    free(digits);
    return string;
}

// clang-format off
static SERIALISER(bitmap_json, Bitmap, KEY(title), KEY(width), KEY(height), KEY(address),
                  KEY(marked_word), {"words", words_json(view)})
SERIALISER(bitmaps_json, Bitmaps, ITEMS(bitmap_json))
SERIALISER(layout_json, PlaneLayout, KEY(width), KEY(height), KEY(planes), KEY(interleaved),
           KEY(masked), KEY(is_ham), KEY(spacing))
static SERIALISER(resource_json, Resource, KEY(name), KEY(kind), PART(at, address_json), KEY(size),
                  PART_IF(is_bitmap, layout, layout_json))
SERIALISER(resources_json, Resources, ITEMS(resource_json))
    // clang-format on

    // ---- The chips

    static json_t *fields_json(const BitFields *fields)
{
    json_t *object = json_object();
    for (size_t i = 0; i < fields->count; i++)
        json_object_set_new(object, fields->items[i].name, json_integer(fields->items[i].value));
    return object;
}

// clang-format off
SERIALISER(register_json, RegisterView, KEY(name), KEY(offset), KEY(value),
           PART_IF(is_pointer, target, address_json), PART(fields, fields_json), AUTHOR(author))
SERIALISER(custom_json, CustomView, LIST(registers, register_json), ALL(colors, u16_json))
SERIALISER(value_tree_json, ValueTree, KEY(name), KEY(text), KEY(number), KEY(is_address),
           ITEMS(value_tree_json))

static SERIALISER(byte_json, ByteView, KEY(value), PART(fields, fields_json))
static SERIALISER(cia_port_json, CiaPortView, KEY(outputs), PART(pins, byte_json))
static SERIALISER(cia_timer_json, CiaTimerView, KEY(counter), KEY(latch), PART(control, byte_json))
static SERIALISER(cia_json, CiaView, KEY(name), KEY(interrupting), ALL(ports, cia_port_json),
                  ALL(timers, cia_timer_json), KEY(tod), KEY(alarm), KEY(tod_running),
                  PART(icr, byte_json), PART(icr_mask, byte_json), KEY(sdr))
SERIALISER(cias_json, CiasView, ALL(cias, cia_json))

static SERIALISER(sprite_json, SpriteView, KEY(x), KEY(first_line), KEY(end_line), KEY(pos),
                  KEY(ctl), KEY(data), KEY(datb), PART(pointer, address_json), KEY(attached),
                  KEY(armed), KEY(fetching))
SERIALISER(sprites_json, SpritesView, KEY(dma), ALL(sprites, sprite_json))

static SERIALISER(audio_channel_json, AudioChannelView, KEY(side), KEY(state), KEY(dma),
                  KEY(modulates_volume), KEY(modulates_period), KEY(volume), KEY(period),
                  KEY(hertz), PART(sample, address_json), KEY(words), KEY(words_left),
                  KEY(next_word))
SERIALISER(audio_json, AudioView, ALL(channels, audio_channel_json))

static SERIALISER(drive_json, DriveView, KEY(has_disk), KEY(written), KEY(motor), KEY(selected),
                  KEY(cylinder), KEY(head))
SERIALISER(drives_json, DrivesView, EACH(drives, view->drive_count, drive_json), KEY(dma),
           KEY(state), KEY(words_left), PART(pointer, address_json), KEY(syncs), KEY(sync_word))

// ---- The copper and the blitter

SERIALISER(copper_instruction_json, CopperInstruction, KEY(address), KEY(first), KEY(second),
           KEY(kind), KEY(target), KEY(text), KEY(is_current),
           PART_IF(has_run, last_ran, beam_json))
SERIALISER(copper_list_json, CopperList, PART(start, address_json), ITEMS(copper_instruction_json))
SERIALISER(copper_json, CopperView, KEY(state), KEY(danger), ALL(locations, address_json),
           PART(pc, address_json), PART(instruction, copper_instruction_json))

SERIALISER(blit_job_json, BlitJob, KEY(uses), KEY(minterm), KEY(is_line), KEY(descending),
           KEY(width), KEY(height), KEY(text))
static SERIALISER(blit_channel_json, BlitChannelView, KEY(name), KEY(on), KEY(data), KEY(shift),
                  KEY(modulo), PART(pointer, address_json))
static SERIALISER(blit_access_json, BlitAccess, KEY(channel), KEY(wrote), KEY(value),
                  PART(at, address_json))
static SERIALISER(blit_progress_json, BlitProgress, KEY(running), KEY(held), KEY(done), KEY(total),
                  KEY(text), PART_IF(access.channel, access, blit_access_json))
SERIALISER(blitter_json, BlitterView, PART(job, blit_job_json), KEY(formula),
           ALL(channels, blit_channel_json), KEY(first_word_mask), KEY(last_word_mask),
           KEY_IF(job.is_line, error_term), KEY(priority), KEY(zero),
           PART(progress, blit_progress_json), AUTHOR(starter))
static SERIALISER(logged_blit_json, LoggedBlit, PART(job, blit_job_json), PART(start, beam_json),
                  PART_IF(ended, end, beam_json), KEY(taken), KEY(waited), KEY(destination),
                  AUTHOR(starter))
SERIALISER(blit_log_json, BlitLog, KEY(frame), KEY(taken), KEY(waited), ITEMS(logged_blit_json))
static SERIALISER(extent_json, Extent, PART(first, address_json), PART(last, address_json))
SERIALISER(blit_story_json, BlitStory, PART(blitter, blitter_json), PART(before, bitmaps_json),
           PART_IF(now.count, now, bitmaps_json), PART(after, bitmaps_json),
           EACH(extents, view->before.count, extent_json), KEY(changed_words))

// ---- Slots and pixels

SERIALISER(slot_json, SlotView, KEY(hpos), KEY(owner), KEY(access), KEY_IF(access, value),
                  PART_IF(access, at, address_json), KEY(register_name))
static SERIALISER(slot_share_json, SlotShare, KEY(name), KEY(letters), KEY(slots))
SERIALISER(line_json, LineView, KEY(frame), KEY(vpos), KEY(letters), ALL(shares, slot_share_json),
           ITEMS(slot_json))

static SERIALISER(pixel_word_json, PixelWord, KEY(number), KEY(value), KEY(bit), KEY(word),
                  KEY_IF(fetched, hpos), PART_IF(fetched, from, address_json))
static SERIALISER(pixel_sprite_json, PixelSprite, KEY(number), KEY(value), KEY(attached),
                  KEY(in_front), PART_IF(fetched, from, address_json))
static SERIALISER(pixel_ham_json, PixelHam, KEY(component), KEY(value),
                  KEY_IF(has_left, left_color), KEY(run_start))
SERIALISER(pixel_json, PixelView, KEY(x), KEY(y), PART(beam, beam_json), KEY_IF(known, color),
           KEY(in_border), EACH(planes, view->plane_count, pixel_word_json), KEY(bits),
           PART_IF(has_sprite, sprite, pixel_sprite_json), PART_IF(is_ham, ham, pixel_ham_json),
           KEY(half_brite), KEY(front_playfield), KEY_IF(known, color_index),
           KEY_IF(known, color_value), AUTHOR(color_author))

static SERIALISER(lineage_step_json, LineageStep, KEY(parent), KEY(role), PART(at, address_json),
                  {"bit", view->whole_word ? NULL : json_integer(view->bit)}, KEY(value),
                  {"origin", json_string(origin_name(view->origin))},
                  PART_IF(written, beam, beam_json), AUTHOR(author), KEY(detail), KEY(text),
                  KEY(passed_over), KEY(same_as))
SERIALISER(lineage_json, Lineage, PART(pixel, pixel_json), ITEMS(lineage_step_json), KEY(complete),
           KEY(searched_frames))

SERIALISER(raster_json, Raster, KEY(lines), KEY(slots), KEY(first_line), KEY(left), KEY(width),
           KEY(height))
static SERIALISER(mark_json, SurveyMark, KEY(kind), KEY(title), PART(beam, beam_json), KEY(text),
                  PART_IF(has_place, at, address_json))
SERIALISER(survey_json, SurveyView, LIST(lines, u32_json), LIST(late, u32_json), KEY(worst),
           LIST(marks, mark_json), LIST(late_pictures, mark_json))
static SERIALISER(span_json, TimeSpan, KEY(depth), KEY(start), KEY(end), KEY(name),
                  {"idle", json_boolean(view->idle || view->waits_for_blit)})
static SERIALISER(place_cost_json, Total, KEY(address), KEY(source), KEY_IF(source, line), KEY(count),
                  {"clocks", json_integer((json_int_t)cost_busy(&view->own))},
                  {"idle", json_integer((json_int_t)view->own.parts[PART_IDLE])})
SERIALISER(frame_costs_json, FrameCosts, LIST(line_costs, place_cost_json),
           LIST(instruction_costs, place_cost_json),
           {"spans", json_of_array(view->timeline.spans.items, view->timeline.spans.count,
                                   sizeof(TimeSpan), span_json)})
SERIALISER(frame_json, FrameView, KEY(number), EACH(line_starts, view->line_count + 1, u32_json),
           ALL(shares, u32_json), PART(blits, blit_log_json), LIST(copper, copper_instruction_json))
    // clang-format on
