// Seeded random writes in mid-line, against plain shift registers that move a pixel at a time.
#include "support/rig.h"

enum { FIRST_HPOS = 0x42, END_HPOS = 0xD0, FIRST_LINE = 0x30, END_LINE = 0x120, PLANES = 5 };

typedef struct {
    uint16_t bplcon0, bplcon1;
    uint16_t bpldat[PLANES], latched[PLANES], shifting[PLANES];
    bool waiting[2];     // the odd and the even planes have yet to take `latched`
    bool compares_hires; // follows HIRES at once when it clears, and a lores pixel late when set
} Model;

static void model_write(Model *model, unsigned reg, uint16_t value)
{
    if (reg == BPLCON0) {
        model->bplcon0 = value;
        model->compares_hires &= value >> 15;
    } else if (reg == BPLCON1) {
        model->bplcon1 = value;
    } else {
        model->bpldat[(reg - BPL1DAT) / 2] = value;
    }
    if (reg != BPL1DAT)
        return;
    for (int plane = 0; plane < PLANES; plane++)
        model->latched[plane] = model->bpldat[plane];
    model->waiting[0] = model->waiting[1] = true;
}

static void model_load(Model *model, unsigned counter)
{
    unsigned mask = model->compares_hires ? 7 : 15;
    for (int group = 0; group < 2; group++) {
        if (!model->waiting[group] || (counter ^ model->bplcon1 >> 4 * group) & mask)
            continue;
        model->waiting[group] = false;
        for (int plane = group; plane < (model->bplcon0 >> 12 & 7); plane += 2)
            model->shifting[plane] = model->latched[plane];
    }
    model->compares_hires = model->bplcon0 >> 15;
}

static void model_slot(Model *model, int hpos, uint8_t *line)
{
    for (int x = 4 * hpos; x < 4 * hpos + 4; x++) {
        line[x] = 0;
        for (int plane = 0; plane < PLANES; plane++) {
            line[x] |= model->shifting[plane] >> 15 << plane;
            model->shifting[plane] <<= x % 2 || model->bplcon0 & BPLCON0_HIRES;
        }
        if (x % 2)
            model_load(model, (unsigned)x / 2);
    }
}

static void write_at_random(ocs_machine *machine, Model *model, uint64_t *seed)
{
    static const unsigned regs[] = {BPLCON0,     BPLCON0,     BPLCON1,     BPL1DAT,    BPL1DAT,
                                    BPL1DAT + 2, BPL1DAT + 4, BPL1DAT + 6, BPL1DAT + 8};
    unsigned reg = regs[rig_random(seed, COUNT_OF(regs))];
    uint16_t value = (uint16_t)rig_random(seed, 0x10000);
    if (reg == BPLCON0)
        value = (uint16_t)((value & BPLCON0_HIRES) | rig_random(seed, PLANES + 1) << 12);
    rig_poke(machine, reg, value);
    model_write(model, reg, value);
}

static void a_field_of_random_writes_equals_the_model(void **state)
{
    enum { QUIET_SLOTS = 20 }; // so that the registers are empty when a line ends
    static uint8_t expected[END_LINE][4 * END_HPOS];
    ocs_machine *machine = *state;
    Model model = {0};
    uint64_t seed = 1;
    for (unsigned index = 0; index < 1 << PLANES; index++)
        rig_poke(machine, COLOR00 + 2 * index, (uint16_t)index);
    rig_poke(machine, DIWSTRT, 0x2C81);
    rig_poke(machine, DIWSTOP, 0x2CC1);
    for (int vpos = FIRST_LINE; vpos < END_LINE; vpos++) {
        for (int hpos = FIRST_HPOS; hpos < END_HPOS; hpos++) {
            model_slot(&model, hpos, expected[vpos]);
            if (hpos < END_HPOS - QUIET_SLOTS && rig_random(&seed, 2)) {
                rig_run_to(machine, vpos, hpos);
                write_at_random(machine, &model, &seed);
            }
        }
    }
    ocs_run_frame(machine);
    for (int vpos = FIRST_LINE; vpos < END_LINE; vpos++)
        for (int x = 4 * FIRST_HPOS; x < 4 * END_HPOS; x++)
            if (rig_pixel(machine, x - DENISE_FIELD_LEFT, RIG_ROW(vpos)) != expected[vpos][x])
                fail_msg("line %d, x %d should be colour %d", vpos, x, expected[vpos][x]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {RIG_TEST(a_field_of_random_writes_equals_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
