// The blitter's time, booked to the instruction that started each blit.
#include "debug/profile/accounts.h"

void blits_begin(Profiler *profiler)
{
    const Agnus *agnus = &profiler->accounts->machine->agnus;
    profiler->accounts->blit = (BlitAccount){.runs = agnus->blitter.running,
                                             .site = ROOT_MAIN,
                                             .since = agnus->clock,
                                             .counted_to = agnus->clock,
                                             .cycles = UINT64_MAX};
}

void blits_count_slots(Profiler *profiler)
{
    BlitAccount *blit = &profiler->accounts->blit;
    const Agnus *agnus = &profiler->accounts->machine->agnus;
    if (!blit->runs)
        return;
    int end = MIN(agnus_hpos(agnus, agnus->clock), LONG_LINE);
    unsigned slots = 0;
    for (int hpos = MAX(agnus_hpos(agnus, blit->counted_to), 0); hpos < end; hpos++)
        slots += agnus->owner[hpos] >= OWNER_BLITTER_A;
    blit->slots += slots;
    blit->counted_to = agnus->clock;
}

// With the bus to itself.
static uint64_t cycles_needed(const Blitter *blitter)
{
    enum { TO_DRAIN = 2 };
    uint64_t each = 1;
    while (blitter->line_mode ? blitter->cycles[FIRST_WORD_CYCLE + each - 1] != CYCLE_LINE_DOT
                              : !(blitter->cycles[FIRST_WORD_CYCLE + each - 1] & CYCLE_ENDS_WORD))
        each++;
    return FIRST_WORD_CYCLE + TO_DRAIN +
           each * blitter->height * (blitter->line_mode ? 1 : blitter->width);
}

static void end_blit(Profiler *profiler, Clock now)
{
    Accounts *accounts = profiler->accounts;
    BlitAccount *blit = &accounts->blit;
    uint64_t clocks = (uint64_t)(now - blit->since);
    BlitCost *cost = call_tree_blits(&profiler->tree, blit->site);
    cost->clocks += clocks;
    cost->slots_used += blit->slots;
    cost->slots_waited += clocks - MIN(clocks, MAX(blit->cycles, blit->slots));
    periods_share(accounts, profiler->tree.sites.items[blit->site].routine)->blitter +=
        (uint32_t)clocks;
    if (profiler->detail & KEEP_TIMELINE)
        TABLE_ADD(&profiler->blit_runs, (BlitRun){blit->since, now, blit->site});
    blit->runs = false;
    blit->since = now;
}

static void start_blit(Profiler *profiler)
{
    BlitAccount *blit = &profiler->accounts->blit;
    const Agnus *agnus = &profiler->accounts->machine->agnus;
    uint32_t site = blit->cpu_starter ? blit->cpu_starter
                                      : call_tree_site(&profiler->tree, ROOT_COPPER,
                                                       agnus->copper.instruction_pc);
    BlitCost *cost = call_tree_blits(&profiler->tree, site);
    cost->count++;
    cost->rest_before += (uint64_t)(agnus->clock - blit->since);
    *blit = (BlitAccount){.runs = true,
                          .site = site,
                          .since = agnus->clock,
                          .counted_to = agnus->clock,
                          .cycles = cycles_needed(&agnus->blitter)};
}

void blits_note_events(Profiler *profiler, unsigned events)
{
    Accounts *accounts = profiler->accounts;
    if (accounts->awaits_program || !(events & (CHIP_BLIT_STARTED | CHIP_BLIT_ENDED)))
        return;
    blits_count_slots(profiler);
    if (accounts->blit.runs)
        end_blit(profiler, accounts->machine->agnus.clock);
    if (events & CHIP_BLIT_STARTED && accounts->machine->agnus.blitter.running)
        start_blit(profiler);
}

void blits_close(Profiler *profiler)
{
    if (profiler->accounts->blit.runs)
        end_blit(profiler, MAX(profiler->now, profiler->accounts->blit.since));
}
