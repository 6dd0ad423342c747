// ocsemu run: a window with sound.
#include "front/cli/command.h"
#include "front/window/player.h"

extern const uint8_t builtin_demo[];
extern const size_t builtin_demo_size;

Emulation *open_program_or_demo(const Arguments *arguments, Error *error)
{
    if (arguments->paths.count > 0 || arguments->machine.rom)
        return emulation_open(arguments->paths, &arguments->machine, error);
    Program demo = {0};
    Bytes image = bytes_copy(builtin_demo, builtin_demo_size);
    program_add_disk(&demo, "the built-in demo", true, &image);
    return emulation_open_program(&demo, &arguments->machine, error);
}

static ExitStatus run_window(const Arguments *arguments, Error *message)
{
    const PlayerSettings *settings = arguments->settings;
    if (!start_check_end(settings->from.frame, settings->frames, message))
        return STATUS_BAD_INPUT;
    if (settings->watch && !watch_check(arguments->paths, &arguments->machine, message))
        return STATUS_BAD_INPUT;
    Emulation *emulation = open_program_or_demo(arguments, message);
    bool ok = emulation && player_run(emulation, arguments->paths, settings, message);
    return ok ? STATUS_SUCCESS : STATUS_BAD_INPUT;
}

static bool parse_stereo(void *field, const char *text, Error *error)
{
    int64_t width;
    if (!parse_number(text, 0, 100, &width, error))
        return false;
    *(int64_t *)field = 100 - width;
    return true;
}

#define FIELD(name) offsetof(PlayerSettings, name)

static const Option options[] = {
    {"watch", NULL, option_parse_switch, FIELD(watch),
     "take up each new build at the marked moment"},
    START_OPTION(FIELD(from)),
    {"crt", NULL, option_parse_switch, FIELD(crt), "start with the look of a CRT"},
    {"stereo", "PERCENT", parse_stereo, FIELD(narrowing), "its width: 0 to 100 (default)"},
    {"fullscreen", NULL, option_parse_switch, FIELD(full_screen), "start in full screen"},
    {"warp", NULL, option_parse_switch, FIELD(warp), "start as fast as the host can run"},
    {"frames", "N", option_parse_count, FIELD(frames), "quit after frame N - 1"},
    {"record", "FILE", option_parse_path, FIELD(record), "write the input, for --replay and tests"},
    {"stats", NULL, option_parse_switch, FIELD(stats), "at the end, print the speed that was held"},
    {0},
};

const Command run_command = {
    .name = "run",
    .usage = "[FILE...] [FLAG...]",
    .summary = "Play a program, or the built-in demo, in a window",
    .options = options,
    .settings_size = sizeof(PlayerSettings),
    .run = run_window,
};
