#include "front/window/actions.h"

#include "front/console/console.h"
#include "os/file.h"
#include "session/state_file.h"
#include "util/strings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void forget_state_file(Player *player)
{
    free(player->state_path);
    player->state_path = NULL;
    player->state_stamp = 0;
}

static void open_dropped(Player *player)
{
    PathList paths = {(const char **)player->controls.dropped.items,
                      player->controls.dropped.count};
    if (player->director->is_attended)
        NOTIFY(player, "The debugger cannot change its program");
    else if (director_open(player->director, paths))
        forget_state_file(player);
}

static void save_screenshot(Player *player)
{
    char path[32];
    int number = 0;
    do
        snprintf(path, sizeof path, "ocsemu-%03d.png", ++number);
    while (path_exists(path) || path_is_link(path));
    scene_draw_machine(player, &player->picture);
    if (picture_save_png(&player->picture, path, &player->notice))
        NOTIFY(player, "Saved %s", path);
    else
        playback_report_notice(player);
}

// ---- States

static char *state_name(int number)
{
    return number > 1 ? string_format("ocsemu-%d.state", number) : string_copy("ocsemu.state");
}

// The highest number among the states in the current folder, or 0.
static int last_state_number(void)
{
    StringList names;
    folder_list(".", &names, &(Error){0});
    int last = path_exists("ocsemu.state");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        long number =
            string_starts(name, "ocsemu-") ? strtol(name + strlen("ocsemu-"), NULL, 10) : 0;
        if (string_ends(name, ".state") && number > last && number < INT16_MAX)
            last = (int)number;
    }
    string_list_free(&names);
    return last;
}

// Only this run's own state is ever replaced.
static void save_state(Player *player)
{
    if (!player->state_stamp || file_info(player->state_path).stamp != player->state_stamp) {
        forget_state_file(player);
        player->state_path = state_name(last_state_number() + 1);
    }
    if (!emulation_save_state(player->debugger->emulation, player->state_path, &player->notice)) {
        playback_report_notice(player);
        return;
    }
    player->state_stamp = file_info(player->state_path).stamp;
    NOTIFY(player, "Saved %s", player->state_path);
}

static void load_state(Player *player)
{
    if (player->settings->record) {
        NOTIFY(player, "A recording cannot go on from a loaded state");
        return;
    }
    char *path =
        player->state_stamp ? string_copy(player->state_path) : state_name(last_state_number());
    if (emulation_load_state(player->debugger->emulation, path, &player->notice)) {
        director_begin_anew(player->director);
        player->disk = player->debugger->emulation->in_drive[0];
        NOTIFY(player, "Loaded %s", path);
    } else {
        playback_report_notice(player);
    }
    free(path);
}

// ---- Time

static void skip_seconds(Player *player, int seconds)
{
    bool ntsc = ocs_last_field(player->debugger->machine).height == OCS_NTSC_FIELD_HEIGHT;
    director_skip(player->director, (int64_t)seconds * (ntsc ? 60 : 50));
    if (!player->director->is_paused)
        NOTIFY(player, "Frame %" PRId64, player->director->destination);
}

static void step(Player *player, int frames)
{
    player->director->is_paused = !player->director->is_attended;
    director_skip(player->director, frames);
}

static void break_in(Player *player)
{
    player->wants_console = !player->director->is_attended;
    debugger_interrupt(player->debugger);
}

static void toggle_pause(Player *player)
{
    if (player->director->is_attended)
        break_in(player);
    else
        director_pause(player->director, !player->director->is_paused);
}

// ---- The rest

static void toggle_map(Player *player)
{
    player->debugger->dma_overlay = !player->debugger->dma_overlay && !player->map_is_held_back;
    player->map_is_held_back = false;
}

// Between two frames, it is the one on the screen that is wanted.
static void open_inspector(Player *player)
{
    Debugger *debugger = player->debugger;
    Console console = {.debugger = debugger};
    if (!player->director->is_attended)
        director_pause(player->director, true);
    Moment present = debugger_leave_present(debugger);
    if (player->is_between_frames)
        debugger_replay(debugger, present - 2, present - 2, (Observer){0});
    bool is_open = console_execute(&console, "inspect", &player->notice);
    debugger_return_to_present(debugger, present);
    if (is_open) {
        fputs(console_take_text(&console), stderr);
        NOTIFY(player, "The inspector opens in your browser");
    } else {
        playback_report_notice(player);
    }
    console_free(&console);
}

static void next_disk(Player *player)
{
    if (player->debugger->emulation->program.disks.count > 1)
        controls_send(&player->controls, INPUT_DISK, INPUT_NEXT_DISK);
    else
        NOTIFY(player, "There is no other disk");
}

static void toggle_joystick_keys(Player *player)
{
    player->controls.joystick_keys ^= true;
    NOTIFY(player, "Joystick keys %s",
           player->controls.joystick_keys ? "on: the cursor keys, Ctrl and Alt" : "off");
}

static void narrow_stereo(Player *player)
{
    enum { STEP = 25 };
    int *narrowing = &player->speaker.narrowing;
    *narrowing = *narrowing == 100 ? 0 : (*narrowing / STEP + 1) * STEP;
    NOTIFY(player, "Stereo width %d%%", 100 - *narrowing);
}

static void act(Player *player, Action action)
{
    switch (action) {
    case ACTION_NONE: break;
    case ACTION_PAUSE: toggle_pause(player); break;
    case ACTION_STEP: step(player, 1); break;
    case ACTION_STEP_BACK: step(player, -1); break;
    case ACTION_SECOND_ON: skip_seconds(player, 1); break;
    case ACTION_SECOND_BACK: skip_seconds(player, -1); break;
    case ACTION_TEN_SECONDS_ON: skip_seconds(player, 10); break;
    case ACTION_TEN_SECONDS_BACK: skip_seconds(player, -10); break;
    case ACTION_MARK: director_mark(player->director); break;
    case ACTION_WARP: player->warp ^= true; break;
    case ACTION_RESET: controls_send(&player->controls, INPUT_RESET, 0); break;
    case ACTION_NEXT_DISK: next_disk(player); break;
    case ACTION_SCREENSHOT: save_screenshot(player); break;
    case ACTION_FULL_SCREEN: screen_toggle_full(&player->screen); break;
    case ACTION_CRT: player->screen.is_crt ^= true; break;
    case ACTION_STEREO: narrow_stereo(player); break;
    case ACTION_JOYSTICK_KEYS: toggle_joystick_keys(player); break;
    case ACTION_SAVE_STATE: save_state(player); break;
    case ACTION_LOAD_STATE: load_state(player); break;
    case ACTION_BREAK: break_in(player); break;
    case ACTION_DMA_OVERLAY: toggle_map(player); break;
    case ACTION_INSPECT: open_inspector(player); break;
    case ACTION_QUIT: player->face.loop->quitting = true; break;
    case ACTION_OPEN_DROPPED: open_dropped(player); break;
    }
}

static void send_input(Player *player)
{
    for (InputEvent event; player->is_between_frames && !player->director->errand &&
                           controls_take_input(&player->controls, &event);)
        director_input(player->director, event);
}

bool actions_take(Player *player)
{
    const Director *director = player->director;
    for (bool has_acted = false;; has_acted = true) {
        player->controls.paused =
            director->is_attended ? !debugger_is_running(player->debugger) : director->is_paused;
        Action action = controls_poll(&player->controls);
        send_input(player);
        if (!action)
            return has_acted;
        Moment before = peek_moment(player->debugger->machine);
        player->acted = true;
        act(player, action);
        player->is_between_frames &= peek_moment(player->debugger->machine) == before;
        if (director->errand || player->face.loop->quitting)
            return true;
    }
}
