#include "front/window/playback.h"

#include "debug/inspect/pictures/pictures.h"
#include "formats/caption.h"
#include "os/progress.h"
#include "os/signals.h"

#include <stdlib.h>

enum { MOST_SKIPPED_PICTURES = 4, PAUSED_REDRAW_MS = 20 };
static const double notice_seconds = 3, trouble_seconds = 10, warp_picture_seconds = 0.04;

void playback_show_notice(Player *player)
{
    player->notice_ends_at = seconds_now() + notice_seconds;
}

void playback_report_notice(Player *player)
{
    report("%s", player->notice.text);
    player->notice_ends_at = seconds_now() + trouble_seconds;
}

void playback_adopt(Player *player, Emulation *emulation)
{
    emulation_close(player->emulation);
    player->emulation = emulation;
    player->status = OCS_RUNNING;
    player->log = (GuestText){.stream = stdout};
    if (!player->debugger)
        ocs_set_log(emulation->machine, guest_text_write, &player->log);
    controls_restart(&player->controls);
    input_script_free(&player->recording);

    char *title = string_format("%s - ocsemu", path_name(emulation_name(emulation)));
    text_make_printable(title);
    screen_set_title(&player->screen, title);
    free(title);
}

// The debugger and a loaded state leave a frame begun, and run_frame would begin it again.
void playback_take_machine_back(Player *player)
{
    player->controls.frame = --player->emulation->frame;
    player->status = ocs_current_status(player->emulation->machine);
    ocs_set_log(player->emulation->machine, guest_text_write, &player->log);
}

// ---- Running

bool playback_is_finished(const Player *player)
{
    return player->quit || player->failed || signals_interrupted() ||
           (player->settings->frames > 0 && player->frames_run >= player->settings->frames);
}

// The chips keep going after the program has ended, as on a real machine. A program that
// cannot start at all is a bad argument, unless the user is busy with the window or a new build.
static void note_status(Player *player, ocs_status status)
{
    emulation_report_warning(player->emulation);
    if (status != player->status && status != OCS_RUNNING) {
        emulation_describe_status(player->emulation, &player->notice);
        player->failed = status == OCS_UNUSABLE && !player->acted && !player->settings->watch;
        if (!player->failed)
            playback_report_notice(player);
    }
    player->status = status;
}

void playback_run_frame(Player *player, bool drawn, bool heard)
{
    Emulation *emulation = player->emulation;
    const SwapDisk *disk = emulation->in_drive[0];
    for (InputEvent event; controls_take_input(&player->controls, &event);) {
        event.frame = emulation->frame;
        if (player->settings->record)
            input_script_add(&player->recording, event);
        emulation_input(emulation, event);
    }
    ocs_set_drawing(emulation->machine, drawn);
    ocs_set_mixing(emulation->machine, heard);
    ocs_status status = emulation_run_frame(emulation);
    player->controls.frame = emulation->frame;
    player->frames_run++;
    if (emulation->in_drive[0] != disk)
        NOTIFY(player, "DF0: %s", path_name(emulation->in_drive[0]->path));
    note_status(player, status);
}

static bool is_warping(const Player *player)
{
    return player->warp || ocs_guest_wants_warp(player->emulation->machine);
}

void playback_draw_machine(Player *player)
{
    Debugger *debugger = player->debugger;
    if (!debugger) {
        picture_from_machine(&player->picture, player->emulation->machine);
        return;
    }
    picture_of_beam(&player->picture, debugger->machine, true);
    if (debugger->dma_overlay)
        picture_overlay_dma(&player->picture, debugger_recall(debugger), debugger->machine);
}

void playback_show_picture(Player *player)
{
    Picture *picture = &player->picture;
    playback_draw_machine(player);
    if (player->controls.listing_keys) {
        char *help = controls_help();
        caption_draw(picture, CAPTION_MIDDLE, help);
        free(help);
    }
    if (!player->debugger && (player->controls.paused || is_warping(player))) {
        char *state = string_format("%s: frame %lld", player->controls.paused ? "Paused" : "Warp",
                                    (long long)player->emulation->frame - 1);
        caption_draw(picture, CAPTION_TOP, state);
        free(state);
    }
    if (seconds_now() < player->notice_ends_at)
        caption_draw(picture, CAPTION_BOTTOM, player->notice.text);
    screen_show(&player->screen, picture);
    player->pictures_shown++;
    player->skipped_pictures = 0;
}

// A slow display loses pictures before the sound gets a gap.
static void present_frame(Player *player)
{
    speaker_play(&player->speaker, ocs_last_sound(player->emulation->machine));
    if (!speaker_is_waiting(&player->speaker) || ++player->skipped_pictures > MOST_SKIPPED_PICTURES)
        playback_show_picture(player);
    speaker_sleep_until_due(&player->speaker);
}

static void play(Player *player)
{
    playback_run_frame(player, true, true);
    present_frame(player);
}

static void warp(Player *player)
{
    speaker_rest(&player->speaker);
    double show_at = seconds_now() + warp_picture_seconds;
    while (!playback_is_finished(player) && is_warping(player) && seconds_now() < show_at)
        playback_run_frame(player, false, false);
    for (int field = 0; field < FIELDS_IN_PICTURE && !playback_is_finished(player); field++)
        playback_run_frame(player, true, false);
    playback_show_picture(player);
}

static void stand_still(Player *player)
{
    speaker_rest(&player->speaker);
    playback_show_picture(player);
    sdl.Delay(PAUSED_REDRAW_MS);
}

void playback_present_debugged_frame(Player *player)
{
    if (!is_warping(player)) {
        present_frame(player);
    } else if (seconds_now() >= player->warp_picture_at) {
        speaker_rest(&player->speaker);
        playback_show_picture(player);
        player->warp_picture_at = seconds_now() + warp_picture_seconds;
    }
}

void playback_advance(Player *player)
{
    if (player->controls.paused)
        stand_still(player);
    else if (is_warping(player))
        warp(player);
    else
        play(player);
}
