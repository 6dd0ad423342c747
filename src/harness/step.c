#include "harness/step.h"

#include "formats/picture.h"

#include <inttypes.h>

Step step_start(const Test *test, const Part *part, Result *result, const char *output_folder,
                bool update)
{
    return (Step){
        .part = part,
        .result = result,
        .stage = part->after_log || part->after_symbol ? WAITING : SCHEDULED,
        .first_frame = part->frame,
        .checkpoint = {.part = part,
                       .result = result,
                       .golden_folder = test->stem,
                       .output_folder = output_folder,
                       .updating = update && !test->expected_failure},
        .rate = part->min_rate ? picture_rate_start(part, test->machine.ntsc)
                               : (PictureRate){.part = part},
    };
}

// ---- What a step needs of the next frame

bool step_has_memory_budget(const Step *step)
{
    return step->stage != OVER && (step->part->max_chip || step->part->max_memory);
}

// Whether one of its frames may be this one, or so soon that this one is needed to make sense of
// it.
static bool is_near(const Step *step, int64_t frame, int frames_before)
{
    int64_t earliest = step->stage == WAITING ? frame + step->part->frame : step->first_frame;
    return step->stage != OVER && frame >= earliest - frames_before;
}

bool step_counts(const Step *step, int64_t frame, PictureSign sign)
{
    const Part *part = step->part;
    return (part->min_rate || part->picture_number) && part->sign == sign &&
           !step->pictures.by_marks && is_near(step, frame, FIELDS_IN_PICTURE);
}

bool step_needs_drawing(const Step *step, int64_t frame)
{
    const Part *part = step->part;
    if (part->kind != PART_CHECKPOINT)
        return step_counts(step, frame, COUNT_PIXELS);
    if (part->picture_number)
        return step_counts(step, frame, COUNT_PIXELS) ||
               (is_near(step, frame, FIELDS_IN_PICTURE - 1) &&
                step->pictures.count + FIELDS_IN_PICTURE >= part->picture_number);
    if (!part->picture || !is_near(step, frame, FIELDS_IN_PICTURE - 1))
        return false;
    return step->stage == WAITING ||
           (frame + 1 - step->first_frame) % part->every < FIELDS_IN_PICTURE;
}

// ---- Going through a frame

void step_give_input(Step *step, Emulation *emulation, int64_t frame, InputScript *given)
{
    const InputScript *script = &step->part->script;
    while (step->stage != WAITING && step->next_event < script->count &&
           step->first_frame + script->items[step->next_event].frame <= frame) {
        InputEvent event = script->items[step->next_event++];
        emulation_input(emulation, event);
        event.frame = frame;
        input_script_add(given, event);
    }
}

void step_give_up(Step *step, const char *when)
{
    const Part *part = step->part;
    Error line;
    if (step->stage != WAITING && part->picture_number)
        error_set(&line, "it waited for picture %" PRId64 ", and counted %" PRId64,
                  part->picture_number + part->frames - 1, step->pictures.count);
    else if (step->stage != WAITING)
        error_set(&line, "it waited for frame %" PRId64, step->first_frame + part->frames - 1);
    else if (part->after_log)
        error_set(&line, "it waited for the log text '%s'", part->after_log);
    else
        error_set(&line, "it waited for the symbol '%s'%s", part->after_symbol,
                  step->address == NO_ADDRESS ? ", which the program does not have" : "");
    error_set(&line, "never reached %s: %s", when, line.text);
    result_add(step->result, NOTE_FAILURE, part->heading->value, line.text);
    bool has_only_to_be_reached = part->kind == PART_CHECKPOINT && !part->picture && !part->sound;
    step->result->is_untested |=
        !has_only_to_be_reached || (part->after_symbol && step->address == NO_ADDRESS);
    step->stage = OVER;
    step->next_event = part->script.count;
}

static void wait_for_cue(Step *step, const GuestLog *log, int64_t frame)
{
    const Part *part = step->part;
    if (part->after_log ? guest_log_gained(log, part->after_log) : step->symbol_reached) {
        step->stage = SCHEDULED;
        step->first_frame = frame + part->frame;
    } else if (frame + 1 >= part->timeout) {
        Error when;
        error_set(&when, "in %" PRId64 " frames (timeout)", part->timeout);
        step_give_up(step, when.text);
    }
}

static void finish(Step *step, int64_t frame)
{
    if (step->part->kind == PART_CHECKPOINT)
        checkpoint_finish(&step->checkpoint, frame);
    if (step->part->min_rate)
        picture_rate_finish(&step->rate, frame, step->result);
    if (step->part->max_lines)
        line_budget_finish(step->profiler, step->part, step->result);
    memory_peak_finish(&step->peak, step->part, step->result);
    step->stage = OVER;
}

// Until its picture has come, a program's first mark begins the count again.
static bool count_picture(Step *step, const ocs_machine *machine, bool marked, int64_t frame)
{
    const Part *part = step->part;
    PictureCount *pictures = &step->pictures;
    if (marked && part->prefers_marks && !pictures->by_marks &&
        pictures->count < part->picture_number)
        *pictures = (PictureCount){.by_marks = true};
    bool is_new = marked;
    if (step_counts(step, frame, part->sign))
        is_new = picture_rate_sees_new(&step->rate, machine, 0, marked);
    if (step->stage != SCHEDULED || frame < step->first_frame)
        return false;
    pictures->count += is_new;
    pictures->frames_without = is_new ? 0 : pictures->frames_without + 1;
    return is_new;
}

static void look_for_picture(Step *step, const ocs_machine *machine, bool marked, int64_t frame)
{
    const Part *part = step->part;
    bool is_new = count_picture(step, machine, marked, frame);
    int64_t offset = step->pictures.count - part->picture_number;
    if (is_new && offset >= 0) {
        checkpoint_frame(&step->checkpoint, machine, offset, frame);
        if (offset == part->frames - 1)
            finish(step, frame);
    } else if (step->stage == SCHEDULED && step->pictures.frames_without >= part->timeout) {
        Error when;
        error_set(&when, "in %" PRId64 " frames without a new picture (timeout)", part->timeout);
        step_give_up(step, when.text);
    }
}

void step_look_at_frame(Step *step, const ocs_machine *machine, const GuestLog *log,
                        MemoryReading memory, int64_t frame)
{
    const Part *part = step->part;
    if (step->stage == WAITING)
        wait_for_cue(step, log, frame);
    if (part->picture_number) {
        look_for_picture(step, machine, log->marked, frame);
        return;
    }
    int64_t offset = step->stage == SCHEDULED ? frame - step->first_frame : -1;
    if (step_counts(step, frame, part->sign))
        picture_rate_frame(&step->rate, machine, offset, log->marked);
    if (offset < 0)
        return;
    if (part->kind == PART_CHECKPOINT)
        checkpoint_frame(&step->checkpoint, machine, offset, frame);
    memory_peak_frame(&step->peak, memory, frame);
    if (offset == part->frames - 1)
        finish(step, frame);
}
