#include "core/machine/seed.h"

#include "core/machine/machine.h"

// Each trait has a stream of its own, so that a new one leaves the others of a seed as they were.
typedef enum {
    TRAIT_AGNUS,
    TRAIT_RAM,
    TRAIT_DRIVE,
    TRAIT_PHASE,
    TRAIT_REGISTERS,
} Trait;

enum { HALF_MEGABYTE = 512 * 1024 };

// Programs never find CIA-A's counter at zero: a real start-up takes some seconds.
static const HandOverPhase standard_phase = {.vpos = 8, .tod = {150, 1}};

typedef struct {
    uint64_t state;
} Dice;

static Dice dice_for(const ocs_config *config, Trait trait)
{
    return (Dice){(uint64_t)trait << 32 | config->seed};
}

// SplitMix64.
static uint32_t roll(Dice *dice)
{
    uint64_t bits = dice->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

static int roll_between(Dice *dice, int least, int most)
{
    return least + (int)(roll(dice) % (unsigned)(most - least + 1));
}

ocs_agnus seed_agnus(const ocs_config *config)
{
    if (config->agnus != OCS_AGNUS_AUTO)
        return config->agnus;
    Dice dice = dice_for(config, TRAIT_AGNUS);
    bool by_seed = config->seed && config->slow_size >= HALF_MEGABYTE && roll(&dice) & 1;
    return by_seed || config->chip_size > HALF_MEGABYTE ? OCS_AGNUS_8372A : OCS_AGNUS_8371;
}

uint32_t seed_agnus_reach(const ocs_config *config)
{
    bool finds_slow_ram =
        seed_agnus(config) == OCS_AGNUS_8372A && config->slow_size >= HALF_MEGABYTE;
    return finds_slow_ram ? 2 * HALF_MEGABYTE : config->chip_size;
}

void seed_fill_with_noise(uint8_t *bytes, size_t size)
{
    Dice dice = {0};
    for (size_t at = 0; at < size; at += 4)
        store_be32(bytes + at, roll(&dice));
}

// From cold, DRAM holds stripes of all zeros and all ones with some stray bits. After a reset it
// holds what the last program left.
void seed_fill_ram(const ocs_config *config, uint8_t *ram, size_t size)
{
    Dice dice = dice_for(config, TRAIT_RAM);
    bool is_cold = roll(&dice) & 1;
    size_t stripe = (size_t)4 << roll_between(&dice, 0, 8), first = roll(&dice);
    for (size_t at = 0; config->seed && at < size; at += 4) {
        uint32_t noise = roll(&dice), stray = noise % 16 ? 0 : 1U << (noise >> 27);
        store_be32(ram + at, is_cold ? ((at ^ first) & stripe ? UINT32_MAX : 0) ^ stray : noise);
    }
}

DriveTraits seed_drive_traits(const ocs_config *config)
{
    DriveTraits traits = STANDARD_DRIVE;
    Dice dice = dice_for(config, TRAIT_DRIVE);
    if (config->seed) {
        traits.byte_clocks += roll_between(&dice, -1, 1);
        traits.step_clocks += roll_between(&dice, -CLOCKS_PER_MS, CLOCKS_PER_MS);
        traits.spin_up_clocks = roll_between(&dice, 250, 500) * CLOCKS_PER_MS;
        traits.first_position = roll(&dice) % (8 * MFM_TRACK_BYTES);
        traits.is_slow = roll(&dice) % 4 == 0;
    }
    return traits;
}

HandOverPhase seed_hand_over_phase(const ocs_config *config)
{
    enum { FIRST_LINE = 2, LAST_PAL_LINE = 310, LAST_NTSC_LINE = 260, TEN_MINUTES = 30000 };
    HandOverPhase phase = standard_phase;
    Dice dice = dice_for(config, TRAIT_PHASE);
    if (config->seed) {
        phase.vpos = roll_between(&dice, FIRST_LINE, config->ntsc ? LAST_NTSC_LINE : LAST_PAL_LINE);
        phase.hpos = roll_between(&dice, 0, SHORT_LINE - 2);
        phase.tod[CIA_A] += roll_between(&dice, 0, TEN_MINUTES);
        phase.tod[CIA_B] += roll_between(&dice, 0, TEN_MINUTES * 313);
    }
    return phase;
}

// The system promises a program D0, A0, A1 and A6. The built-in ROM zeroes what it has no use for.
static void leave_cpu_registers(M68k *cpu, Dice *dice)
{
    enum { D1 = 1, A0 = 8, A1 = 9, A6 = 14 };
    for (unsigned n = D1; n < A6; n++)
        if (n != A0 && n != A1 && !cpu->r[n])
            cpu->r[n] = roll(dice);
}

void seed_leave_registers(ocs_machine *machine)
{
    static const unsigned ranges[][2] = {
        {BLTCON0, BLTDPTL}, {BLTCMOD, BLTDMOD}, {BLTCDAT, BLTADAT}, {COLOR00 + 2, COLOR31}};
    if (!machine->config.seed || machine->status != OCS_RUNNING)
        return;
    Dice dice = dice_for(&machine->config, TRAIT_REGISTERS);
    leave_cpu_registers(&machine->cpu, &dice);
    for (size_t i = 0; i < COUNT_OF(ranges) && !machine->agnus.blitter.running; i++)
        for (unsigned reg = ranges[i][0]; reg <= ranges[i][1]; reg += 2)
            agnus_write(&machine->agnus, reg, (uint16_t)roll(&dice), machine->agnus.clock);
}
