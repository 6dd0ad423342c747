// Opening a run, filling its timeline, playing it and moving the cursor.
#include "debug/inspect/cpu.h"
#include "debug/inspect/dma.h"
#include "debug/inspect/pictures/pictures.h"
#include "front/web/request.h"

#include <stdlib.h>
#include <string.h>

// So that any frame is a fraction of a second away, and no request keeps the next waiting.
enum { SNAPSHOT_SPACING = 40, SNAPSHOT_BYTES = 600 << 20, FRAMES_AT_ONCE = 10 };
enum { STEP_FRAMES = 10 }; // how far a step may go

static void begin_frames(Inspector *inspector)
{
    Moment start = history_start(inspector->debugger);
    inspector->starts.count = 0;
    LIST_APPEND(&inspector->starts, start);
    inspector->cursor = start;
    inspector->filled = inspector->first_frame = ocs_frame_count(inspector->debugger->machine);
}

static json_t *describe_machine(const ocs_machine *machine)
{
    json_t *groups = json_array(), *owners = json_array();
    for (OwnerGroup group = 0; group < GROUP_COUNT; group++)
        json_array_append_new(groups, json_pack("{sssi}", "name", owner_group_name(group), "color",
                                                (int)owner_group_color(group)));
    for (SlotOwner owner = 0; owner <= OWNER_BLITTER_IDLE; owner++)
        json_array_append_new(owners, json_pack("{sssi}", "name", slot_owner_name(owner), "group",
                                                (int)slot_owner_group(owner)));
    Raster raster = view_raster(machine);
    json_t *answer = raster_json(&raster);
    json_object_update_new(answer, json_pack("{sososi}", "groups", groups, "owners", owners,
                                             "sample_rate", OCS_SAMPLE_RATE));
    return answer;
}

// If it fails, the run that was open stays.
static json_t *open_run(Request *request)
{
    Inspector *inspector = request->inspector;
    Bundle bundle = {json_incref(request->values), inspector->next_files};
    inspector->next_files = (FileList){0};
    MachineOptions *options = memory_allocate(sizeof *options);
    Debugger *debugger =
        bundle_open(&bundle, options, survey_sink(&inspector->survey), request->error);
    bundle_free(&bundle);
    if (!debugger) {
        input_script_free(&options->script);
        free(options);
        return NULL;
    }
    inspector_close_run(inspector);
    inspector->options = options;
    inspector->debugger = debugger;
    debugger->snapshots.spacing = SNAPSHOT_SPACING;
    debugger->snapshots.budget = SNAPSHOT_BYTES;
    begin_frames(inspector);
    return describe_machine(debugger->machine);
}

// ---- Running frames

static int64_t frames_run(const Inspector *inspector)
{
    return inspector->first_frame + (int64_t)inspector->starts.count - 1;
}

// False if the guest has reset the machine, which counts frames from 0 again.
static bool note_frame_end(Inspector *inspector, int64_t frame)
{
    const ocs_machine *machine = inspector->debugger->machine;
    Moment start = peek_moment(machine);
    if (ocs_frame_count(machine) == frame + 1 && frame == frames_run(inspector))
        LIST_APPEND(&inspector->starts, start);
    return ocs_frame_count(machine) == frame + 1;
}

static json_t *begin_survey(Request *request)
{
    Inspector *inspector = request->inspector;
    travel(inspector, inspector->starts.items[0]);
    survey_free(&inspector->survey);
    survey_begin(&inspector->survey, request->debugger, NULL);
    inspector->filled = inspector->first_frame;
    return json_object();
}

static json_t *attach_last_picture(Request *request)
{
    Picture picture = {0};
    picture_from_machine(&picture, request->debugger->machine);
    return attach_picture(request, &picture);
}

// Runs a few frames towards "until". Once it is there, the answer has the picture and the survey.
static json_t *fill(Request *request)
{
    Inspector *inspector = request->inspector;
    Survey *survey = &inspector->survey;
    int64_t until = number_in(request, "until");
    travel(inspector, inspector->starts.items[inspector->filled - inspector->first_frame]);
    bool ended = false;
    for (int i = 0; i < FRAMES_AT_ONCE && inspector->filled < until && !ended; i++) {
        if (survey->debugger)
            survey_run_frame(survey);
        else
            debugger_finish_frame(request->debugger);
        ended = !note_frame_end(inspector, inspector->filled);
        inspector->filled += !ended;
    }
    bool arrived = ended || inspector->filled >= until;
    json_t *answer = arrived ? attach_last_picture(request) : json_object();
    SurveyView view = arrived && survey->debugger ? view_survey(survey) : (SurveyView){0};
    json_object_update_new(answer, json_pack("{sIsbso}", "filled", (json_int_t)inspector->filled,
                                             "ended", ended, "survey",
                                             view.lines.count ? survey_json(&view) : json_null()));
    survey_view_free(&view);
    return answer;
}

// Of one colour and silent, as while a disk loads.
static bool is_blank(const ocs_machine *machine)
{
    enum { QUIET = 64 };
    ocs_field field = ocs_last_field(machine);
    ocs_sound sound = ocs_last_sound(machine);
    for (size_t i = 0; i < 2 * sound.count; i++)
        if (abs(sound.samples[i]) > QUIET)
            return false;
    size_t size = (size_t)field.height * FIELD_ROW_BYTES - PICTURE_PIXEL_BYTES;
    return memcmp(field.rgb, field.rgb + PICTURE_PIXEL_BYTES, size) == 0;
}

// One frame from the cursor: its picture, and then its sound.
static json_t *play(Request *request)
{
    Inspector *inspector = request->inspector;
    Debugger *debugger = request->debugger;
    travel(inspector, inspector->cursor);
    int64_t frame = ocs_frame_count(debugger->machine);
    ocs_set_mixing(debugger->machine, true);
    debugger_finish_frame(debugger);
    ocs_sound sound = ocs_last_sound(debugger->machine);
    json_t *answer = attach_last_picture(request);
    bytes_append(request->bytes, sound.samples, 2 * sound.count * sizeof *sound.samples);
    json_object_set_new(answer, "is_blank", json_boolean(is_blank(debugger->machine)));
    ocs_set_mixing(debugger->machine, false);
    bool was_reset = !note_frame_end(inspector, frame);
    if (was_reset) {
        debugger_begin_anew(debugger);
        begin_frames(inspector);
    }
    inspector->cursor = peek_moment(debugger->machine);
    json_object_update_new(answer, json_pack("{sIsisb}", "frame",
                                             (json_int_t)ocs_frame_count(debugger->machine) - 1,
                                             "samples", (int)sound.count, "was_reset", was_reset));
    return answer;
}

// It takes the place of the future.
static json_t *give_input(Request *request)
{
    static const char *const names[] = {
        [INPUT_KEY_DOWN] = "key-down", [INPUT_KEY_UP] = "key-up",
        [INPUT_MOUSE_X] = "mouse-x",   [INPUT_MOUSE_Y] = "mouse-y",
        [INPUT_MOUSE_PRESS] = "press", [INPUT_MOUSE_RELEASE] = "release",
        [INPUT_JOYSTICK] = "joystick", [INPUT_DISK] = "disk"};
    Inspector *inspector = request->inspector;
    Edit edit = {.kind = EDIT_INPUT, .input.value = number_in(request, "value")};
    while (edit.input.kind < COUNT_OF(names) &&
           strcmp(names[edit.input.kind], text_in(request, "kind")) != 0)
        edit.input.kind++;
    if (edit.input.kind == COUNT_OF(names))
        return REFUSE(request, "there is no such input");
    travel(inspector, inspector->cursor);
    if (!debugger_edit(request->debugger, edit, request->error))
        return NULL;
    while (inspector->starts.items[inspector->starts.count - 1] > inspector->cursor)
        inspector->starts.count--;
    inspector->filled = MIN(inspector->filled, frames_run(inspector));
    inspector->lineage.complete = true;
    survey_free(&inspector->survey);
    frame_view_free(&inspector->frame);
    return json_object();
}

// ---- The cursor

static json_t *arrive(Request *request, Moment moment, const char *note)
{
    Debugger *debugger = request->debugger;
    travel(request->inspector, MAX(moment, history_start(debugger)));
    request->inspector->cursor = debugger_leave_present(debugger);
    BeamPlace beam = peek_beam(debugger->machine);
    InstructionView instruction = view_instruction(debugger, peek_pc(debugger->machine));
    BlitterView blitter = view_blitter(debugger);
    CopperView copper = view_copper(debugger);
    return json_pack("{sosososos s}", "beam", beam_json(&beam), "instruction",
                     instruction_json(&instruction), "blitter", blitter_json(&blitter), "copper",
                     copper_json(&copper), "note", note);
}

static json_t *go(Request *request)
{
    const FrameView *frame = requested_frame(request);
    if (!frame)
        return NULL;
    return arrive(request,
                  2 * frame_clock_at(frame, number_in(request, "vpos"), number_in(request, "hpos")),
                  "");
}

static bool goal_of_unit(const char *unit, const ocs_machine *machine, Goal *goal)
{
    if (strcmp(unit, "instruction") == 0)
        *goal = goal_instructions(1);
    else if (strcmp(unit, "copper") == 0)
        *goal = goal_copper_instructions(machine, 1);
    else if (strcmp(unit, "word") == 0)
        *goal = goal_blitter(SLOT_BLIT_WORD, 1);
    else
        return false;
    return true;
}

// Gives up after some frames, since the page has no other way to cancel.
static bool run_briefly(Debugger *debugger, Goal goal)
{
    debugger_start(debugger, goal);
    for (int ticks = 0; debugger_is_running(debugger); ticks++) {
        if (ticks == (goal.way == WAY_BACKWARDS ? 4 * SNAPSHOT_SPACING : STEP_FRAMES))
            debugger_interrupt(debugger);
        debugger_tick(debugger);
    }
    return debugger->stop.kind != STOP_INTERRUPTED && debugger->stop.kind != STOP_HISTORY_BEGINS;
}

static json_t *step(Request *request)
{
    Inspector *inspector = request->inspector;
    Debugger *debugger = request->debugger;
    bool back = number_in(request, "back"), found = true;
    Moment target = 2 * (inspector->cursor / 2 + (back ? -1 : 1));
    Goal goal;
    debugger_replay(debugger, inspector->cursor, inspector->cursor, (Observer){0});
    if (goal_of_unit(text_in(request, "unit"), debugger->machine, &goal)) {
        goal.way = back ? WAY_BACKWARDS : WAY_FORWARDS;
        found = run_briefly(debugger, goal);
        target = peek_moment(debugger->machine);
    }
    if (!found || target < history_start(debugger))
        return arrive(request, inspector->cursor, "There is no such step nearby.");
    if (target / 2 >= inspector->starts.items[inspector->starts.count - 1] / 2)
        return arrive(request, inspector->cursor, "The run ends here. Play goes on from it.");
    return arrive(request, target, "");
}

// To the next time in the cursor's frame that the CPU comes to the address, or else the first.
static json_t *visit(Request *request)
{
    Inspector *inspector = request->inspector;
    const Moment *end = inspector->starts.items + inspector->starts.count - 1;
    if (inspector->starts.count < 2)
        return REFUSE(request, "no frame has been run");
    while (end[-1] / 2 > inspector->cursor / 2 && end - 1 > inspector->starts.items)
        end--;
    uint32_t address = (uint32_t)number_in(request, "address");
    Moment found = first_visit(request->debugger, address, inspector->cursor + 1, *end - 1);
    if (found == MOMENT_NEVER)
        found = first_visit(request->debugger, address, end[-1], *end - 1);
    return arrive(request, found == MOMENT_NEVER ? inspector->cursor : found, "");
}

const RequestKind run_requests[] = {
    {"open", open_run}, {"survey", begin_survey}, {"fill", fill},
    {"play", play},     {"input", give_input},    {"go", go},
    {"step", step},     {"visit", visit},         {0},
};
