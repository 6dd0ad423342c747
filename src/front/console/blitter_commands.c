#include "debug/inspect/minterm.h"
#include "debug/inspect/pictures/pictures.h"
#include "front/console/command.h"

#include <stdlib.h>

enum { MOST_DRAWN_WORDS = 1 << 18, MOST_LINE_ROW_WORDS = 64 };

static const struct {
    char name;
    BlitterChannel channel;
    uint16_t enable;
} channels[CHANNEL_COUNT] = {
    {'A', CHANNEL_A, BLTCON0_USEA},
    {'B', CHANNEL_B, BLTCON0_USEB},
    {'C', CHANNEL_C, BLTCON0_USEC},
    {'D', CHANNEL_D, BLTCON0_USED},
};

// ---- A blit in words

// "A-CD"
static void say_channels(const Call *call, const Blitter *blitter)
{
    for (int i = 0; i < CHANNEL_COUNT; i++)
        say(call, "%c", blitter->bltcon0 & channels[i].enable ? channels[i].name : '-');
}

static void say_mode(const Call *call, const Blitter *blitter)
{
    uint16_t bltcon1 = blitter->bltcon1;
    if (bltcon1 & BLTCON1_LINE) {
        const char *directions[2][2] = {{"down", "up"}, {"right", "left"}};
        bool across = bltcon1 & BLTCON1_SUD;
        say(call, "line of %u dots, mainly %s and sometimes %s%s", blitter->height,
            directions[across][!!(bltcon1 & BLTCON1_AUL)],
            directions[!across][!!(bltcon1 & BLTCON1_SUL)],
            bltcon1 & BLTCON1_SING ? ", one dot a row" : "");
        return;
    }
    say(call, "%u words x %u rows, %s", blitter->width, blitter->height,
        bltcon1 & BLTCON1_DESC ? "descending" : "ascending");
    if (bltcon1 & (BLTCON1_IFE | BLTCON1_EFE))
        say(call, ", %s fill from %s", bltcon1 & BLTCON1_EFE ? "exclusive" : "inclusive",
            bltcon1 & BLTCON1_FCI ? "inside" : "outside");
}

static void say_progress(const Call *call, const Blitter *blitter)
{
    uint32_t done = blit_words_done(blitter), width = MAX(blitter->width, 1);
    if (!blitter->running)
        say(call, "the blitter is idle");
    else if (blitter->line_mode)
        say(call, "%u of %u dots done", done, blitter->height);
    else
        say(call, "%u of %u words done, next is row %u, word %u", done, width * blitter->height,
            done / width, done % width);
    if (blitter->running && !(call->machine->agnus.dma_enabled & DMACON_BLTEN))
        say(call, ", held while its DMA is off");
}

void say_blit_progress(const Call *call)
{
    const Agnus *agnus = &call->machine->agnus;
    const Blitter *blitter = &agnus->blitter;
    int hpos = agnus_hpos(agnus, agnus->clock - 1);
    unsigned channel = hpos >= 0 ? agnus->owner[hpos] - OWNER_BLITTER_A : CHANNEL_COUNT;
    say_progress(call, blitter);
    say(call, "\n  A=%04X B=%04X C=%04X D=%04X", blitter->a, blitter->b, blitter->c, blitter->d);
    if (channel < CHANNEL_COUNT)
        say(call,
            channels[channel].name == 'D' ? "  %c wrote $%04X to %s" : "  %c read $%04X from %s",
            channels[channel].name, agnus->bus_data, describe(call, agnus->bus_address).text);
    say(call, "\n");
}

static void say_channel(const Call *call, const Blitter *blitter, int index)
{
    const uint16_t data[] = {blitter->a, blitter->b, blitter->c, blitter->d};
    const uint16_t shifts[] = {blitter->bltcon0 >> 12, blitter->bltcon1 >> 12};
    BlitterChannel channel = channels[index].channel;
    bool is_on = blitter->bltcon0 & channels[index].enable;
    say(call, "  %c  %s  holds $%04X", channels[index].name, is_on ? "on " : "off", data[index]);
    if (index < 2)
        say(call, ", shift %u", shifts[index]);
    if (channel == CHANNEL_A)
        say(call, ", masks $%04X and $%04X", blitter->first_word_mask, blitter->last_word_mask);
    if (is_on || blitter->bltcon1 & BLTCON1_LINE)
        say(call, ", modulo %d", blitter->modulo[channel]);
    if (channel == CHANNEL_A && blitter->bltcon1 & BLTCON1_LINE)
        say(call, ", error term %d", (int16_t)blitter->pointer[channel]);
    else if (is_on)
        say(call, ", at %s", describe(call, blitter->pointer[channel] & ADDRESS_MASK).text);
    say(call, "\n");
}

static bool show(Call *call)
{
    const Agnus *agnus = &call->machine->agnus;
    const Blitter *blitter = &agnus->blitter;
    const Writer *starter = &call->debugger->ledger.blit_starter;
    if (!no_more_arguments(call))
        return false;
    say(call, "Blit ");
    say_channels(call, blitter);
    say(call, ": ");
    say_mode(call, blitter);
    say(call, "%s\n  D = %s (minterm $%02X)\n", agnus->dmacon & DMACON_BLTPRI ? ", BLTPRI" : "",
        minterm_formula((uint8_t)blitter->bltcon0).text, blitter->bltcon0 & 0xFF);
    for (int i = 0; i < CHANNEL_COUNT; i++)
        say_channel(call, blitter, i);
    say(call, "  Progress: ");
    say_progress(call, blitter);
    say(call, "; BZERO is %s\n", blitter->nonzero ? "clear" : "set");
    if (starter->kind)
        say(call, "  Started in frame %lld at beam %d %d by %s\n", (long long)starter->place.frame,
            starter->place.vpos, starter->place.hpos,
            writer_describe(starter, &call->debugger->symbols).text);
    return true;
}

// ---- Stepping and breaking

static bool step(Call *call)
{
    static const struct {
        const char *name;
        SlotEvent event;
    } units[] = {{"slot", SLOT_BLIT_TOOK},
                 {"word", SLOT_BLIT_WORD},
                 {"row", SLOT_BLIT_ROW},
                 {"blit", SLOT_BLIT_ENDED}};
    uint32_t count = 1;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (accept_word(call, units[i].name))
            return take_optional_number(call, 1, INT32_MAX, &count) && no_more_arguments(call) &&
                   run_to(call, goal_blitter(units[i].event, count), SHOW_BLITTER);
    return complain_of_usage(call);
}

static bool set_break(Call *call)
{
    bool at_start = accept_word(call, "start");
    if (!at_start && !accept_word(call, "end"))
        return complain_of_usage(call);
    return add_breakpoint(
        call, (Breakpoint){.kinds = at_start ? BREAK_BLIT_START : BREAK_BLIT_END, .count = 1});
}

// ---- The log

static void say_logged_blit(const Call *call, const BlitRecord *blit)
{
    const Blitter *registers = &blit->registers;
    say(call, "  %3d %3d  ", blit->start.vpos, blit->start.hpos);
    say(call, blit->ended ? "%3d %3d  " : "running  ", blit->end.vpos, blit->end.hpos);
    say(call, "%6u %6u  ", blit->taken, blit->waited);
    say_channels(call, registers);
    say(call, " $%02X ", registers->bltcon0 & 0xFF);
    if (registers->line_mode)
        say(call, "line %-4u", registers->height);
    else
        say(call, "%2u x %-4u", registers->width, registers->height);
    say(call, " %06X  %s\n", registers->pointer[CHANNEL_D] & ADDRESS_MASK,
        writer_describe(&blit->starter, &call->debugger->symbols).text);
}

static bool list_frame(const Call *call, const Recorder *recorder, int64_t frame)
{
    unsigned count = 0, taken = 0, waited = 0;
    for (size_t i = 0; i < recorder->blits.count; i++) {
        const BlitRecord *blit = &recorder->blits.items[i];
        if (blit->start.frame != frame)
            continue;
        if (count++ == 0)
            say(call, "  start    end        took waited  use   LF  size     D       started by\n");
        say_logged_blit(call, blit);
        taken += blit->taken;
        waited += blit->waited;
    }
    if (count > 0)
        say(call, "Frame %lld: %u blit%s took %u slots and waited %u.\n", (long long)frame, count,
            count == 1 ? "" : "s", taken, waited);
    return count > 0;
}

static bool list_blits(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    const Recorder *recorder = debugger_recall(call->debugger);
    int64_t frame = peek_beam(call->machine).frame;
    if (!list_frame(call, recorder, frame) && !list_frame(call, recorder, frame - 1))
        say(call, "No blit has started in this frame or the last.\n");
    return true;
}

// ---- The picture

static Bitmap draw_area(const ocs_machine *machine, const Blitter *start, int index)
{
    const Blitter *now = &machine->agnus.blitter;
    BlitterChannel channel = channels[index].channel;
    int width = now->width, height = MIN(now->height, MOST_DRAWN_WORDS / width);
    int stride = 2 * width + start->modulo[channel], next = (int)blit_words_done(now);
    uint32_t top_left = start->pointer[channel];
    if (start->bltcon1 & BLTCON1_DESC) {
        top_left -= (uint32_t)((height - 1) * stride + 2 * (width - 1));
        next = width * height - 1 - next;
    }
    top_left &= machine->agnus.wiring.address_mask;
    Bitmap bitmap = bitmap_from_memory(machine, top_left, width, height, stride);
    bitmap.marked_word = now->running ? next : -1;
    snprintf(bitmap.title, sizeof bitmap.title, "%c at $%06X, %d x %d, modulo %d",
             channels[index].name, top_left, width, height, start->modulo[channel]);
    return bitmap;
}

// The rectangle that a line can reach from its first word.
static Bitmap draw_line_area(const ocs_machine *machine, const Blitter *start)
{
    bool up = start->bltcon1 & (start->bltcon1 & BLTCON1_SUD ? BLTCON1_SUL : BLTCON1_AUL);
    int stride = start->modulo[CHANNEL_C], rows = machine->agnus.blitter.height;
    int width = MIN(rows / 16 + 2, MIN(MAX(abs(stride) / 2, 1), MOST_LINE_ROW_WORDS));
    bool left = start->bltcon1 & (start->bltcon1 & BLTCON1_SUD ? BLTCON1_AUL : BLTCON1_SUL);
    uint32_t top_left =
        start->pointer[CHANNEL_C] - (up ? (rows - 1) * stride : 0) - (left ? 2 * (width - 1) : 0);
    top_left &= machine->agnus.wiring.address_mask;
    Bitmap bitmap = bitmap_from_memory(machine, top_left, width, rows, stride);
    snprintf(bitmap.title, sizeof bitmap.title, "C and D at $%06X, %d bytes a row", top_left,
             stride);
    return bitmap;
}

static bool dump(Call *call)
{
    const Ledger *ledger = &call->debugger->ledger;
    Bitmap bitmaps[CHANNEL_COUNT];
    int count = 0;
    char *path;
    if (!take_word(call, &path) || !no_more_arguments(call))
        return false;
    if (!ledger->blit_starter.kind || call->machine->agnus.blitter.width == 0)
        return FAIL(call->error, "the debugger has not seen a blit start");
    if (ledger->blit.bltcon1 & BLTCON1_LINE)
        bitmaps[count++] = draw_line_area(call->machine, &ledger->blit);
    else
        for (int i = 0; i < CHANNEL_COUNT; i++)
            if (ledger->blit.bltcon0 & channels[i].enable)
                bitmaps[count++] = draw_area(call->machine, &ledger->blit, i);
    if (count == 0)
        return FAIL(call->error, "the blit uses no channel");
    Picture picture = {0};
    picture_of_bitmaps(&picture, bitmaps, count);
    return save_picture(call, &picture, path);
}

const ConsoleCommand blitter_commands[] = {
    {"blitter", NULL, "", show, "Describe the blit that is running, or the registers as they are."},
    {"blitter step", NULL, "slot|word|row|blit [N]", step,
     "Run until the blitter has taken N more slots, or finished N more words, rows or blits."},
    {"blitter break", NULL, "start|end [if EXPR]", set_break, "Break when a blit starts or ends."},
    {"blitter log", NULL, "", list_blits,
     "List this frame's blits, or the last frame's if there are none yet."},
    {"blitter dump", NULL, "FILE", dump,
     "Draw the sources and destination of the running or last blit, as PNG."},
    {0},
};
