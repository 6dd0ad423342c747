#include "front/window/player.h"

#include "front/window/actions.h"
#include "os/progress.h"
#include "os/signals.h"
#include "session/recording.h"

#include <unistd.h>

// ---- Under the debugger, which runs the machine and calls back

static void act_for_debugger(Player *player)
{
    player->wants_break = false;
    player->controls.frame = player->emulation->frame;
    actions_take(player);
    player->debugger->quitting |= player->quit;
}

static bool debugged_frame_ended(void *context)
{
    Player *player = context;
    player->frames_run++;
    player->controls.paused = false;
    playback_present_debugged_frame(player);
    act_for_debugger(player);
    for (Edit edit = {.kind = EDIT_INPUT}; controls_take_input(&player->controls, &edit.input);)
        debugger_edit(player->debugger, edit, &player->notice);
    return !player->wants_break && !player->quit;
}

static void debugger_idles(void *context)
{
    Player *player = context;
    player->controls.paused = true;
    speaker_rest(&player->speaker);
    playback_show_picture(player);
    act_for_debugger(player);
}

static void debug(Player *player, const DebugSettings *settings)
{
    Debugger *debugger = player->debugger = debugger_attach(player->emulation);
    debugger->frontend = (Frontend){debugged_frame_ended, debugger_idles, player};
    ocs_set_mixing(debugger->machine, true);
    if (!player->settings->debug)
        debugger_run(debugger, goal_frames(1)); // so that there is a frame to look back on
    player->failed = !debug_session_run(debugger, settings, &player->notice);
    player->quit |= debugger->quitting;
    debugger_detach(debugger);
    player->debugger = NULL;
    player->wants_break = player->controls.paused = false;
    playback_take_machine_back(player);
}

// Ctrl-C and the guest's own call need somebody at a terminal.
static bool should_break(Player *player)
{
    bool *guest_called = &player->emulation->machine->host_port.requests.debugger;
    bool called = *guest_called;
    *guest_called = false;
    return player->wants_break || ((called || signals_interrupted()) && isatty(STDIN_FILENO) &&
                                   (signals_take_ctrl_c() || called));
}

// ---- The loop

static void loop(Player *player)
{
    while (!playback_is_finished(player)) {
        if (player->settings->watch && watch_changed(&player->files, seconds_now()))
            actions_open_files(player, watch_program_paths(&player->files));
        playback_advance(player);
        actions_take(player);
        if (should_break(player)) {
            report("in the debugger: 'continue' runs on, Ctrl-D leaves it and 'quit' ends ocsemu");
            debug(player, &(DebugSettings){0});
        }
    }
}

static void report_stats(const Player *player, double seconds)
{
    report("%lld frames in %.2f s, %.2f a second; %lld pictures shown; %d gaps in the sound",
           (long long)player->frames_run, seconds, (double)player->frames_run / seconds,
           (long long)player->pictures_shown, player->speaker.gaps);
}

// Scripted input is part of what happened, so a recording can be replayed and extended.
static bool save_recording(Player *player, Error *error)
{
    if (!player->settings->record)
        return true;
    const Emulation *emulation = player->emulation;
    for (size_t i = 0; i < emulation->next_event; i++)
        input_script_add(&player->recording, emulation->options->script.items[i]);
    return recording_write(&player->recording, &player->recording_file, error) &&
           output_commit(&player->recording_file, error);
}

static bool run_in_window(Player *player, Error *error)
{
    if (!speaker_open(&player->speaker, &player->notice))
        report("%s", player->notice.text);
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (player->settings->full_screen)
        screen_toggle_full(&player->screen);
    NOTIFY(player, "F12 lists the keys");
    // A renderer's first picture can take long enough to leave a gap in the sound.
    playback_show_picture(player);

    double start = seconds_now();
    if (player->settings->debug)
        debug(player, player->settings->debug);
    else
        loop(player);
    if (player->settings->stats)
        report_stats(player, seconds_now() - start);
    if (player->failed)
        return FAIL(error, "%s", player->notice.text);
    bool recorded = save_recording(player, error);
    return emulation_save_disks(player->emulation, error) && recorded;
}

bool player_run(Emulation *emulation, PathList paths, const PlayerSettings *settings, Error *error)
{
    Player player = {.settings = settings, .warp = settings->warp};
    watch_set(&player.files, paths, emulation->options);
    bool ok = (!settings->record || output_open(&player.recording_file, settings->record, error)) &&
              screen_open(&player.screen, emulation->options->ntsc, error);
    if (ok) {
        playback_adopt(&player, emulation);
        ok = run_in_window(&player, error);
        emulation = player.emulation;
    }
    emulation_close(emulation);
    controls_free(&player.controls);
    input_script_free(&player.recording);
    output_abandon(&player.recording_file);
    speaker_close(&player.speaker);
    screen_close(&player.screen);
    picture_free(&player.picture);
    watch_free(&player.files);
    return ok;
}
