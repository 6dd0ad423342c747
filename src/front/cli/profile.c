// ocsemu profile: where every raster line of a run goes.
#include "debug/profile/exports.h"
#include "front/cli/command.h"
#include "front/profile_page.h"
#include "front/start.h"
#include "os/output.h"
#include "os/progress.h"
#include "os/signals.h"

#include <stdlib.h>

enum { DEFAULT_FRAMES = 1000 };

typedef enum { AS_LCOV, AS_CALLGRIND, AS_SPEEDSCOPE, AS_JSON, EXPORT_COUNT } ExportKind;

static Exporter *const exporters[EXPORT_COUNT] = {export_lcov, export_callgrind, export_speedscope,
                                                  export_json};

typedef struct {
    int64_t frames;
    Start from;
    bool annotate;
    const char *exports[EXPORT_COUNT];
} ProfileSettings;

typedef struct {
    const Arguments *arguments;
    const ProfileSettings *settings;
    Emulation *emulation;
    Symbols symbols;
    CallStack calls; // on the way to the first frame
    Profiler *profiler;
    Output outputs[EXPORT_COUNT];
    bool stdout_is_taken;
    ocs_status status;
} Profiling;

static bool check_arguments(Profiling *profiling, Error *error)
{
    const Arguments *arguments = profiling->arguments;
    if (arguments->paths.count == 0 && !arguments->machine.rom)
        return FAIL(error, "profile needs a FILE to run, or --rom");
    for (int kind = 0; kind < EXPORT_COUNT; kind++) {
        const char *path = profiling->settings->exports[kind];
        if (!path || !output_is_stdout(path))
            continue;
        if (profiling->stdout_is_taken || profiling->settings->annotate)
            return FAIL(error, "only one output can be standard output");
        profiling->stdout_is_taken = true;
    }
    return !arguments->machine.save_disks || FAIL(error, "a profile never changes its disks");
}

static bool has_lines(const Symbols *symbols)
{
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->items[i].file.sources.count > 0)
            return true;
    return false;
}

static bool open_files(Profiling *profiling, Error *error)
{
    const Arguments *arguments = profiling->arguments;
    profiling->emulation = emulation_open(arguments->paths, &arguments->machine, error);
    if (!profiling->emulation ||
        !symbols_add_inputs(&profiling->symbols, profiling->emulation, error))
        return false;
    for (size_t i = 0; i < profiling->symbols.notes.count; i++)
        report("%s", profiling->symbols.notes.items[i]);
    const char *const *paths = profiling->settings->exports;
    if (paths[AS_LCOV] && !has_lines(&profiling->symbols))
        return FAIL(error,
                    "--lcov needs source lines: build with -linedebug or -g, or give --symbols");
    for (int kind = 0; kind < EXPORT_COUNT; kind++)
        if (paths[kind] && !output_open(&profiling->outputs[kind], paths[kind], error))
            return false;
    return true;
}

// ---- Running

static void follow_flow(void *context, M68kFlow flow)
{
    Profiling *profiling = context;
    call_stack_note_flow(&profiling->calls, profiling->emulation->machine, flow);
}

static void follow_exception(void *context, unsigned vector)
{
    call_stack_note_exception(&((Profiling *)context)->calls, vector);
}

static void run_to(Profiling *profiling, int64_t end, const char *unit)
{
    Emulation *emulation = profiling->emulation;
    int64_t first = emulation->frame;
    Progress progress = progress_start(unit, end - first);
    ocs_set_drawing(emulation->machine, false);
    ocs_set_mixing(emulation->machine, false);
    while (profiling->status == OCS_RUNNING && emulation->frame < end && !signals_interrupted()) {
        profiling->status = emulation_run_frame(emulation);
        progress_update(&progress, emulation->frame - first);
    }
    machine_observe(emulation->machine, (Observer){0});
    progress_clear(&progress);
}

static bool run(Profiling *profiling, Error *error)
{
    Emulation *emulation = profiling->emulation;
    int64_t first, end = profiling->settings->frames;
    if (!start_find_frame(&profiling->settings->from, emulation, &first, error))
        return false;
    end = end ? end : first + DEFAULT_FRAMES;
    if (first >= end)
        return FAIL(error, "--from is frame %lld, but --frames %lld ends before that",
                    (long long)first, (long long)end);
    machine_observe(
        emulation->machine,
        (Observer){.flow = follow_flow, .exception = follow_exception, .context = profiling});
    run_to(profiling, first, "frames skipped");
    if (profiling->status == OCS_RUNNING && !signals_interrupted()) {
        profiling->profiler = profiler_create(emulation->machine, &profiling->symbols,
                                              &profiling->calls, KEEP_SHARES);
        profiler_observe_alone(profiling->profiler);
        run_to(profiling, end, "frames");
        profiler_finish(profiling->profiler);
    }
    emulation_report_warning(emulation);
    if (profiling->status != OCS_RUNNING)
        emulation_describe_status(emulation, error);
    else if (ocs_still_loading(emulation->machine) && !signals_interrupted())
        error_set(error, "%s: the program has not begun by frame %lld; give more --frames",
                  emulation_name(emulation), (long long)emulation->frame - 1);
    return profiling->status != OCS_UNUSABLE;
}

// ---- Results

static void print_results(const Profiling *profiling)
{
    const Profiler *profiler = profiling->profiler;
    StringBuilder text = {0};
    if (profiling->settings->annotate) {
        profile_write_listing(profiler, &text);
        string_add(&text, "\n");
    }
    profile_write_page(profiler, &text);
    char *command = debug_command_line(profiling->arguments, "from");
    string_add(&text, "\nTo open the slowest frame:\n  %s --from %lld\n", command,
               (long long)profiler_worst_frame(profiler));
    fputs(text.text, stdout);
    free(command);
    free(text.text);
}

static bool write_results(Profiling *profiling, Error *error)
{
    if (!profiling->stdout_is_taken)
        print_results(profiling);
    bool ok = true;
    for (int kind = 0; ok && kind < EXPORT_COUNT; kind++) {
        if (!profiling->settings->exports[kind])
            continue;
        StringBuilder text = {0};
        exporters[kind](profiling->profiler, emulation_name(profiling->emulation), &text);
        ok = output_write(&profiling->outputs[kind], text.text, text.length, error);
        free(text.text);
    }
    for (int kind = 0; ok && kind < EXPORT_COUNT; kind++)
        ok = output_commit(&profiling->outputs[kind], error);
    return ok;
}

static ExitStatus finish(Profiling *profiling, Error *message)
{
    if (!profiling->profiler || profiling->profiler->frames.count == 0)
        return STATUS_CUT_SHORT;
    if (!write_results(profiling, message))
        return STATUS_BAD_INPUT;
    bool never_ran =
        ocs_still_loading(profiling->emulation->machine) && !profiling->arguments->machine.rom;
    return profiling->status > OCS_EXITED || never_ran ? STATUS_CUT_SHORT : STATUS_SUCCESS;
}

static ExitStatus profile(const Arguments *arguments, Error *message)
{
    Profiling *profiling = memory_allocate(sizeof *profiling);
    profiling->arguments = arguments;
    profiling->settings = arguments->settings;
    bool ok = check_arguments(profiling, message) && open_files(profiling, message) &&
              run(profiling, message);
    ExitStatus status = ok ? finish(profiling, message) : STATUS_BAD_INPUT;
    for (int kind = 0; kind < EXPORT_COUNT; kind++)
        output_abandon(&profiling->outputs[kind]);
    profiler_free(profiling->profiler);
    symbols_free(&profiling->symbols);
    emulation_close(profiling->emulation);
    free(profiling);
    return status;
}

#define FIELD(name) offsetof(ProfileSettings, name)

static const Option options[] = {
    {"frames", "N", option_parse_count, FIELD(frames),
     "end at frame N - 1 (default: 1000 after the first)"},
    START_OPTION(FIELD(from)),
    {"annotate", NULL, option_parse_switch, FIELD(annotate),
     "print the source with each line's cost and count"},
    {"speedscope", "FILE", option_parse_path, FIELD(exports[AS_SPEEDSCOPE]),
     "write flame graphs for speedscope"},
    {"callgrind", "FILE", option_parse_path, FIELD(exports[AS_CALLGRIND]),
     "write for KCachegrind and callgrind_annotate"},
    {"lcov", "FILE", option_parse_path, FIELD(exports[AS_LCOV]), "write line coverage for genhtml"},
    {"json", "FILE", option_parse_path, FIELD(exports[AS_JSON]), "write every figure as JSON"},
    {0},
};

const Command profile_command = {
    .name = "profile",
    .usage = "FILE... [FLAG...]",
    .summary = "Show where the raster time goes, and which frames are late",
    .options = options,
    .settings_size = sizeof(ProfileSettings),
    .run = profile,
};
