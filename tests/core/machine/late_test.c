// What runs late, or is not done again, is as if it had been done in its own slot. These programs
// race the copper's runs of colours and the sprites, over a picture that mostly stands still.
#include "core/machine/state.h"
#include "support/chaos.h"

enum { SEEDS = 10, LAST_FRAME = 8 };
enum { LIST = 0x2000, LIST_BYTES = 0x4000, SPRITES = 0x8000, SPRITE_BYTES = 0x200, SET = 0x8000 };

typedef struct {
    ocs_machine *machine;
    uint64_t seed;
    uint32_t at;
} Writer;

#define EMIT(writer, ...)                                                                          \
    (RIG_STORE((writer)->machine, (writer)->at, __VA_ARGS__),                                      \
     (writer)->at += sizeof((uint16_t[]){__VA_ARGS__}))
#define SET_REGISTER(reg, value) 0x3D7C, value, reg // move.w #value,reg(a6)

static uint16_t pick(Writer *writer, uint32_t limit)
{
    return (uint16_t)rig_random(&writer->seed, limit);
}

static void write_sprites(Writer *writer)
{
    for (unsigned number = 0; number < SPRITE_COUNT; number++) {
        uint16_t place = 0x3040 + pick(writer, 0x90), attach = pick(writer, 2) << 7;
        writer->at = SPRITES + number * SPRITE_BYTES;
        EMIT(writer, place, 0xA000 | attach);
        for (int line = 0x30; line < 0xA0; line++)
            EMIT(writer, (uint16_t)(0x3C5A * (number + 1)), 0x0FF0);
    }
}

static void write_list(Writer *writer)
{
    uint16_t bplcon0 = 0x200 | (1 + pick(writer, 6)) << 12, scroll = pick(writer, 0x100);
    writer->at = LIST;
    EMIT(writer, RIG_SCREEN(bplcon0), DMACON, SET | DMACON_SPREN | DMACON_BLTEN, BPLCON1, scroll);
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        EMIT(writer, MOVE_LONG(SPR0PTH + 4 * number, SPRITES + number * SPRITE_BYTES));
    for (unsigned vpos = 0x20; vpos < 0xF0; vpos += 1 + pick(writer, 8)) {
        uint16_t hpos = 2 * pick(writer, 0x70);
        EMIT(writer, WAIT(vpos, hpos));
        for (int count = pick(writer, 70); count > 0; count--) {
            uint16_t reg = COLOR00 + 2 * pick(writer, 32), color = pick(writer, 0x1000);
            EMIT(writer, reg, color);
        }
    }
    EMIT(writer, 0xFFFF, 0xFFFE);
}

// The program does not follow the copper, and so hits its runs by writing often.
static void write_disturbance(Writer *writer)
{
    uint16_t in_list = LIST + 0x100 + 4 * pick(writer, LIST_BYTES / 16);
    uint16_t in_sprites = SPRITES + 4 + 2 * pick(writer, 4 * SPRITE_BYTES - 2);
    uint16_t word = pick(writer, 0x10000), few = pick(writer, 8);
    uint16_t dma = few % 2 ? DMACON_COPEN : DMACON_SPREN;
    switch (pick(writer, 12)) {
    case 0: EMIT(writer, SET_REGISTER(DMACON, dma), SET_REGISTER(DMACON, SET | dma)); break;
    case 1: EMIT(writer, SET_REGISTER(BPLCON0, 0x1200 + 0x1000 * (few % 6))); break;
    case 2: EMIT(writer, SET_REGISTER(SPR0POS + 8 * few + (word & 6), word)); break;
    case 3: EMIT(writer, SET_REGISTER(COLOR00 + 2 * few, word)); break;
    case 4: EMIT(writer, SET_REGISTER(BPLCON2, word & 0x3F)); break;
    case 5: EMIT(writer, 0xD06E, few ? NO_OP : CLXDAT); break; // add.w reg(a6),d0
    case 6: EMIT(writer, 0x33C0, 0, in_sprites); break;        // move.w d0,address
    case 7:                                                    // a blit down the list's values
        EMIT(writer, SET_REGISTER(BLTCON0, 0x1F0), SET_REGISTER(BLTADAT, word | 0x8000),
             SET_REGISTER(BLTAFWM, 0xFFFF), SET_REGISTER(BLTALWM, 0xFFFF), SET_REGISTER(BLTDMOD, 2),
             SET_REGISTER(BLTDPTL, in_list + 2), SET_REGISTER(BLTSIZE, 200 << 6 | 1));
        break;
    default: // movem.l d1-d7,address: runs of MOVEs to colours and to nothing
        EMIT(writer, 0x48F8, 0x00FE, in_list);
        break;
    }
}

// Odd seeds are busy. The others change one thing every few thousand colour clocks.
static ocs_machine *create(uint64_t seed)
{
    Writer writer = {.machine = rig_create(), .seed = seed};
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        rig_fill(writer.machine, RIG_PLANE(plane), pick(&writer, 0x10000), 20 * 256);
    write_sprites(&writer);
    write_list(&writer);
    writer.at = RIG_CODE;
    for (int i = 0; i < 500; i++) {
        write_disturbance(&writer);
        if (seed % 2 == 0)
            EMIT(&writer, 0x4841, 0x323C, 4000, 0x51C9, 0xFFFE, 0x323C, COLOR00, 0x4841); // a delay
    }
    uint16_t back = (uint16_t)(RIG_CODE - writer.at - 2);
    EMIT(&writer, 0x6000, back);
    for (unsigned n = 1; n < 8; n++)
        writer.machine->cpu.r[n] = (n == 4 ? NO_OP : COLOR00 + 2 * n) << 16 | 0x111 * n;
    writer.machine->cpu.r[14] = 0xDFF000;
    rig_use_copper(writer.machine, LIST);
    rig_jump(writer.machine, RIG_CODE);
    return writer.machine;
}

static void catch_up(void *trace)
{
    agnus_catch_up(&((Trace *)trace)->machine->agnus);
}

static uint64_t run(uint64_t seed, Observer observer, Trace *trace)
{
    ocs_machine *machine = create(seed);
    trace_attach(trace, machine, observer);
    while (ocs_frame_count(machine) < LAST_FRAME)
        trace_run(trace, CLOCK_NEVER);
    uint64_t state = machine_state_hash(machine);
    ocs_destroy(machine);
    return state;
}

static void racing_what_runs_late_changes_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Trace late = {0}, prompt = {0};
        assert_int_equal(run(seed, (Observer){0}, &late),
                         run(seed, (Observer){.slot = catch_up}, &prompt));
        assert_int_equal(late.slots, prompt.slots);
        assert_int_equal(late.pixels, prompt.pixels);
    }
}

static void a_row_that_is_as_it_was_is_not_drawn_again(void **state)
{
    ocs_machine *machine = *state;
    enum { ROW = 100, AT = ROW * DENISE_ROW_BYTES + 3 * 300 };
    RIG_COPPER(machine, RIG_SCREEN(0x1200), COLOR00, 0x123);
    for (int frame = 0; frame < 4; frame++)
        ocs_run_frame(machine);
    uint8_t *rgb = machine->screen.buffers[machine->screen.last].rgb;
    rgb[AT] = 0xEE;
    ocs_run_frame(machine);
    ocs_run_frame(machine);
    assert_int_equal(rgb[AT], 0xEE);
    rig_fill(machine, RIG_PLANE(0) + 40 * (ROW - RIG_TOP), 0x8000, 1);
    ocs_run_frame(machine);
    ocs_run_frame(machine);
    assert_int_equal(rgb[AT], 0x11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(racing_what_runs_late_changes_nothing),
        RIG_TEST(a_row_that_is_as_it_was_is_not_drawn_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
