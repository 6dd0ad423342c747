// ocsemu check: looks for hazards, on one machine or on many.
#include "front/cli/command.h"
#include "harness/sweep.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SEEDS = 1000000 };

static bool check_arguments(const Arguments *arguments, Error *error)
{
    const SweepSettings *settings = arguments->settings;
    if (arguments->paths.count == 0 && !arguments->machine.rom)
        return FAIL(error, "check needs a FILE to run, or --rom");
    if (settings->frames == 0)
        return FAIL(error, "check needs --frames N");
    if (settings->seeds.count && arguments->machine.seed)
        return FAIL(error, "give --seed or --seeds, but not both");
    if (settings->shard.count && !settings->seeds.count)
        return FAIL(error, "--shard splits a range of seeds, so it needs --seeds A-B");
    return !arguments->machine.save_disks || FAIL(error, "a check never changes its disks");
}

// ---- The command that replays a run

static void print_shell_word(FILE *stream, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:@+,";
    bool quoted = word[strspn(word, plain)];
    fputs(quoted ? "'" : "", stream);
    for (; *word; word++)
        fprintf(stream, *word == '\'' ? "'\\''" : "%c", *word);
    fputs(quoted ? "'" : "", stream);
}

static bool is_for_debugger(const Option *option)
{
    return option_find(debug_command.options, option->name) ||
           (option_find(machine_option_table, option->name) && strcmp(option->name, "seed") != 0);
}

static char *debug_command_line(const Arguments *arguments)
{
    char *line;
    size_t size;
    FILE *stream = open_memstream(&line, &size);
    fputs("ocsemu debug", stream);
    for (size_t i = 0; i < arguments->paths.count; i++) {
        fputs(arguments->paths.items[i][0] == '-' && arguments->paths.items[i][1] ? " ./" : " ",
              stream);
        print_shell_word(stream, arguments->paths.items[i]);
    }
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const Flag *flag = &arguments->flags.items[i];
        if (is_for_debugger(flag->option)) {
            fprintf(stream, " --%s%s", flag->option->name, flag->value ? "=" : "");
            print_shell_word(stream, flag->value ? flag->value : "");
        }
    }
    fputs(" --check", stream);
    fclose(stream);
    text_make_printable(line);
    return line;
}

// ---- Running

static ExitStatus print_sweep(const Sweep *sweep, const Arguments *arguments)
{
    const SweepSettings *settings = arguments->settings;
    char *replay = debug_command_line(arguments);
    (settings->seeds.count ? sweep_print_groups : sweep_print_one)(sweep, replay, stdout);
    free(replay);
    ExitStatus status = STATUS_SUCCESS;
    for (size_t i = 0; i < sweep->count; i++) {
        if (outcome_is_faulty(&sweep->items[i]))
            return STATUS_FOUND_SOMETHING;
        status = sweep->items[i].status == OCS_MISSING_CALL ? STATUS_CUT_SHORT : status;
    }
    return status;
}

static ExitStatus check(const Arguments *arguments, Error *message)
{
    Sweep sweep = {0};
    bool ok =
        check_arguments(arguments, message) &&
        sweep_run(&sweep, arguments->paths, &arguments->machine, arguments->settings, message);
    ExitStatus status = ok ? print_sweep(&sweep, arguments) : STATUS_BAD_INPUT;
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
    char *rest = string_copy(text), *first = strsep(&rest, "-");
    int64_t last = 0;
    bool ok = parse_number(first, 0, UINT32_MAX, &seeds->first, error) &&
              parse_number(rest ? rest : first, seeds->first, UINT32_MAX, &last, error);
    free(first);
    seeds->count = last - seeds->first + 1;
    if (!ok)
        return FAIL(error, "'%s' is not A-B with A no more than B, such as 1-200", text);
    return seeds->count <= MOST_SEEDS || FAIL(error, "'%s' is over a million seeds", text);
}

#define FIELD(name) offsetof(SweepSettings, name)

static const Option options[] = {
    {"frames", "N", option_parse_count, FIELD(frames), "how many frames to run"},
    {"seeds", "A-B", parse_seeds, FIELD(seeds), "run on the machine of each of these seeds"},
    {"shard", "K/N", shard_parse, FIELD(shard), "run only every Nth seed, from the Kth"},
    {"jobs", "N", option_parse_count, FIELD(jobs), "seeds at a time (default: one for each core)"},
    SUPPRESSION_OPTIONS(FIELD(suppressions)),
    {"symbols", "FILE", option_parse_path, FIELD(symbols.path),
     "take symbols from this ELF file or executable too"},
    {"symbols-at", "ADDR", symbol_source_parse_place, FIELD(symbols),
     "where its first section is, or 'linked'"},
    {0},
};

const Command check_command = {
    .name = "check",
    .usage = "FILE... --frames N [FLAG...]",
    .summary = "Find what would go wrong on a real machine, or only on some",
    .options = options,
    .settings_size = sizeof(SweepSettings),
    .run = check,
    .free_settings = free_settings,
};
