#include "support/chaos.h"

#include "core/machine/state/stream.h"

enum {
    DATA = 0x10000, // planes, sprites, samples and blits all share it, and so race
    DATA_BYTES = 0x4000,
    LIST = 0x40000,
    HANDLER = 0x60000,
    SET = 0x8000,
};

typedef struct {
    ocs_machine *machine;
    uint64_t seed;
    uint32_t at;
    bool for_cpu;
} Writer;

static uint16_t pick(Writer *writer, uint32_t limit)
{
    return (uint16_t)rig_random(&writer->seed, limit);
}

static void emit(Writer *writer, unsigned word)
{
    rig_fill(writer->machine, writer->at, (uint16_t)word, 1);
    writer->at += 2;
}

static void set(Writer *writer, unsigned reg, unsigned value)
{
    if (writer->for_cpu) {
        emit(writer, 0x3D7C); // move.w #value,reg(a6)
        emit(writer, value);
        emit(writer, reg);
    } else {
        emit(writer, reg);
        emit(writer, value);
    }
}

static void point(Writer *writer, unsigned reg)
{
    set(writer, reg, DATA >> 16);
    set(writer, reg + 2, pick(writer, DATA_BYTES));
}

static void start_blit(Writer *writer)
{
    set(writer, BLTCON0, pick(writer, 0x10000));
    set(writer, BLTCON1, pick(writer, 0x10000) & (pick(writer, 4) ? 0xF01E : 0xF05F));
    for (unsigned reg = BLTCPTH; reg <= BLTDPTH; reg += 4)
        point(writer, reg);
    unsigned height = 1 + pick(writer, 30);
    set(writer, BLTSIZE, height << 6 | (1 + pick(writer, 20)));
}

static void start_sound(Writer *writer)
{
    unsigned channel = pick(writer, 4);
    point(writer, AUD0LCH + 16 * channel);
    set(writer, AUD0LEN + 16 * channel, 1 + pick(writer, 40));
    set(writer, AUD0PER + 16 * channel, 60 + pick(writer, 400));
    set(writer, AUD0VOL + 16 * channel, pick(writer, 70));
    set(writer, DMACON, (pick(writer, 4) ? SET : 0) | 1 << channel);
}

static void change_something(Writer *writer)
{
    static const struct {
        uint16_t reg, count, always, bits;
    } changes[] = {
        {COLOR00, 32, 0, 0xFFF},      {COLOR00, 2, 0, 0xFFF},       {BPLCON0, 1, 0x200, 0xFC00},
        {BPLCON0, 1, 0x4200, 0x3C00}, {BPLCON1, 2, 0, 0xFF},        {BPL1MOD, 2, 0xFFC0, 0x3E},
        {BPL1DAT, 6, 0, 0xFFFF},      {SPR0POS, 32, 0, 0xFFFF},     {DDFSTRT, 1, 0, 0x7C},
        {DDFSTOP, 1, 0x80, 0x7C},     {DIWSTRT, 1, 0x2040, 0x1F7F}, {DIWSTOP, 1, 0x2080, 0x0F7F},
        {CLXCON, 1, 0, 0xFFFF},       {DMACON, 1, SET, 0x0560},     {DMACON, 1, SET | 0x160, 0},
        {DMACON, 1, 0x400, 0x0120},   {INTREQ, 1, SET, 0x0014},     {BLTAFWM, 2, 0, 0xFFFF},
    };
    unsigned choice = pick(writer, COUNT_OF(changes) + 4);
    if (choice < COUNT_OF(changes)) {
        unsigned reg = changes[choice].reg + 2 * pick(writer, changes[choice].count);
        set(writer, reg, changes[choice].always | (pick(writer, 0x10000) & changes[choice].bits));
    } else if (choice == COUNT_OF(changes)) {
        point(writer, BPL1PTH + 4 * pick(writer, 6));
    } else if (choice == COUNT_OF(changes) + 1) {
        point(writer, SPR0PTH + 4 * pick(writer, 8));
    } else if (!pick(writer, 4)) {
        (choice % 2 ? start_blit : start_sound)(writer);
    }
}

static void write_copper_list(Writer *writer)
{
    writer->at = LIST;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        point(writer, BPL1PTH + 4 * plane);
    for (unsigned vpos = 1; vpos < 255; vpos += pick(writer, 4)) {
        emit(writer, vpos << 8 | pick(writer, 0xE2) | 1);
        emit(writer, pick(writer, 20) ? 0xFFFE : 0x7FFE | pick(writer, 2));
        for (int count = pick(writer, 5); count > 0; count--)
            change_something(writer);
    }
    emit(writer, 0xFFFF);
    emit(writer, 0xFFFE);
}

// Whatever the CPU reads goes into d0, and d0 goes into the picture.
static void write_instruction(Writer *writer)
{
    static const uint16_t readable[] = {DMACONR, VHPOSR, CLXDAT, INTREQR, NO_OP};
    static const uint16_t plain[][3] = {
        {1, 0xC0C1},         // mulu d1,d0
        {1, 0xE7B8},         // rol.l d3,d0
        {1, 0xD280},         // add.l d0,d1
        {2, 0x48D0, 0x00FF}, // movem.l d0-d7,(a0)
        {2, 0xD029, 0x0401}, // add.b talo(a1),d0
        {2, 0x4E72, 0x2000}, // stop #$2000
    };
    unsigned choice = pick(writer, 12);
    if (choice < COUNT_OF(plain)) {
        for (unsigned i = 1; i <= plain[choice][0]; i++)
            emit(writer, plain[choice][i]);
    } else if (choice < 8) {
        emit(writer, 0xD06E); // add.w reg(a6),d0
        emit(writer, readable[pick(writer, COUNT_OF(readable))]);
    } else if (choice < 11) {
        emit(writer, 0xB1A8); // eor.l d0,offset(a0)
        emit(writer, pick(writer, DATA_BYTES) & ~1);
    } else {
        change_something(writer);
    }
}

static void write_program(Writer *writer)
{
    ocs_machine *machine = writer->machine;
    // add.w vhposr(a6),d0; move.w #$3FFF,intreq(a6); tst.b icr(a1); rte
    RIG_STORE(machine, HANDLER, 0xD06E, VHPOSR, 0x4A29, 0x0D01, 0x3D7C, 0x3FFF, INTREQ, 0x4E73);
    for (uint32_t level = 1; level < 8; level++)
        RIG_STORE(machine, 4 * (M68K_VECTOR_SPURIOUS + level), HANDLER >> 16, 0);
    // Timer A of CIA-A runs, and interrupts; then the mask comes down.
    RIG_STORE(machine, RIG_CODE, 0x137C, 0, 0x0501, 0x137C, 0x90, 0x0401, 0x137C, 0x81, 0x0D01,
              0x137C, 0x11, 0x0E01, 0x46FC, 0x2000);
    const uint32_t loop = writer->at = RIG_CODE + 28;
    writer->for_cpu = true;
    for (int i = 0; i < 1000; i++)
        write_instruction(writer);
    emit(writer, 0x6000); // bra.w loop
    emit(writer, loop - writer->at);
    machine->cpu.r[8] = DATA;
    machine->cpu.r[9] = 0xBFE000;
    machine->cpu.r[14] = 0xDFF000;
}

ocs_machine *chaos_create(uint64_t seed)
{
    return chaos_create_with(ocs_default_config(), seed);
}

ocs_machine *chaos_create_with(ocs_config config, uint64_t seed)
{
    Writer writer = {.machine = rig_create_with(config), .seed = seed, .at = DATA};
    while (writer.at < DATA + 2 * DATA_BYTES)
        emit(&writer, pick(&writer, 0x10000));
    write_copper_list(&writer);
    write_program(&writer);
    rig_poke(writer.machine, COPCON, COPCON_CDANG);
    rig_poke(writer.machine, INTENA, 0xFFFF);
    rig_use_copper(writer.machine, LIST);
    rig_jump(writer.machine, RIG_CODE);
    return writer.machine;
}

static void trace_line(void *context)
{
    Trace *trace = context;
    trace->slots = hash_bytes(trace->slots, trace->machine->agnus.owner, LINE_SLOTS);
}

void trace_attach(Trace *trace, ocs_machine *machine, Observer extra)
{
    trace->machine = machine;
    extra.line = trace_line;
    extra.context = trace;
    machine_observe(machine, extra);
}

void trace_run(Trace *trace, Clock count)
{
    int64_t frame = ocs_frame_count(trace->machine);
    ocs_run_clocks(trace->machine, count);
    if (ocs_frame_count(trace->machine) == frame)
        return;
    ocs_sound sound = ocs_last_sound(trace->machine);
    trace->pixels = hash_bytes(trace->pixels, ocs_last_field(trace->machine).rgb, FIELD_BYTES);
    trace->samples = hash_bytes(trace->samples, (const uint8_t *)sound.samples, 4 * sound.count);
}
