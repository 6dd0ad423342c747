// The window is a face of the debugger's loop even when nobody debugs: that gives it a history to
// seek in, and a console that can break in at any moment.
#include "front/window/player.h"

#include "front/debug_session.h"
#include "front/window/actions.h"
#include "os/clock.h"
#include "os/signals.h"
#include "os/terminal.h"
#include "session/recording.h"

#include <limits.h>
#include <stdlib.h>

// So that any moment of a long demo is near a snapshot.
enum { HISTORY_BUDGET = 256 << 20 };

// ---- As a face

static bool is_finished(const Player *player)
{
    int64_t frames = player->settings->frames;
    return player->failed || (frames > 0 && director_frame(player->director) >= frames);
}

static bool poll_window(Face *face)
{
    Player *player = (Player *)face;
    Director *director = player->director;
    if (director == &player->own_director)
        director->face.poll(&director->face);
    bool has_news = false;
    if (playback_keep_up(player)) {
        player->controls.frame = player->live_frames;
        has_news = actions_take(player);
    }
    if (has_news)
        player->redraw_at = 0;
    face->loop->quitting |= is_finished(player);
    if (!director->is_attended && player->wants_console)
        face->holds_loop = false;
    return has_news;
}

// The guest's own call, and Ctrl-C, need somebody at a terminal.
static bool offer_console(Player *player)
{
    bool can_break_in = !player->director->is_attended && terminal_is_input();
    player->wants_console |= can_break_in;
    player->face.holds_loop &= !can_break_in;
    return can_break_in;
}

static void note_stop(Face *face)
{
    if (face->loop->debugger->stop.kind == STOP_CALLED)
        offer_console((Player *)face);
}

static bool takes_ctrl_c(Face *face, bool was_running)
{
    (void)was_running;
    return offer_console((Player *)face);
}

static void close_face(Face *face)
{
    Player *player = (Player *)face;
    controls_free(&player->controls);
    speaker_close(&player->speaker);
    screen_close(&player->screen);
    deinterlacer_free(&player->deinterlacer);
    picture_free(&player->monitor);
    picture_free(&player->picture);
    director_free(&player->own_director);
    free(player->state_path);
    free(player);
}

// Without a director, it has one of its own.
static Player *open_window(Debugger *debugger, Director *director, const PlayerSettings *settings,
                           Error *error)
{
    Player *player = memory_allocate(sizeof *player);
    *player = (Player){
        .face = {.poll = poll_window,
                 .stopped = note_stop,
                 .takes_ctrl_c = takes_ctrl_c,
                 .close = close_face},
        .settings = settings,
        .director = director ? director : &player->own_director,
        .debugger = debugger,
        .warp = settings->warp,
        .live_frames = debugger->live_frames,
        .builds = UINT_MAX,
    };
    if (!screen_open(&player->screen, debugger->emulation->options->ntsc, error)) {
        close_face(&player->face);
        return NULL;
    }
    debugger->snapshots.budget = HISTORY_BUDGET;
    if (!director) {
        director_init(player->director, debugger, (PathList){0});
        player->director->is_attended = true;
    }
    if (!speaker_open(&player->speaker, &player->notice))
        report("%s", player->notice.text);
    player->speaker.narrowing = (int)settings->narrowing;
    player->screen.is_crt = settings->crt;
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (settings->full_screen)
        screen_toggle_full(&player->screen);
    NOTIFY(player, "F12 lists the keys");
    // A renderer's first picture can take long enough to leave a gap in the sound.
    playback_keep_up(player);
    return player;
}

static const PlayerSettings usual_settings;

Face *player_open_face(Debugger *debugger, Error *error)
{
    return (Face *)open_window(debugger, NULL, &usual_settings, error);
}

Face *player_open_directed_face(Director *director, Error *error)
{
    return (Face *)open_window(director->debugger, director, &usual_settings, error);
}

// ---- On its own

static void give_way_to_console(Player *player, Loop *loop, const DebugSettings *settings)
{
    report("in the debugger: 'continue' runs on, Ctrl-D leaves it and 'quit' ends ocsemu");
    director_attend(player->director, true);
    player->failed = !debug_session_run(loop, settings, &player->notice);
    director_attend(player->director, false);
    breakpoints_clear(&player->debugger->breakpoints, SET_BY_CONSOLE);
}

static void report_stats(const Player *player, double seconds)
{
    report("%lld frames in %.2f s, %.2f a second; %lld pictures shown; %d gaps in the sound",
           (long long)player->frames_played, seconds, (double)player->frames_played / seconds,
           (long long)player->pictures_shown, player->speaker.gaps);
}

static bool play(Player *player, const DebugSettings *console, Error *error)
{
    Loop loop = {.debugger = player->debugger};
    loop_add(&loop, &player->director->face);
    loop_add(&loop, &player->face);
    double start = seconds_now();
    do {
        player->wants_console = false;
        player->face.holds_loop = true;
        loop_run(&loop);
        player->wants_console &= !loop.quitting && !signals_interrupted();
        if (player->wants_console)
            give_way_to_console(player, &loop, console);
    } while (player->wants_console && !loop.quitting && !player->failed);
    if (player->settings->stats)
        report_stats(player, seconds_now() - start);
    return !player->failed || FAIL(error, "%s", player->notice.text);
}

// Scripted input is part of what happened, so a recording can be replayed and extended.
static bool save_recording(const Director *director, Output *file, Error *error)
{
    InputScript script = director_past_input(director);
    bool ok = recording_write(&script, file, error) && output_commit(file, error);
    input_script_free(&script);
    return ok;
}

static bool run_directed(Director *director, const PlayerSettings *settings,
                         const DebugSettings *console, Error *error)
{
    Output recording = {0};
    Player *player = NULL;
    if (symbols_check(&director->debugger->symbols, error) &&
        (!settings->record || output_open(&recording, settings->record, error)))
        player = open_window(director->debugger, director, settings, error);
    bool ok = player && director_begin(director, error) && play(player, console, error);
    if (settings->record && player && director_frame(director) > 0)
        ok = save_recording(director, &recording, error) && ok;
    output_abandon(&recording);
    face_close((Face *)player);
    return ok;
}

bool player_run(Emulation *emulation, PathList paths, const PlayerSettings *settings, Error *error)
{
    const DebugSettings console = {0};
    Director director;
    director_init(&director, debugger_attach(emulation, debug_session_sink(&console)), paths);
    director.start = settings->from;
    director.watches = settings->watch;
    bool ok = run_directed(&director, settings, &console, error);
    director_free(&director);
    debugger_detach(director.debugger);
    ok = emulation_save_disks(emulation, error) && ok;
    emulation_close(emulation);
    return ok;
}
