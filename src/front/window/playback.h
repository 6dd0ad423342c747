// What the window's files share. This one runs frames, and shows and plays them on time.
#ifndef OCS_APP_WINDOW_PLAYBACK_H
#define OCS_APP_WINDOW_PLAYBACK_H

#include "front/window/controls.h"
#include "front/window/player.h"
#include "front/window/screen.h"
#include "front/window/speaker.h"
#include "session/watch.h"

typedef struct {
    Face face; // under the debugger
    const PlayerSettings *settings;
    Emulation *emulation;
    Watch files; // that it was opened from
    ocs_status status;
    GuestText log;
    bool warp, acted, quit, failed;
    Debugger *debugger; // while it runs the machine, or NULL
    bool wants_break;
    int64_t live_frames; // the debugger's, when it last looked
    double redraw_at;

    WindowScreen screen;
    Speaker speaker;
    Controls controls;
    InputScript recording; // since the program started
    Output recording_file;
    Picture picture;
    int skipped_pictures;
    Error notice;
    double notice_ends_at, warp_picture_at;
    int64_t frames_run, pictures_shown;
} Player;

// Shows a line under the picture for a while.
#define NOTIFY(player, ...)                                                                        \
    (error_set(&(player)->notice, __VA_ARGS__), playback_show_notice(player))
void playback_show_notice(Player *player);

// For what is now in `notice` and should outlast the window.
void playback_report_notice(Player *player);

// Takes over the emulation, and closes the one before.
void playback_adopt(Player *player, Emulation *emulation);

// After the debugger has left, or a state has been loaded.
void playback_take_machine_back(Player *player);

bool playback_is_finished(const Player *player);

// Goes on to the next picture: after one frame, many in warp, or none in a pause.
void playback_advance(Player *player);

void playback_run_frame(Player *player, bool drawn, bool heard);
void playback_present_debugged_frame(Player *player);

// The first draws into `picture`. The second also adds the captions, and shows it.
void playback_draw_machine(Player *player);
void playback_show_picture(Player *player);

#endif
