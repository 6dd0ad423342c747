#include "debug/inspect/blit.h"

#include "debug/inspect/minterm.h"

const BlitChannelName blit_channels[CHANNEL_COUNT] = {
    {"A", CHANNEL_A, BLTCON0_USEA},
    {"B", CHANNEL_B, BLTCON0_USEB},
    {"C", CHANNEL_C, BLTCON0_USEC},
    {"D", CHANNEL_D, BLTCON0_USED},
};

static void describe_line(BlitJob *job, uint16_t bltcon1)
{
    static const char *const directions[2][2] = {{"down", "up"}, {"right", "left"}};
    bool across = bltcon1 & BLTCON1_SUD;
    APPEND(job->text, "line of %u dots, mainly %s and sometimes %s%s", job->height,
           directions[across][!!(bltcon1 & BLTCON1_AUL)],
           directions[!across][!!(bltcon1 & BLTCON1_SUL)],
           bltcon1 & BLTCON1_SING ? ", one dot a row" : "");
}

static void describe_area(BlitJob *job, uint16_t bltcon1)
{
    job->descending = bltcon1 & BLTCON1_DESC;
    APPEND(job->text, "%u word%s x %u row%s, %s", job->width, job->width == 1 ? "" : "s",
           job->height, job->height == 1 ? "" : "s", job->descending ? "descending" : "ascending");
    if (bltcon1 & (BLTCON1_IFE | BLTCON1_EFE))
        APPEND(job->text, ", %s fill from %s", bltcon1 & BLTCON1_EFE ? "exclusive" : "inclusive",
               bltcon1 & BLTCON1_FCI ? "inside" : "outside");
}

BlitJob view_blit_job(const Blitter *blitter)
{
    BlitJob job = {.minterm = (uint8_t)blitter->bltcon0,
                   .is_line = blitter->bltcon1 & BLTCON1_LINE,
                   .width = blitter->width,
                   .height = blitter->height};
    for (int i = 0; i < CHANNEL_COUNT; i++)
        APPEND(job.uses, "%s",
               blitter->bltcon0 & blit_channels[i].enable ? blit_channels[i].name : "-");
    (job.is_line ? describe_line : describe_area)(&job, blitter->bltcon1);
    return job;
}

static BlitAccess view_access(const Debugger *debugger)
{
    const Agnus *agnus = &debugger->machine->agnus;
    int hpos = agnus_hpos(agnus, agnus->clock - 1);
    SlotOwner owner = hpos >= 0 ? agnus->owner[hpos] : OWNER_NONE;
    if (owner < OWNER_BLITTER_A || owner > OWNER_BLITTER_D)
        return (BlitAccess){0};
    return (BlitAccess){blit_channels[owner - OWNER_BLITTER_A].name, owner == OWNER_BLITTER_D,
                        agnus->bus_data, view_address(debugger, agnus->bus_address)};
}

static BlitProgress view_progress(const Debugger *debugger)
{
    const Agnus *agnus = &debugger->machine->agnus;
    const Blitter *blitter = &agnus->blitter;
    uint32_t width = blitter->line_mode ? 1 : MAX(blitter->width, 1);
    BlitProgress view = {.running = blitter->running,
                         .held = blitter->running && !(agnus->dma_enabled & DMACON_BLTEN),
                         .done = blit_words_done(blitter),
                         .total = width * blitter->height,
                         .access = view_access(debugger)};
    if (!view.running)
        APPEND(view.text, "the blitter is idle");
    else if (blitter->line_mode)
        APPEND(view.text, "%u of %u dots done", view.done, view.total);
    else
        APPEND(view.text, "%u of %u words done, next is row %u, word %u", view.done, view.total,
               view.done / width, view.done % width);
    if (view.held)
        APPEND(view.text, ", held while its DMA is off");
    return view;
}

BlitterView view_blitter(const Debugger *debugger)
{
    const Agnus *agnus = &debugger->machine->agnus;
    const Blitter *blitter = &agnus->blitter;
    const uint16_t data[CHANNEL_COUNT] = {blitter->a, blitter->b, blitter->c, blitter->d};
    const unsigned shifts[CHANNEL_COUNT] = {blitter->bltcon0 >> 12, blitter->bltcon1 >> 12};
    BlitterView view = {.job = view_blit_job(blitter),
                        .first_word_mask = blitter->first_word_mask,
                        .last_word_mask = blitter->last_word_mask,
                        .error_term = (int16_t)blitter->pointer[CHANNEL_A],
                        .priority = agnus->dmacon & DMACON_BLTPRI,
                        .zero = !blitter->nonzero,
                        .progress = view_progress(debugger),
                        .starter = view_author(debugger, &debugger->last_writers.blit_starter)};
    APPEND(view.formula, "%s", minterm_formula(view.job.minterm).text);
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        BlitterChannel channel = blit_channels[i].channel;
        view.channels[i] = (BlitChannelView){
            .name = blit_channels[i].name,
            .on = blitter->bltcon0 & blit_channels[i].enable,
            .data = data[i],
            .shift = shifts[i],
            .modulo = blitter->modulo[channel],
            .pointer = view_address(debugger, blitter->pointer[channel] & ADDRESS_MASK)};
    }
    return view;
}

BlitLog view_blits_of_frame(Debugger *debugger, int64_t frame, bool with_overlap)
{
    const BusTrace *bus_trace = debugger_recall(debugger);
    BlitLog log = {.frame = frame};
    for (size_t i = 0; i < bus_trace->blits.count; i++) {
        const BlitRecord *record = &bus_trace->blits.items[i];
        if (record->start.frame != frame && !(with_overlap && record->end.frame == frame))
            continue;
        LoggedBlit blit = {.job = view_blit_job(&record->registers),
                           .start = record->start,
                           .end = record->end,
                           .ended = record->ended,
                           .taken = record->taken,
                           .waited = record->waited,
                           .destination = record->registers.pointer[CHANNEL_D] & ADDRESS_MASK,
                           .starter = view_author(debugger, &record->starter)};
        LIST_APPEND(&log, blit);
        log.taken += blit.taken;
        log.waited += blit.waited;
    }
    return log;
}

BlitLog view_blit_log(Debugger *debugger)
{
    int64_t frame = peek_beam(debugger->machine).frame;
    BlitLog log = view_blits_of_frame(debugger, frame, false);
    return log.count > 0 ? log : view_blits_of_frame(debugger, frame - 1, false);
}
