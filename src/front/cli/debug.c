// ocsemu debug: the console, a script or GDB, with or without a window.
#include "front/cli/command.h"
#include "front/debug_session.h"
#include "front/window/player.h"

#include <string.h>

typedef struct {
    DebugSettings debug;
    bool window, watch;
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

static bool run_faces(Director *director, const Settings *settings, Error *error)
{
    Loop loop = {.debugger = director->debugger};
    if (!symbols_check(&loop.debugger->symbols, error) || !director_begin(director, error))
        return false;
    Face *window = settings->window ? player_open_directed_face(director, error) : NULL;
    loop_add(&loop, &director->face);
    loop_add(&loop, window);
    bool ok = (window || !settings->window) && debug_session_run(&loop, &settings->debug, error);
    face_close(window);
    return ok;
}

static bool direct(Emulation *emulation, const Arguments *arguments, Error *error)
{
    const Settings *settings = arguments->settings;
    Debugger *debugger = debugger_attach(emulation, debug_session_sink(&settings->debug));
    Director director;
    director_init(&director, debugger, arguments->paths);
    director.start = settings->from;
    director.watches = settings->watch;
    director.is_attended = true;
    bool ok = run_faces(&director, settings, error);
    director_free(&director);
    debugger_detach(debugger);
    return ok;
}

static ExitStatus debug(const Arguments *arguments, Error *message)
{
    const Settings *settings = arguments->settings;
    if (!check_arguments(arguments, &settings->debug, message) ||
        (settings->watch && !watch_check(arguments->paths, &arguments->machine, message)))
        return STATUS_BAD_INPUT;
    Emulation *emulation = emulation_open(arguments->paths, &arguments->machine, message);
    if (!emulation)
        return STATUS_BAD_INPUT;
    bool ok = direct(emulation, arguments, message);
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
    {"watch", NULL, option_parse_switch, FIELD(watch),
     "take up each new build, and come back to the same place"},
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
