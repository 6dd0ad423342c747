// ocsemu debug: the console, a script or GDB, with or without a window.
#include "front/cli/command.h"
#include "front/debug_session.h"
#include "front/start.h"
#include "front/window/player.h"

#include "os/signals.h"

#include <string.h>

typedef struct {
    DebugSettings debug;
    bool window;
    Start from;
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

// No face is there yet, and nothing is to be shown.
static void go_to_frame(Debugger *debugger, int64_t frame)
{
    debugger_start(debugger, goal_frame_from_now(debugger->machine, frame));
    for (; debugger_is_running(debugger); debugger_tick(debugger))
        if (signals_interrupted())
            debugger_interrupt(debugger);
}

static bool run_faces(Emulation *emulation, const Settings *settings, Error *error)
{
    int64_t from;
    if (!start_find_frame(&settings->from, emulation, &from, error))
        return false;
    Loop loop = {.debugger = debugger_attach(emulation, debug_session_sink(&settings->debug))};
    if (from > 0)
        go_to_frame(loop.debugger, from);
    Face *window = settings->window ? player_open_face(loop.debugger, error) : NULL;
    loop_add(&loop, window);
    bool ok = (window || !settings->window) && debug_session_run(&loop, &settings->debug, error);
    face_close(window);
    debugger_detach(loop.debugger);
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
    bool ok = run_faces(emulation, settings, message);
    Error unsaved;
    if (!emulation_save_disks(emulation, ok ? message : &unsaved)) {
        if (!ok)
            report("%s", unsaved.text);
        ok = false;
    }
    emulation_close(emulation);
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
    START_OPTION(FIELD(from)),
    {"json", NULL, option_parse_switch, FIELD(debug.json), "print each result as a line of JSON"},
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
