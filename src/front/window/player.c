#include "front/window/player.h"

#include "front/debug_session.h"
#include "front/window/actions.h"
#include "os/progress.h"
#include "os/signals.h"
#include "os/terminal.h"
#include "session/recording.h"

#include <stdlib.h>

// ---- As a face of the debugger's loop

static void present_debugged_frame(Player *player)
{
    player->frames_run++;
    player->controls.paused = false;
    playback_present_debugged_frame(player);
    for (Edit edit = {.kind = EDIT_INPUT}; controls_take_input(&player->controls, &edit.input);)
        debugger_edit(player->debugger, edit, &player->notice);
}

// On its way back the machine is not worth a look, so the last picture stays.
static void stand_by(Player *player)
{
    static const double redraw_seconds = 0.02;
    player->controls.paused = true;
    speaker_rest(&player->speaker);
    if (debugger_is_travelling(player->debugger))
        screen_show(&player->screen, &player->picture);
    else
        playback_show_picture(player);
    player->redraw_at =
        seconds_now() + redraw_seconds * (debugger_is_running(player->debugger) ? 10 : 0.9);
}

static bool poll_window(Face *face)
{
    Player *player = (Player *)face;
    Debugger *debugger = player->debugger;
    bool plays = debugger_is_running(debugger) && !debugger_is_travelling(debugger);
    player->controls.frame = player->emulation->frame;
    if (player->live_frames != debugger->live_frames && !debugger_is_travelling(debugger))
        present_debugged_frame(player);
    else if (!plays && seconds_now() >= player->redraw_at)
        stand_by(player);
    player->live_frames = debugger->live_frames;
    player->wants_break = false;
    actions_take(player);
    if (player->wants_break)
        debugger_interrupt(debugger);
    face->loop->quitting |= player->quit;
    return false;
}

static void follow_debugger(Player *player, Debugger *debugger)
{
    player->face.poll = poll_window;
    player->debugger = debugger;
    player->live_frames = debugger->live_frames;
    ocs_set_mixing(debugger->machine, true);
}

static void break_into_console(Player *player)
{
    const DebugSettings settings = {0};
    Loop loop = {.debugger = debugger_attach(player->emulation, debug_session_sink(&settings))};
    follow_debugger(player, loop.debugger);
    debugger_run(loop.debugger, goal_frames(1)); // so that there is a frame to look back on
    loop_add(&loop, &player->face);
    player->failed = !debug_session_run(&loop, &settings, &player->notice);
    player->quit |= loop.quitting;
    debugger_detach(loop.debugger);
    player->debugger = NULL;
    player->wants_break = player->controls.paused = false;
    playback_take_machine_back(player);
}

// Ctrl-C and the guest's own call need somebody at a terminal.
static bool should_break(Player *player)
{
    bool called = ocs_take_debugger_call(player->emulation->machine);
    return player->wants_break || ((called || signals_interrupted()) && terminal_is_input() &&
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
            break_into_console(player);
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

static void greet(Player *player)
{
    if (!speaker_open(&player->speaker, &player->notice))
        report("%s", player->notice.text);
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (player->settings->full_screen)
        screen_toggle_full(&player->screen);
    NOTIFY(player, "F12 lists the keys");
    // A renderer's first picture can take long enough to leave a gap in the sound.
    playback_show_picture(player);
}

static bool run_in_window(Player *player, Error *error)
{
    greet(player);
    double start = seconds_now();
    loop(player);
    if (player->settings->stats)
        report_stats(player, seconds_now() - start);
    if (player->failed)
        return FAIL(error, "%s", player->notice.text);
    bool recorded = save_recording(player, error);
    return emulation_save_disks(player->emulation, error) && recorded;
}

static void close_window(Player *player)
{
    controls_free(&player->controls);
    input_script_free(&player->recording);
    output_abandon(&player->recording_file);
    speaker_close(&player->speaker);
    screen_close(&player->screen);
    picture_free(&player->picture);
    watch_free(&player->files);
}

static void close_face(Face *face)
{
    close_window((Player *)face);
    free(face);
}

Face *player_open_face(Debugger *debugger, Error *error)
{
    static const PlayerSettings settings = {0};
    Player *player = memory_allocate(sizeof *player);
    *player = (Player){.face.close = close_face, .settings = &settings};
    if (!screen_open(&player->screen, debugger->emulation->options->ntsc, error)) {
        close_face(&player->face);
        return NULL;
    }
    follow_debugger(player, debugger);
    playback_adopt(player, debugger->emulation);
    greet(player);
    return &player->face;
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
    close_window(&player);
    return ok;
}
