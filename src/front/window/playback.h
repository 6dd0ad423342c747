// What the window's files share. This one shows and plays the debugger's frames on time.
#ifndef OCS_FRONT_WINDOW_PLAYBACK_H
#define OCS_FRONT_WINDOW_PLAYBACK_H

#include "formats/deinterlace.h"
#include "front/window/controls.h"
#include "front/window/player.h"
#include "front/window/screen.h"
#include "front/window/speaker.h"

typedef struct {
    Face face;
    const PlayerSettings *settings;
    Director *director;
    Director own_director; // if it was given none
    Debugger *debugger;
    bool warp, acted, failed, wants_console, map_is_held_back;
    char *state_path;     // that this run has kept, or NULL
    uint64_t state_stamp; // of that file as it was written

    // As they were at the last look.
    ocs_status status;
    const SwapDisk *disk;
    int64_t live_frames;
    unsigned builds, notices;
    bool is_between_frames;

    WindowScreen screen;
    Speaker speaker;
    Controls controls;
    Deinterlacer deinterlacer;
    Picture monitor, picture; // the second has the overlays and captions too
    Moment monitor_moment;
    Error notice;
    double notice_ends_at, redraw_at;
    int skipped_pictures;
    int64_t frames_played, pictures_shown;
} Player;

// Shows a line under the picture for a while.
#define NOTIFY(player, ...)                                                                        \
    (error_set(&(player)->notice, __VA_ARGS__), playback_show_notice(player))
void playback_show_notice(Player *player);

// For what is now in `notice` and should outlast the window.
void playback_report_notice(Player *player);

// Whether frames go by faster than they could be watched.
bool playback_is_hurrying(const Player *player);

// Shows what is due, and waits out a frame that has just ended. False if nothing was due.
bool playback_keep_up(Player *player);

// ---- scene.c

// What the machine's monitor shows, and nothing else.
void scene_draw_machine(const Player *player, Picture *picture);

// The same with all that the window adds, into `picture`.
void scene_draw(Player *player);

#endif
