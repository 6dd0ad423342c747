// ocsemu check: looks for hazards, on one machine or on many.
#include "front/cli/command.h"
#include "harness/sweep_report.h"
#include "os/stream.h"
#include "util/strings.h"

#include <stdlib.h>

// Twenty seconds take most programs past their loading and precalc.
enum { MOST_SEEDS = 1000000, DEFAULT_FRAMES = 1000 };

typedef struct {
    SweepSettings sweep; // first, so that a pointer to it is one to this
    bool json;
    const char *sarif;
} CheckSettings;

static bool check_arguments(const Arguments *arguments, Error *error)
{
    const SweepSettings *settings = arguments->settings;
    if (arguments->paths.count == 0 && !arguments->machine.rom)
        return FAIL(error, "check needs a FILE to run, or --rom");
    if (settings->seeds.count && arguments->machine.seed)
        return FAIL(error, "give --seed or --seeds, but not both");
    if (settings->shard.count && !settings->seeds.count)
        return FAIL(error, "--shard splits a range of seeds, so it needs --seeds A-B");
    const CheckSettings *check = arguments->settings;
    if (check->json && check->sarif && output_is_stdout(check->sarif))
        return FAIL(error, "--json and --sarif cannot both have standard output");
    return !arguments->machine.save_disks || FAIL(error, "a check never changes its disks");
}

static bool write_sarif(const SweepReport *report, const Arguments *arguments, Output *output,
                        Error *error)
{
    MemoryStream stream;
    sweep_print_sarif(report,
                      arguments->paths.count ? arguments->paths.items[0] : arguments->machine.rom,
                      memory_stream_open(&stream));
    Bytes text = memory_stream_close(&stream);
    bool ok = output_write(output, text.data, text.size, error) && output_commit(output, error);
    bytes_free(&text);
    return ok;
}

static bool print_sweep(const Sweep *sweep, const Arguments *arguments, Output *sarif, Error *error)
{
    const CheckSettings *settings = arguments->settings;
    char *debug = debug_command_line(arguments, "seed"),
         *replay = string_format("%s --check", debug);
    free(debug);
    SweepReport report = sweep_report(sweep, replay);
    if (settings->json)
        sweep_print_json(&report, stdout);
    else
        (settings->sweep.seeds.count ? sweep_print_groups : sweep_print_one)(&report,
                                                                             settings->sweep.log);
    bool ok = !settings->sarif || write_sarif(&report, arguments, sarif, error);
    sweep_report_free(&report);
    free(replay);
    return ok;
}

static ExitStatus status_of(const Sweep *sweep)
{
    ExitStatus status = STATUS_SUCCESS;
    for (size_t i = 0; i < sweep->count; i++) {
        if (outcome_is_faulty(&sweep->items[i]))
            return STATUS_FOUND_SOMETHING;
        status = sweep->items[i].ending == ENDING_CUT_SHORT ? STATUS_CUT_SHORT : status;
    }
    return status;
}

static ExitStatus check(const Arguments *arguments, Error *message)
{
    CheckSettings *settings = arguments->settings;
    settings->sweep.frames = settings->sweep.frames ? settings->sweep.frames : DEFAULT_FRAMES;
    settings->sweep.log =
        settings->json || (settings->sarif && output_is_stdout(settings->sarif)) ? stderr : stdout;
    Output sarif = {0};
    Sweep sweep = {0};
    bool ok = check_arguments(arguments, message) &&
              (!settings->sarif || output_open(&sarif, settings->sarif, message)) &&
              sweep_run(&sweep, arguments->paths, &arguments->machine, &settings->sweep, message) &&
              print_sweep(&sweep, arguments, &sarif, message);
    ExitStatus status = ok ? status_of(&sweep) : STATUS_BAD_INPUT;
    output_abandon(&sarif);
    sweep_free(&sweep);
    return status;
}

static void free_settings(void *settings)
{
    suppressions_free(&((SweepSettings *)settings)->suppressions);
}

static bool parse_seeds(void *field, const char *text, Error *error)
{
    SeedRange *seeds = field;
    char *rest = string_copy(text), *first = string_next_field(&rest, "-");
    int64_t last = 0;
    bool ok = parse_number(first, 0, UINT32_MAX, &seeds->first, error) &&
              parse_number(rest ? rest : first, seeds->first, UINT32_MAX, &last, error);
    free(first);
    seeds->count = last - seeds->first + 1;
    if (!ok)
        return FAIL(error, "'%s' is not A-B with A no more than B, such as 1-200", text);
    return seeds->count <= MOST_SEEDS || FAIL(error, "'%s' is over a million seeds", text);
}

#define FIELD(name) offsetof(CheckSettings, sweep.name)

static const Option options[] = {
    {"frames", "N", option_parse_count, FIELD(frames), "how many frames to run (default: 1000)"},
    {"seeds", "A-B", parse_seeds, FIELD(seeds), "run on the machine of each of these seeds"},
    {"shard", "K/N", shard_parse, FIELD(shard), "run only every Nth seed, from the Kth"},
    {"jobs", "N", option_parse_count, FIELD(jobs), "seeds at a time (default: one for each core)"},
    {"json", NULL, option_parse_switch, offsetof(CheckSettings, json),
     "print each result as one line of JSON"},
    {"sarif", "FILE", option_parse_path, offsetof(CheckSettings, sarif),
     "write the findings as SARIF, for GitHub"},
    SUPPRESSION_OPTIONS(FIELD(suppressions)),
    {0},
};

const Command check_command = {
    .name = "check",
    .usage = "FILE... [FLAG...]",
    .summary = "Find what would go wrong on a real machine, or only on some",
    .options = options,
    .settings_size = sizeof(CheckSettings),
    .run = check,
    .free_settings = free_settings,
};
