// ocsemu debug: the console, a script or GDB, with or without a window.
#include "front/cli/command.h"
#include "front/window/player.h"

#include <string.h>

typedef struct {
    DebugSettings debug;
    bool window;
} Settings;

static bool check_arguments(const Arguments *arguments, const DebugSettings *debug, Error *error)
{
    bool reads_stdin = debug->script ? strcmp(debug->script, "-") == 0 : !debug->gdb.wanted;
    if (arguments->paths.count == 0 && !arguments->machine.rom)
        return FAIL(error, "no FILE given; see 'ocsemu debug --help'");
    for (size_t i = 0; i < arguments->paths.count; i++)
        if (reads_stdin && strcmp(arguments->paths.items[i], "-") == 0)
            return FAIL(error, "standard input cannot hold both the program and the commands");
    return true;
}

// Takes over the emulation.
static bool debug_without_window(Emulation *emulation, const DebugSettings *settings, Error *error)
{
    Debugger *debugger = debugger_attach(emulation);
    bool ok =
        debug_session_run(debugger, settings, error) && emulation_save_disks(emulation, error);
    debugger_detach(debugger);
    emulation_close(emulation);
    return ok;
}

static ExitStatus debug(const Arguments *arguments, Error *message)
{
    const Settings *settings = arguments->settings;
    if (!check_arguments(arguments, &settings->debug, message))
        return STATUS_BAD_INPUT;
    Emulation *emulation = emulation_open(arguments->paths, &arguments->machine, message);
    if (!emulation)
        return STATUS_BAD_INPUT;
    PlayerSettings player = {.debug = &settings->debug};
    bool ok = settings->window ? player_run(emulation, arguments->paths, &player, message)
                               : debug_without_window(emulation, &settings->debug, message);
    return ok ? STATUS_SUCCESS : STATUS_BAD_INPUT;
}

static void free_settings(void *settings)
{
    suppressions_free(&((Settings *)settings)->debug.suppressions);
}

static bool parse_port(void *field, const char *text, Error *error)
{
    int64_t number;
    if (!parse_number(text, 0, UINT16_MAX, &number, error))
        return false;
    *(GdbPort *)field = (GdbPort){true, (unsigned)number};
    return true;
}

#define FIELD(name) offsetof(Settings, name)

static const Option options[] = {
    {"script", "F", option_parse_path, FIELD(debug.script),
     "run the commands in F, or - for standard input, and end"},
    {"window", NULL, option_parse_switch, FIELD(window), "show the picture as the beam draws it"},
    {"gdb", "PORT", parse_port, FIELD(debug.gdb), "serve GDB on 127.0.0.1; 0 takes a free port"},
    {"check", NULL, option_parse_switch, FIELD(debug.check),
     "break on the findings of 'ocsemu check'"},
    SUPPRESSION_OPTIONS(FIELD(debug.suppressions)),
    {0},
};

const Command debug_command = {
    .name = "debug",
    .usage = "FILE... [FLAG...]",
    .summary = "Step the CPU, the copper and the blitter in a console",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = debug,
    .free_settings = free_settings,
};
