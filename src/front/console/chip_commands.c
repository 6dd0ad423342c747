// The custom registers, the CIAs, sprites, audio and the drives.
#include "debug/inspect/chips.h"
#include "front/console/views.h"

#include <stdlib.h>

enum { COLORS_IN_ROW = 8 };

// ---- The custom registers

static void say_value(const Call *call, const RegisterView *view)
{
    say(call, "  %03X %-8s ", view->offset, view->name);
    if (view->is_pointer)
        say(call, "%s\n", view->target.text);
    else
        say(call, view->is_signed ? "%04X%s %d\n" : "%04X%s\n", view->value, view->fields.text,
            (int16_t)view->value);
}

static void say_register(const Call *call, const RegisterView *view)
{
    say_value(call, view);
    if (view->author.who)
        say(call, "  Last written %s\n", view->author.text);
}

static void say_custom(const Call *call, const CustomView *view)
{
    for (size_t i = 0; i < view->registers.count; i++)
        say_value(call, &view->registers.items[i]);
    for (unsigned i = 0; i < COLOR_COUNT; i++) {
        if (i % COLORS_IN_ROW == 0)
            say(call, "  %03X COLOR%02u ", COLOR00 + 2 * i, i);
        say(call, (i + 1) % COLORS_IN_ROW ? " %04X" : " %04X\n", view->colors[i]);
    }
}

static bool custom(Call *call)
{
    if (!call->rest[0]) {
        CustomView all = view_custom(call->debugger);
        SHOW(call, custom, &all);
        free(all.registers.items);
        return true;
    }
    char *name;
    RegisterView view;
    if (!take_word(call, &name) || !no_more_arguments(call) ||
        !view_register_named(call->debugger, name, &view, call->error))
        return false;
    SHOW(call, register, &view);
    return true;
}

// ---- The CIAs

static void say_byte(const Call *call, const char *before, const ByteView *byte, const char *after)
{
    say(call, "%s$%02X%s%s", before, byte->value, byte->fields.text, after);
}

static void say_cias(const Call *call, const CiasView *view)
{
    for (const CiaView *cia = view->cias; cia < view->cias + COUNT_OF(view->cias); cia++) {
        say(call, "%s%s\n", cia->name, cia->interrupting ? ", interrupting" : "");
        for (unsigned i = 0; i < 2; i++) {
            say(call, "  Port %c   outputs $%02X", 'A' + i, cia->ports[i].outputs);
            say_byte(call, ", high ", &cia->ports[i].pins, "\n");
        }
        for (unsigned i = 0; i < 2; i++) {
            const CiaTimerView *timer = &cia->timers[i];
            say(call, "  Timer %c  $%04X of $%04X", 'A' + i, timer->counter, timer->latch);
            say_byte(call, ", control ", &timer->control, "\n");
        }
        say(call, "  TOD      $%06X, %s, alarm $%06X\n", cia->tod,
            cia->tod_running ? "running" : "stopped", cia->alarm);
        say_byte(call, "  ICR      ", &cia->icr, "");
        say_byte(call, ", mask ", &cia->icr_mask, "\n");
        say(call, "  SDR      $%02X\n", cia->sdr);
    }
}

static bool cias(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    CiasView view = view_cias(call->debugger);
    SHOW(call, cias, &view);
    return true;
}

// ---- Sprites, audio and drives

static const char *on_or_off(bool on)
{
    return on ? "on" : "off";
}

static void say_sprites(const Call *call, const SpritesView *view)
{
    say(call, "Sprite DMA is %s.\n  #    x  lines       POS  CTL DATA DATB  pointer\n",
        on_or_off(view->dma));
    for (unsigned i = 0; i < COUNT_OF(view->sprites); i++) {
        const SpriteView *sprite = &view->sprites[i];
        say(call, "  %u  %3d  %3d to %3d %04X %04X %04X %04X  %s%s%s%s\n", i, sprite->x,
            sprite->first_line, sprite->end_line, sprite->pos, sprite->ctl, sprite->data,
            sprite->datb, sprite->pointer.text, sprite->attached ? ", attached" : "",
            sprite->armed ? ", armed" : "", sprite->fetching ? ", fetching" : "");
    }
}

static bool sprites(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    SpritesView view = view_sprites(call->debugger);
    SHOW(call, sprites, &view);
    return true;
}

static void say_audio(const Call *call, const AudioView *view)
{
    for (unsigned i = 0; i < COUNT_OF(view->channels); i++) {
        const AudioChannelView *channel = &view->channels[i];
        say(call, "Channel %u (%s): DMA %s, %s, volume %u, period %u (%u Hz)%s%s\n", i,
            channel->side, on_or_off(channel->dma), channel->state, channel->volume,
            channel->period, channel->hertz, channel->modulates_volume ? ", modulates volume" : "",
            channel->modulates_period ? ", modulates period" : "");
        say(call, "  Sample of %u words at %s; next word at $%06X, %u left\n", channel->words,
            channel->sample.text, channel->next_word, channel->words_left);
    }
}

static bool audio(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    AudioView view = view_audio(call->debugger);
    SHOW(call, audio, &view);
    return true;
}

static void say_drives(const Call *call, const DrivesView *view)
{
    for (unsigned i = 0; i < view->drive_count; i++) {
        const DriveView *drive = &view->drives[i];
        say(call, "DF%u: %s%s, motor %s, %s, cylinder %u, head %u\n", i,
            drive->has_disk ? "a disk" : "empty", drive->written ? " that has been written to" : "",
            on_or_off(drive->motor), drive->selected ? "selected" : "not selected", drive->cylinder,
            drive->head);
    }
    say(call, "Disk DMA is %s and %s, with %u words to go, at %s; the sync word $%04X is %s\n",
        on_or_off(view->dma), view->state, view->words_left, view->pointer.text, view->sync_word,
        on_or_off(view->syncs));
}

static bool drives(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    DrivesView view = view_drives(call->debugger);
    SHOW(call, drives, &view);
    return true;
}

const ConsoleCommand chip_commands[] = {
    {"custom", "e", "[REGISTER]", custom,
     "Show the custom registers, or one of them and who last wrote it."},
    {"cia", "c", "", cias, "Show both CIAs."},
    {"sprites", NULL, "", sprites, "Show the eight sprites."},
    {"audio", NULL, "", audio, "Show the four audio channels."},
    {"drive", NULL, "", drives, "Show the drives and disk DMA."},
    {0},
};
