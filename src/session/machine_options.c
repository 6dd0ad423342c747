#include "session/machine_options.h"

#include "ocsemu/ocsemu.h"
#include "session/recording.h"
#include "util/strings.h"

#include <ctype.h>
#include <stdlib.h>

enum { KB = 1024, MB = 1024 * KB };

// Takes 512K, 512kB, 1.5M, 1 MiB or 0. A bare 512 could be bytes or K, so it is refused.
bool parse_size(const char *text, uint32_t *size, uint32_t step, uint32_t most)
{
    char *unit;
    double bytes = strtod(text, &unit);
    unit += *unit == ' ';
    int letter = toupper((uint8_t)*unit);
    if (letter == 'K' || letter == 'M') {
        bytes *= letter == 'K' ? KB : MB;
        if (unit[1] && !string_equal_any_case(unit + 1, "B") &&
            !string_equal_any_case(unit + 1, "iB"))
            return false;
    } else if (letter || bytes != 0) {
        return false;
    }
    if (!isdigit((uint8_t)text[0]) || bytes > most)
        return false;
    *size = (uint32_t)bytes;
    return *size == bytes && *size % step == 0;
}

static bool parse_chip(void *field, const char *text, Error *error)
{
    return (parse_size(text, field, 512 * KB, MB) && *(uint32_t *)field > 0) ||
           FAIL(error, "'%s' is not 512K or 1M", text);
}

static bool parse_slow(void *field, const char *text, Error *error)
{
    return parse_size(text, field, 256 * KB, 1536 * KB) ||
           FAIL(error, "'%s' is not a size from 0 to 1536K in steps of 256K", text);
}

static bool parse_fast(void *field, const char *text, Error *error)
{
    return parse_size(text, field, 64 * KB, 8 * MB) ||
           FAIL(error, "'%s' is not a size from 0 to 8M in steps of 64K", text);
}

static bool parse_seed(void *field, const char *text, Error *error)
{
    int64_t seed;
    if (!parse_number(text, 0, UINT32_MAX, &seed, error))
        return false;
    *(uint32_t *)field = (uint32_t)seed;
    return true;
}

static bool parse_agnus(void *field, const char *text, Error *error)
{
    bool is_ecs = string_equal_any_case(text, "ecs");
    if (!is_ecs && !string_equal_any_case(text, "ocs"))
        return FAIL(error, "'%s' is not ocs (the 8371) or ecs (the 8372A)", text);
    *(ocs_agnus *)field = is_ecs ? OCS_AGNUS_8372A : OCS_AGNUS_8371;
    return true;
}

#define FIELD(name) offsetof(MachineOptions, name)

const Option machine_option_table[] = {
    {"chip", "SIZE", parse_chip, FIELD(chip_size), "chip RAM: 512K (default) or 1M"},
    {"slow", "SIZE", parse_slow, FIELD(slow_size), "slow RAM: 0 to 1536K (default 512K)"},
    {"fast", "SIZE", parse_fast, FIELD(fast_size), "fast RAM: 0 (default) to 8M"},
    {"agnus", "ocs|ecs", parse_agnus, FIELD(agnus),
     "the 8371, or the 8372A (default with --chip 1M)"},
    {"ntsc", NULL, option_parse_switch, FIELD(ntsc), "an NTSC machine instead of PAL"},
    {"rom", "FILE", option_parse_path, FIELD(rom), "a system ROM instead of the built-in one"},
    {"ext-rom", "FILE", option_parse_path, FIELD(ext_rom), "an extension ROM at $E00000"},
    {"seed", "N", parse_seed, FIELD(seed), "one of many plausible A500s (default 0)"},
    {"no-debug-trap", NULL, option_parse_switch, FIELD(no_debug_trap),
     "remove the UAE trap at $F0FF60"},
    {"df1", NULL, option_parse_switch, FIELD(df1), "add a drive, holding the second disk"},
    {"member", "NAME", option_parse_text, FIELD(member), "what to run from an archive"},
    {"save-disks", NULL, option_parse_switch, FIELD(save_disks),
     "save what the guest writes to the disk images"},
    {"swap", "FRAME[:DISK]", input_parse_swap, FIELD(script),
     "put the next disk, or DISK (from 1), in DF0"},
    {"click", "FRAME[:BUTTON]", input_parse_click, FIELD(script),
     "click the left, right or middle mouse button"},
    {"replay", "FILE", recording_parse_file, FIELD(script), "play the input of a recording"},
    {"symbols", "FILE", symbol_options_parse_file, FIELD(symbols),
     "a hunk file, an ELF file or a vasm listing; may be repeated"},
    {"symbols-at", "ADDR", symbol_options_parse_place, FIELD(symbols),
     "put the last one at ADDR, or as 'linked', and not where it is found"},
    {"source-map", "FROM=TO", symbol_options_parse_source_map, FIELD(symbols),
     "look in TO for the sources that were in FROM"},
    {0},
};

MachineOptions machine_options_default(void)
{
    ocs_config config = ocs_default_config();
    return (MachineOptions){
        .chip_size = config.chip_size,
        .slow_size = config.slow_size,
        .fast_size = config.fast_size,
    };
}

void machine_options_free(MachineOptions *options)
{
    input_script_free(&options->script);
}
