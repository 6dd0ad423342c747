// ocsemu inspect: one HTML file in which any frame of a run explains itself.
#include "front/cli/command.h"
#include "front/web/page.h"
#include "os/output.h"
#include "os/progress.h"
#include "os/signals.h"

#include <stdlib.h>

enum { END_OF_FRAME = 999 };

typedef struct {
    bool given;
    int64_t frame;
} OpeningFrame;

typedef struct {
    int64_t frames;
    OpeningFrame at;
    const char *output;
    bool no_source, with_rom;
    Suppressions suppressions;
} Settings;

static bool check_arguments(const Arguments *arguments, Error *error)
{
    const Settings *settings = arguments->settings;
    bool has_program = arguments->paths.count > 0 || arguments->machine.rom;
    if (arguments->machine.save_disks)
        return FAIL(error,
                    "--save-disks does not apply: the page replays from the disks as they are");
    if (settings->frames == 0 && (has_program || settings->at.given))
        return FAIL(error, "--frames N is needed; see 'ocsemu inspect --help'");
    return !settings->at.given || settings->at.frame < settings->frames ||
           FAIL(error, "--at %lld is past the last frame, which is %lld",
                (long long)settings->at.frame, (long long)settings->frames - 1);
}

// Returns how many frames there are. A reset ends them, since it counts from 0 again.
static int64_t run_survey(Survey *survey, int64_t frames)
{
    const ocs_machine *machine = survey->debugger->machine;
    Progress progress = progress_start("frames", frames);
    int64_t done = ocs_frame_count(machine);
    for (bool goes_on = frames > 0; goes_on && !signals_interrupted();) {
        survey_run_frame(survey);
        bool was_reset = ocs_frame_count(machine) != done + 1;
        progress_update(&progress, done += !was_reset);
        goes_on = done < frames && !was_reset && ocs_current_status(machine) == OCS_RUNNING;
    }
    progress_clear(&progress);
    return done;
}

static ExitStatus write_run(Survey *survey, const Settings *settings, Bytes blank, Error *message)
{
    Debugger *debugger = survey->debugger;
    int64_t frames = run_survey(survey, settings->frames);
    if (signals_interrupted())
        return STATUS_BAD_INPUT;
    ocs_status status = ocs_current_status(debugger->machine);
    SurveyView view = view_survey(survey);
    int64_t worst = status == OCS_RUNNING || status == OCS_EXITED ? view.worst : frames - 1;
    PageSettings page = {
        .contents = {.source = !settings->no_source, .rom = settings->with_rom},
        .frames = frames,
        .at = {MIN(settings->at.given ? settings->at.frame : worst, MAX(frames - 1, 0)),
               END_OF_FRAME, 0},
        .survey = frames > 0 ? &view : NULL,
        .plays = frames == 0};
    StringBuilder told = {0};
    bool written = page_write(blank, debugger, &page, settings->output, &told, message);
    if (written)
        fputs(told.text, settings->output && output_is_stdout(settings->output) ? stderr : stdout);
    free(told.text);
    survey_view_free(&view);
    if (!written)
        return STATUS_BAD_INPUT;
    if (frames >= settings->frames && status == OCS_RUNNING)
        return STATUS_SUCCESS;
    error_set(message, "%s: frame %lld: %s", emulation_name(debugger->emulation),
              (long long)frames - 1,
              status == OCS_RUNNING ? "the program has reset the machine"
                                    : ocs_status_text(debugger->machine));
    return status == OCS_UNUSABLE ? STATUS_BAD_INPUT : STATUS_CUT_SHORT;
}

static ExitStatus inspect(const Arguments *arguments, Error *message)
{
    const Settings *settings = arguments->settings;
    Bytes blank = {0};
    Emulation *emulation = check_arguments(arguments, message) && page_read_blank(&blank, message)
                               ? open_program_or_demo(arguments, message)
                               : NULL;
    ExitStatus status = STATUS_BAD_INPUT;
    if (emulation) {
        Survey survey = {0};
        Debugger *debugger = debugger_attach(emulation, survey_sink(&survey));
        survey_begin(&survey, debugger, &settings->suppressions);
        for (size_t i = 0; i < debugger->symbols.notes.count; i++)
            report("%s", debugger->symbols.notes.items[i]);
        if (symbols_check(&debugger->symbols, message))
            status = write_run(&survey, settings, blank, message);
        survey_free(&survey);
        debugger_detach(debugger);
        emulation_close(emulation);
    }
    bytes_free(&blank);
    return status;
}

static void free_settings(void *settings)
{
    suppressions_free(&((Settings *)settings)->suppressions);
}

static bool parse_frame(void *field, const char *text, Error *error)
{
    OpeningFrame *at = field;
    return at->given = parse_number(text, 0, INT32_MAX, &at->frame, error);
}

#define FIELD(name) offsetof(Settings, name)

static const Option options[] = {
    {"frames", "N", option_parse_count, FIELD(frames), "how long the run is"},
    {"at", "FRAME", parse_frame, FIELD(at), "open on this frame, and not the worst"},
    {"output", "F", option_parse_path, FIELD(output), "write the page to F, and open no browser"},
    {"no-source", NULL, option_parse_switch, FIELD(no_source),
     "leave the source files out of the page"},
    {"with-rom", NULL, option_parse_switch, FIELD(with_rom), "put the --rom image into the page"},
    SUPPRESSION_OPTIONS(FIELD(suppressions)),
    {0},
};

const Command inspect_command = {
    .name = "inspect",
    .usage = "[FILE... --frames N] [FLAG...]",
    .summary = "Make one HTML page that plays a run and explains any frame",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = inspect,
    .free_settings = free_settings,
};
