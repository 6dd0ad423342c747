#include "front/window/actions.h"

#include "session/state_file.h"

#include <unistd.h>

static const char state_path[] = "ocsemu.state";

bool actions_open_files(Player *player, PathList paths)
{
    Emulation *emulation = NULL;
    if (player->debugger)
        error_set(&player->notice, "the debugger cannot change its program");
    else if (emulation_save_disks(player->emulation, &player->notice))
        emulation = emulation_open(paths, player->emulation->options, &player->notice);
    if (!emulation) {
        playback_report_notice(player);
        return false;
    }
    playback_adopt(player, emulation);
    NOTIFY(player, "Started %s", path_name(emulation_name(emulation)));
    return true;
}

static void open_dropped(Player *player)
{
    PathList paths = {(const char **)player->controls.dropped.items,
                      player->controls.dropped.count};
    if (actions_open_files(player, paths))
        watch_set(&player->files, paths, player->emulation->options);
}

static void save_screenshot(Player *player)
{
    char path[32];
    int number = 0;
    do
        snprintf(path, sizeof path, "ocsemu-%03d.png", ++number);
    while (access(path, F_OK) == 0);
    playback_draw_machine(player);
    if (picture_save_png(&player->picture, path, &player->notice))
        NOTIFY(player, "Saved %s", path);
    else
        playback_report_notice(player);
}

static void save_state(Player *player)
{
    if (emulation_save_state(player->emulation, state_path, &player->notice))
        NOTIFY(player, "Saved %s", state_path);
    else
        playback_report_notice(player);
}

static void load_state(Player *player)
{
    Debugger *debugger = player->debugger;
    if (player->settings->record) {
        NOTIFY(player, "A recording cannot go on from a loaded state");
        return;
    }
    if (!emulation_load_state(player->emulation, state_path, &player->notice)) {
        playback_report_notice(player);
        return;
    }
    if (debugger)
        debugger_begin_anew(debugger);
    else
        playback_take_machine_back(player);
    NOTIFY(player, "Loaded %s", state_path);
}

static void toggle_dma_overlay(Player *player)
{
    if (player->debugger)
        player->debugger->dma_overlay ^= true;
    else
        NOTIFY(player, "The map needs the debugger: F12, B");
}

static void next_disk(Player *player)
{
    if (player->emulation->program.disks.count > 1)
        controls_send(&player->controls, INPUT_DISK, INPUT_NEXT_DISK);
    else
        NOTIFY(player, "There is no other disk");
}

static void toggle_joystick_keys(Player *player)
{
    player->controls.joystick_keys ^= true;
    NOTIFY(player, "Joystick keys %s", player->controls.joystick_keys ? "on" : "off");
}

static void step(Player *player)
{
    player->controls.paused = true;
    playback_run_frame(player, true, false);
}

static void act(Player *player, Action action)
{
    player->acted = true;
    if (player->debugger && (action == ACTION_PAUSE || action == ACTION_STEP))
        action = ACTION_BREAK;
    switch (action) {
    case ACTION_NONE: break;
    case ACTION_PAUSE: player->controls.paused ^= true; break;
    case ACTION_STEP: step(player); break;
    case ACTION_WARP: player->warp ^= true; break;
    case ACTION_RESET: controls_send(&player->controls, INPUT_RESET, 0); break;
    case ACTION_NEXT_DISK: next_disk(player); break;
    case ACTION_SCREENSHOT: save_screenshot(player); break;
    case ACTION_FULL_SCREEN: screen_toggle_full(&player->screen); break;
    case ACTION_JOYSTICK_KEYS: toggle_joystick_keys(player); break;
    case ACTION_SAVE_STATE: save_state(player); break;
    case ACTION_LOAD_STATE: load_state(player); break;
    case ACTION_BREAK: player->wants_break = true; break;
    case ACTION_DMA_OVERLAY: toggle_dma_overlay(player); break;
    case ACTION_QUIT: player->quit = true; break;
    case ACTION_OPEN_DROPPED: open_dropped(player); break;
    }
}

void actions_take(Player *player)
{
    for (Action action;
         !playback_is_finished(player) && (action = controls_poll(&player->controls));)
        act(player, action);
}
