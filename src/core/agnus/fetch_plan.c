#include "core/agnus/fetch_plan.h"

#include "ocsemu/ocsemu.h"

#include <string.h>

enum { HARD_START = 0x18, HARD_STOP = 0xD8, MODE_HIRES = 8 };

// By mode. Seven lores planes fetch as four (ham7_test); more than four hires planes, as none.
static const uint8_t fetched[16] = {0, 1, 2, 3, 4, 5, 6, 4, 0, 1, 2, 3, 4, 0, 0, 0};

// The plane, from 1, that a place in the fetch unit is for; 0 if the slot stays free.
static unsigned plane_at(unsigned mode, unsigned counter)
{
    static const uint8_t order[2][8] = {{0, 4, 6, 2, 0, 3, 5, 1}, {4, 2, 3, 1, 4, 2, 3, 1}};
    unsigned plane = order[mode / MODE_HIRES][counter];
    return plane <= fetched[mode] ? plane : 0;
}

// The 8371 starts only in the slot that DDFSTRT names. The 8372A remembers having passed it, even
// on the line before, and starts in the first even slot that lets it (ecs_test).
static unsigned start_of_8372a(unsigned state, const FetchInputs *inputs, unsigned hpos)
{
    if (hpos == inputs->ddfstrt)
        state |= SEQUENCER_IN_DDF | (hpos >= HARD_START ? SEQUENCER_MAY_START : 0);
    else if (hpos == inputs->ddfstop)
        state &= ~SEQUENCER_IN_DDF;
    bool starts = state & SEQUENCER_IN_DDF && state & SEQUENCER_MAY_START && hpos % 2 == 0;
    return starts ? state | SEQUENCER_RUNNING : state;
}

// DDFSTRT and DDFSTOP are matched by equality: one that is missed has no effect on this line.
static unsigned compare(unsigned state, const FetchInputs *inputs, unsigned hpos)
{
    if (hpos == HARD_START)
        state |= SEQUENCER_MAY_START;
    if (state & SEQUENCER_RUNNING && (hpos == inputs->ddfstop || hpos == HARD_STOP))
        state |= SEQUENCER_STOP_SEEN;
    if (inputs->model == OCS_AGNUS_8372A)
        state = start_of_8372a(state, inputs, hpos);
    else if (state & SEQUENCER_MAY_START && hpos == inputs->ddfstrt)
        state |= SEQUENCER_RUNNING;
    return inputs->enabled ? state : state & ~(SEQUENCER_RUNNING | SEQUENCER_COUNTER);
}

// A stop takes effect between units, and one more unit still runs.
static unsigned begin_unit(unsigned state)
{
    if (state & SEQUENCER_LAST_UNIT)
        state &= ~(SEQUENCER_RUNNING | SEQUENCER_LAST_UNIT | SEQUENCER_MAY_START);
    if (state & SEQUENCER_STOP_SEEN)
        state ^= SEQUENCER_STOP_SEEN | SEQUENCER_LAST_UNIT;
    return state;
}

static Fetch *plan_slot(FetchPlan *plan, Fetch *fetch, unsigned state, unsigned hpos)
{
    unsigned counter = state & SEQUENCER_COUNTER, plane = plane_at(plan->inputs.mode, counter);
    plan->restarts +=
        plan->first_running_hpos < hpos && !(plan->sequencer[hpos] & SEQUENCER_RUNNING);
    plan->first_running_hpos = (uint8_t)MIN(plan->first_running_hpos, hpos);
    if (!plane || hpos >= SHORT_LINE + (unsigned)plan->inputs.long_line)
        return fetch;
    bool last_word =
        state & SEQUENCER_LAST_UNIT && (plan->inputs.mode < MODE_HIRES || counter >= 4);
    plan->owner[hpos] = (uint8_t)(OWNER_BITPLANE + plane - 1);
    *fetch = (Fetch){(uint8_t)hpos, (uint8_t)(plane - 1), last_word, 0};
    return fetch + 1;
}

static void count_rounds(FetchPlan *plan, int fetch_count)
{
    plan->plane_count = fetched[plan->inputs.mode];
    plan->round_clocks = plan->inputs.mode < MODE_HIRES ? 8 : 4;
    for (int i = fetch_count - 1; i >= plan->plane_count; i--) {
        Fetch *last = &plan->fetches[i], *before = last - plan->plane_count;
        if (last->plane == 0 && before->plane == 0 && !last->adds_modulo &&
            last->hpos - before->hpos == plan->round_clocks)
            before->rounds_after = last->rounds_after + 1;
    }
}

static void work_out(FetchPlan *plan, FetchInputs inputs)
{
    plan->inputs = inputs;
    plan->first_running_hpos = UINT8_MAX;
    plan->restarts = 0;
    memset(plan->owner, OWNER_NONE, sizeof plan->owner);
    plan->owner[1] = plan->owner[3] = plan->owner[5] = OWNER_REFRESH;
    plan->owner[SHORT_LINE + inputs.long_line - 1] = OWNER_REFRESH;

    Fetch *fetch = plan->fetches;
    unsigned state = inputs.sequencer;
    for (unsigned hpos = inputs.from_hpos; hpos < LONG_LINE; hpos++) {
        plan->sequencer[hpos] = (uint8_t)state;
        state = compare(state, &inputs, hpos);
        if (!(state & SEQUENCER_COUNTER) && hpos % 2 == 0)
            state = begin_unit(state);
        if (state & SEQUENCER_RUNNING) {
            fetch = plan_slot(plan, fetch, state, hpos);
            state = (state & ~SEQUENCER_COUNTER) | ((state + 1) & SEQUENCER_COUNTER);
        }
    }
    if (inputs.model == OCS_AGNUS_8372A)
        state &= ~SEQUENCER_MAY_START;
    plan->sequencer[LONG_LINE] = state & ~SEQUENCER_STOP_SEEN;
    fetch->hpos = UINT8_MAX;
    count_rounds(plan, (int)(fetch - plan->fetches));
}

const FetchPlan *fetch_plan_for(FetchPlan kept[KEPT_PLANS], FetchInputs inputs)
{
    uint64_t key;
    _Static_assert(sizeof key == sizeof inputs, "the inputs are hashed as one integer");
    memcpy(&key, &inputs, sizeof key);
    FetchPlan *plan = &kept[(key * 0x9E3779B97F4A7C15 >> 59) % KEPT_PLANS];
    if (memcmp(&plan->inputs, &inputs, sizeof inputs) != 0)
        work_out(plan, inputs);
    return plan;
}
