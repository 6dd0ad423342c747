#include "front/debug_session.h"

#include "front/console/console.h"
#include "front/gdb/stub.h"

bool debug_session_run(Debugger *debugger, const DebugSettings *settings, Error *error)
{
    Console console = {.debugger = debugger, .out = stdout};
    if (debugger->run.stop.kind == STOP_PROGRAM_ENDED && debugger->status == OCS_UNUSABLE) {
        emulation_describe_status(debugger->emulation, error);
        return false;
    }
    debugger->suppressions = &settings->suppressions;
    if (settings->check)
        console_execute(&console, "break finding", error);
    if (settings->script && !console_run_script(&console, settings->script, error))
        return false;
    if (settings->gdb.wanted && !debugger->quitting)
        return gdb_serve(debugger, settings->gdb.number, error);
    if (!settings->script) {
        console_report_stop(&console);
        console_interact(&console);
    }
    return true;
}
