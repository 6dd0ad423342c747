#include "front/debug_session.h"

#include "formats/json_line.h"
#include "front/console/console_face.h"
#include "front/gdb/stub.h"
#include "os/terminal.h"

static void print_text(void *context, TextSource source, const char *text)
{
    const DebugSettings *settings = context;
    if (settings->json)
        json_line_write(json_pack("{ss ss}", "type",
                                  source == TEXT_FROM_GUEST ? "log" : "log-point", "text", text),
                        stdout);
    else
        fputs(text, stdout);
}

TextSink debug_session_sink(const DebugSettings *settings)
{
    return (TextSink){print_text, (void *)settings};
}

static void run_with(Loop *loop, Face *first, Face *second)
{
    size_t count = loop->count;
    loop_add(loop, first);
    loop_add(loop, second);
    loop_run(loop);
    loop->count = count;
    face_close(second);
    face_close(first);
}

static bool run_script(Loop *loop, Console *console, const char *path, Error *error)
{
    bool failed = false;
    Face *script = console_script_face(console, path, &failed, error);
    if (script)
        run_with(loop, script, NULL);
    return script && !failed;
}

// A job in the background must leave the terminal alone.
static bool serve_gdb(Loop *loop, Console *console, const DebugSettings *settings, Error *error)
{
    Face *gdb = gdb_face(loop->debugger, settings->gdb.number, error);
    if (!gdb)
        return false;
    bool has_user = !settings->script && (!terminal_is_input() || terminal_is_ours());
    run_with(loop, gdb, has_user ? console_user_face(console, false) : NULL);
    return true;
}

bool debug_session_run(Loop *loop, const DebugSettings *settings, Error *error)
{
    const Symbols *symbols = &loop->debugger->symbols;
    if (!symbols_check(symbols, error))
        return false;
    for (size_t i = 0; i < symbols->notes.count; i++)
        report("%s", symbols->notes.items[i]);
    Debugger *debugger = loop->debugger;
    if (debugger->stop.kind == STOP_CRASHED &&
        ocs_current_status(debugger->machine) == OCS_UNUSABLE) {
        emulation_describe_status(debugger->emulation, error);
        return false;
    }
    Console console = {.debugger = debugger, .json = settings->json};
    debugger->suppressions = &settings->suppressions;
    if (settings->check)
        console_execute(&console, "break finding", error);
    console_print(&console);
    bool ok = !settings->script || run_script(loop, &console, settings->script, error);
    if (ok && settings->gdb.wanted && !loop->quitting) {
        ok = serve_gdb(loop, &console, settings, error);
    } else if (!settings->script) {
        console_report_stop(&console);
        console_print(&console);
        run_with(loop, console_user_face(&console, true), NULL);
    }
    console_free(&console);
    return ok;
}
