#include "front/director.h"

#include "debug/control/rebuild.h"
#include "os/clock.h"
#include "os/signals.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    BREAK_PATIENCE = 100, // by how many frames a new build may be slower to its breakpoint
};

#define SAY(director, ...) (error_set(&(director)->notice, __VA_ARGS__), (director)->notices++)

static void tell(Director *director, const Error *error)
{
    report("%s", error->text);
    SAY(director, "%s", error->text);
}

int64_t director_frame(const Director *director)
{
    return director->debugger->emulation->frame - 1;
}

// ---- Input

static void give_input(Director *director, InputEvent event)
{
    event.frame = director_frame(director);
    debugger_edit(director->debugger, (Edit){.kind = EDIT_INPUT, .input = event}, &(Error){0});
}

void director_input(Director *director, InputEvent event)
{
    director->replayed.count = director->next_replayed;
    give_input(director, event);
}

// Each event is given once: after that, the debugger's history has it.
static void replay_due_input(Director *director)
{
    const InputScript *script = &director->replayed;
    bool frame_has_ended = director->live_frames != director->debugger->live_frames;
    director->live_frames = director->debugger->live_frames;
    while (frame_has_ended && director->next_replayed < script->count &&
           script->items[director->next_replayed].frame <= director_frame(director))
        give_input(director, script->items[director->next_replayed++]);
}

static void add_users_input(InputScript *script, const Edits *edits, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (edits->items[i].kind == EDIT_INPUT)
            LIST_APPEND(script, edits->items[i].input);
}

InputScript director_past_input(const Director *director)
{
    const Debugger *debugger = director->debugger;
    InputScript script = {0};
    input_script_merge(&script, (InputScript){debugger->emulation->options->script.items,
                                              debugger->emulation->next_event});
    add_users_input(&script, &debugger->edits, debugger->edits.done);
    input_script_sort(&script);
    return script;
}

static InputScript all_users_input(const Director *director)
{
    InputScript script = {0};
    add_users_input(&script, &director->debugger->edits, director->debugger->edits.count);
    for (size_t i = director->next_replayed; i < director->replayed.count; i++)
        LIST_APPEND(&script, director->replayed.items[i]);
    return script;
}

// ---- Errands

static void head_for_frame(Director *director)
{
    Debugger *debugger = director->debugger;
    int64_t left = director->destination - director_frame(director);
    bool has_ended = director->is_attended && ocs_current_status(debugger->machine) != OCS_RUNNING;
    Goal goal = goal_frames(left);
    goal.ignores_breaks = true;
    if (left > 0 && !has_ended)
        debugger_start(debugger, goal);
    else
        director->errand = ERRAND_NONE;
}

static void arrive_at_start(Director *director)
{
    Error error;
    director->errand = ERRAND_NONE;
    if (start_check_found(&director->start, director->debugger, &error)) {
        director->mark.first = director->mark.last = director_frame(director);
        return;
    }
    director->has_failed = director->builds == 0 && !director->watches;
    if (director->has_failed)
        director->notice = error;
    else
        tell(director, &error);
}

static void go_on_with_errand(Director *director)
{
    Debugger *debugger = director->debugger;
    replay_due_input(director);
    if (director->errand == ERRAND_START)
        start_keep_seeking(debugger);
    if (debugger_is_running(debugger)) {
        // In this build the breakpoint must have come earlier.
        if (director->errand == ERRAND_BREAK && !debugger_is_travelling(debugger) &&
            director_frame(director) > director->destination + BREAK_PATIENCE)
            debugger_start(debugger, goal_reverse_continue());
    } else if (director->errand == ERRAND_START) {
        arrive_at_start(director);
    } else if (director->errand == ERRAND_FRAME && debugger->stop.kind != STOP_INTERRUPTED) {
        head_for_frame(director);
    } else {
        director->errand = ERRAND_NONE;
    }
}

// Whoever attends must not find the machine half-way.
static void finish_errand(Director *director)
{
    while (director->is_attended && director->errand) {
        if (signals_interrupted())
            debugger_interrupt(director->debugger);
        debugger_tick(director->debugger);
        go_on_with_errand(director);
    }
}

static void drop_errand(Director *director)
{
    if (director->errand == ERRAND_START)
        start_check_found(&director->start, director->debugger, &(Error){0});
    director->errand = ERRAND_NONE;
}

// Frames differ a little in length, so this is a moment just before the frame.
static Moment estimate_moment(const Director *director, int64_t frame)
{
    const ocs_machine *machine = director->debugger->machine;
    int64_t count = frame - director_frame(director) - 1;
    BeamPlace last = goal_beam_limits(machine);
    int64_t clocks = count < 0 ? (last.vpos + 1) * LONG_LINE : last.vpos * SHORT_LINE;
    return peek_moment(machine) + 2 * count * clocks;
}

static void set_out_for_frame(Director *director, int64_t frame)
{
    Debugger *debugger = director->debugger;
    drop_errand(director);
    const Snapshot *nearest =
        snapshots_before(&debugger->snapshots, estimate_moment(director, frame));
    Moment moment = (nearest ? nearest : debugger->snapshots.items)->moment;
    if (frame < director_frame(director) || moment > peek_moment(debugger->machine))
        debugger_run(debugger, goal_travel(moment));
    director->live_frames = debugger->live_frames;
    director->errand = ERRAND_FRAME;
    director->destination = frame;
    head_for_frame(director);
}

void director_seek(Director *director, int64_t frame)
{
    bool plays_on = director->is_attended && debugger_is_running(director->debugger);
    set_out_for_frame(director, frame);
    finish_errand(director);
    if (plays_on)
        debugger_start(director->debugger, goal_none());
}

void director_skip(Director *director, int64_t frames)
{
    bool is_under_way = director->errand == ERRAND_FRAME;
    int64_t from = is_under_way ? director->destination : director_frame(director);
    director_seek(director, MAX(from + frames, 1));
}

void director_pause(Director *director, bool paused)
{
    director->is_paused = paused;
    if (paused && !director->errand)
        debugger_interrupt(director->debugger);
}

static bool set_out_for_start(Director *director, Error *error)
{
    if (!start_seek(&director->start, director->debugger, error))
        return false;
    director->errand = ERRAND_START;
    return true;
}

bool director_begin(Director *director, Error *error)
{
    const Start *start = &director->start;
    if (start_is_sought(start)) {
        director->mark.kind = MARK_SOUGHT;
        if (!set_out_for_start(director, error))
            return false;
    } else if (start->frame > 0) {
        director->mark = (Mark){MARK_MOMENT, start->frame, start->frame, false};
        set_out_for_frame(director, start->frame);
    }
    finish_errand(director);
    return !director->has_failed || FAIL(error, "%s", director->notice.text);
}

void director_attend(Director *director, bool attended)
{
    drop_errand(director);
    director->is_attended = attended;
    director->is_paused = false;
}

void director_begin_anew(Director *director)
{
    drop_errand(director);
    director->replayed.count = director->next_replayed;
    debugger_begin_anew(director->debugger);
}

void director_mark(Director *director)
{
    Mark *mark = &director->mark;
    int64_t shown = MAX(director_frame(director) - 1, 0);
    if (mark->kind == MARK_STRETCH) {
        *mark = (Mark){0};
        SAY(director, "The mark is gone");
    } else if (mark->kind == MARK_MOMENT && shown > mark->first && mark->is_users) {
        *mark = (Mark){MARK_STRETCH, mark->first, shown, true};
        SAY(director, "Looping frames %" PRId64 " to %" PRId64 "; mark again to stop", mark->first,
            shown);
    } else {
        *mark = (Mark){MARK_MOMENT, shown, shown, true};
        SAY(director, "Marked frame %" PRId64 "; mark a later one to loop", shown);
    }
}

// ---- Other programs, and new builds

static PathList own_paths(const Director *director)
{
    return (PathList){(const char **)director->paths.items, director->paths.count};
}

static void watch_program(Director *director, PathList paths)
{
    StringList copies = {0};
    for (size_t i = 0; i < paths.count; i++)
        string_list_add(&copies, string_copy(paths.items[i]));
    string_list_free(&director->paths);
    director->paths = copies;
    watch_free(&director->watch);
    watch_add_program(&director->watch, own_paths(director), director->debugger->emulation);
}

// Takes over the input, which is then replayed.
static bool replace_program(Director *director, PathList paths, InputScript input)
{
    Debugger *debugger = director->debugger;
    Error error;
    Emulation *other = NULL;
    if (debugger->emulation->options->save_disks &&
        !emulation_save_disks(debugger->emulation, &error))
        tell(director, &error);
    if (!(other = emulation_open(paths, debugger->emulation->options, &error))) {
        tell(director, &error);
        input_script_free(&input);
        return false;
    }
    drop_errand(director);
    meter_end_build(&director->meter, debugger);
    debugger_exchange(debugger, other);
    if (!other->options->save_disks && !emulation_save_disks(other, &error))
        tell(director, &error);
    emulation_close(other);
    input_script_free(&director->replayed);
    director->replayed = input;
    director->next_replayed = 0;
    director->live_frames = debugger->live_frames;
    director->builds++;
    return true;
}

bool director_open(Director *director, PathList paths)
{
    if (!replace_program(director, paths, (InputScript){0}))
        return false;
    watch_program(director, paths);
    director->mark = (Mark){0};
    director->meter.owes_comparison = false;
    director->is_paused = false;
    SAY(director, "Started %s", path_name(emulation_name(director->debugger->emulation)));
    return true;
}

// A machine that stands still comes back to the picture that it showed.
static void go_to_mark(Director *director, bool stands_still, int64_t was_at)
{
    const Mark *mark = &director->mark;
    Error error;
    if (mark->kind == MARK_SOUGHT && !stands_still) {
        if (!set_out_for_start(director, &error))
            tell(director, &error);
    } else if (stands_still && (director->is_attended || !mark->is_users)) {
        set_out_for_frame(director, was_at);
    } else if (mark->kind) {
        set_out_for_frame(director, mark->first + stands_still);
    }
    finish_errand(director);
}

static void note_stand(Director *director)
{
    const Debugger *debugger = director->debugger;
    bool runs = debugger_is_running(debugger);
    if (director->is_attended && !runs && director->stand.arrival == peek_moment(debugger->machine))
        return;
    director->stand =
        (Stand){director->errand == ERRAND_FRAME ? director->destination : director_frame(director),
                !runs && debugger->stop.kind == STOP_BREAK, MOMENT_NEVER};
}

static void go_on_to_break(Director *director)
{
    if (!debugger_continue(director->debugger, &(Error){0}))
        return;
    director->errand = ERRAND_BREAK;
    director->destination = director->stand.frame;
    finish_errand(director);
    if (director->debugger->stop.kind != STOP_HISTORY_BEGINS)
        return;
    director_seek(director, director->stand.frame);
    SAY(director, "%s, with no breakpoint on its way", director->notice.text);
}

static void take_up_build(Director *director)
{
    Debugger *debugger = director->debugger;
    bool was_running = debugger_is_running(debugger);
    note_stand(director);
    if (!replace_program(director, own_paths(director), all_users_input(director)))
        return;
    watch_forget_guests_files(&director->watch);
    SAY(director, "New build of %s", path_name(emulation_name(debugger->emulation)));
    go_to_mark(director, director->is_attended ? !was_running : director->is_paused,
               director->stand.frame);
    if (!director->is_attended)
        return;
    if (was_running)
        debugger_continue(debugger, &(Error){0});
    else if (director->stand.is_at_break)
        go_on_to_break(director);
    report("%s, at frame %" PRId64, director->notice.text, director_frame(director));
    if (debugger_is_running(debugger))
        return;
    director->stand.arrival = peek_moment(debugger->machine);
    loop_tell_stop(director->face.loop);
}

// ---- As a face

// A profiler needs a frame or two to learn where the program waits.
static void measure(Director *director)
{
    enum { LEAD_IN = 3, FRAMES_OF_A_MOMENT = 50 };
    const Mark *mark = &director->mark;
    bool is_near =
        !director->errand || (director->errand == ERRAND_FRAME &&
                              director->destination - director_frame(director) <= LEAD_IN);
    meter_update(&director->meter, director->debugger, director->measures && is_near);
    bool plays_on = mark->kind != MARK_STRETCH && !director->is_paused;
    Error line;
    if (mark->kind && !director->errand &&
        meter_compare(&director->meter, mark->first,
                      mark->last + (plays_on ? FRAMES_OF_A_MOMENT : 0), &line))
        tell(director, &line);
}

// Whoever else observes the machine, as a profile does, must have finished with it.
static void look_for_build(Director *director)
{
    Debugger *debugger = director->debugger;
    debugger_note_sources(debugger);
    if (debugger->guests.count == (director->meter.profiler != NULL) &&
        watch_changed(&director->watch, debugger->emulation, seconds_now()))
        take_up_build(director);
}

static void play_on(Director *director)
{
    const Mark *mark = &director->mark;
    if (mark->kind == MARK_STRETCH && director_frame(director) > mark->last)
        set_out_for_frame(director, mark->first);
    if (!debugger_is_running(director->debugger))
        debugger_start(director->debugger, goal_none());
}

static bool poll(Face *face)
{
    Director *director = (Director *)face;
    go_on_with_errand(director);
    measure(director);
    if (director->watches)
        look_for_build(director);
    if (!director->is_attended && !director->is_paused && !director->errand)
        play_on(director);
    return false;
}

void director_init(Director *director, Debugger *debugger, PathList paths)
{
    *director = (Director){.face.poll = poll, .debugger = debugger, .stand.arrival = MOMENT_NEVER};
    watch_program(director, paths);
}

void director_free(Director *director)
{
    meter_free(&director->meter, director->debugger);
    string_list_free(&director->paths);
    watch_free(&director->watch);
    input_script_free(&director->replayed);
}
