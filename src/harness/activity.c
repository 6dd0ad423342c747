#include "harness/activity.h"

#include "core/machine/state/stream.h"

enum { LEAST_WINDOW = 10, MOST_WINDOW = 100, PLACE_BYTES = 8 };

int64_t activity_window(int64_t frames)
{
    return frames < 2 * LEAST_WINDOW ? 0 : MIN(frames / 2, MOST_WINDOW);
}

int64_t activity_drift(int64_t frames)
{
    return 2 + frames / 20;
}

static uint32_t *samples_at(Activity *activity, uint32_t pc)
{
    return &activity->samples[pc / PLACE_BYTES % (ACTIVITY_PLACES - 1)];
}

static void sample_pc(void *context)
{
    Activity *activity = context;
    uint32_t pc = activity->machine->cpu.instruction_pc & ADDRESS_MASK;
    if (++*samples_at(activity, pc) > *samples_at(activity, activity->usual_pc))
        activity->usual_pc = pc;
}

Observer activity_observer(Activity *activity, const ocs_machine *machine)
{
    activity->machine = machine;
    return (Observer){.line = sample_pc, .context = activity};
}

void activity_end_frame(Activity *activity)
{
    ocs_field field = ocs_last_field(activity->machine);
    uint64_t picture = hash_bytes(0, field.rgb, (size_t)3 * OCS_FIELD_WIDTH * field.height);
    uint64_t *before = &activity->pictures[field.interlaced && field.long_field];
    activity->still_frames = picture == *before ? activity->still_frames + 1 : 0;
    activity->longest_still = MAX(activity->longest_still, activity->still_frames);
    activity->frames++;
    *before = picture;
}

bool activity_is_hang(const Activity *still, const Activity *standard)
{
    int64_t balance = 0;
    for (size_t i = 0; i < ACTIVITY_PLACES; i++)
        balance += standard->samples[i] ? -(int64_t)still->samples[i] : still->samples[i];
    return 2 * standard->longest_still < still->frames || balance > 0;
}
