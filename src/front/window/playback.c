#include "front/window/playback.h"

#include "os/clock.h"

#include <stdlib.h>

enum { MOST_SKIPPED_PICTURES = 4 };
static const double notice_seconds = 3, trouble_seconds = 10;
static const double hurried_picture_seconds = 0.1, still_picture_seconds = 0.05;

void playback_show_notice(Player *player)
{
    player->notice_ends_at = seconds_now() + notice_seconds;
}

void playback_report_notice(Player *player)
{
    report("%s", player->notice.text);
    player->notice_ends_at = seconds_now() + trouble_seconds;
}

// ---- What has changed

static void note_build(Player *player)
{
    player->builds = player->director->builds;
    player->is_between_frames = false;
    player->status = OCS_RUNNING;
    player->disk = player->debugger->emulation->in_drive[0];
    player->monitor_moment = MOMENT_NEVER;
    controls_restart(&player->controls);
    char *title =
        string_format("%s - ocsemu", path_name(emulation_name(player->debugger->emulation)));
    text_make_printable(title);
    screen_set_title(&player->screen, title);
    free(title);
}

// The chips keep going after the program has ended, as on a real machine. A program that
// cannot start at all is a bad argument, unless the user is busy with the window or a new build.
static void note_status(Player *player)
{
    Emulation *emulation = player->debugger->emulation;
    ocs_status status = ocs_current_status(emulation->machine);
    emulation_report_warning(emulation);
    if (status != player->status && status != OCS_RUNNING && !player->director->is_attended) {
        emulation_describe_status(emulation, &player->notice);
        player->failed = status == OCS_UNUSABLE && !player->acted && !player->settings->watch;
        if (!player->failed)
            playback_report_notice(player);
    }
    player->status = status;
}

static void note_changes(Player *player)
{
    const Director *director = player->director;
    const SwapDisk *disk = player->debugger->emulation->in_drive[0];
    if (player->builds != director->builds)
        note_build(player);
    else if (disk && disk != player->disk)
        NOTIFY(player, "DF0: %s", path_name(disk->path));
    player->disk = disk;
    if (player->notices != director->notices || director->has_failed) {
        player->notice = director->notice;
        player->notice_ends_at = seconds_now() + trouble_seconds / 2;
    }
    player->notices = director->notices;
    player->failed |= director->has_failed;
    if (!player->failed)
        note_status(player);
}

// ---- Pictures and sound

bool playback_is_hurrying(const Player *player)
{
    const Debugger *debugger = player->debugger;
    return debugger_is_running(debugger) &&
           (player->director->errand || debugger_is_travelling(debugger) || player->warp ||
            ocs_guest_wants_warp(debugger->machine));
}

static void show_picture(Player *player)
{
    scene_draw(player);
    screen_draw(&player->screen, &player->picture,
                ocs_last_field(player->debugger->machine).interlaced);
    screen_present(&player->screen);
    player->pictures_shown++;
    player->skipped_pictures = 0;
}

// A slow display loses pictures before the sound gets a gap.
static void play_frame(Player *player)
{
    speaker_play(&player->speaker, ocs_last_sound(player->debugger->machine));
    if (!speaker_is_waiting(&player->speaker) || ++player->skipped_pictures > MOST_SKIPPED_PICTURES)
        show_picture(player);
    speaker_sleep_until_due(&player->speaker);
}

// Sound, the map and the meter all cost time, and none is of use in a hurry.
static void spare_hurried_machine(Player *player, bool hurries)
{
    Debugger *debugger = player->debugger;
    Director *director = player->director;
    bool wants_map = debugger->dma_overlay || player->map_is_held_back;
    ocs_set_mixing(debugger->machine, !hurries);
    player->map_is_held_back = wants_map && hurries;
    debugger->dma_overlay = wants_map && !hurries;
    director->measures = (wants_map || (director->watches && !director->is_attended)) &&
                         (!hurries || director->errand);
}

bool playback_keep_up(Player *player)
{
    Debugger *debugger = player->debugger;
    bool runs = debugger_is_running(debugger), hurries = playback_is_hurrying(player);
    bool frame_has_ended = player->live_frames != debugger->live_frames;
    player->live_frames = debugger->live_frames;
    player->is_between_frames =
        frame_has_ended || (!runs && player->director->is_paused && player->is_between_frames);
    player->frames_played += frame_has_ended && !player->director->errand;
    note_changes(player);
    spare_hurried_machine(player, hurries);
    if (runs && !hurries) {
        if (frame_has_ended)
            play_frame(player);
        return frame_has_ended;
    }
    if (hurries || !frame_has_ended || player->director->is_paused)
        speaker_rest(&player->speaker);
    if (seconds_now() < player->redraw_at && (hurries || !frame_has_ended))
        return !hurries;
    show_picture(player);
    player->redraw_at = seconds_now() + (hurries ? hurried_picture_seconds : still_picture_seconds);
    return true;
}
