// What the scenes do. Each kind keeps to one matter, and clear of the rules on which we differ from
// vAmiga (docs/accuracy.md), so that a failure names its cause.
#include "support/scene.h"

// ---- Playfields

static void colours(Scene *scene)
{
    unsigned count = 1 + pick(scene, pick(scene, 4) ? 3 : 40);
    for (scene->line += count / 10; count; count--)
        set_bits(scene, COLOR00 + 2 * pick(scene, pick(scene, 2) ? 2 : 32), 0, 0xFFF);
}

static void stripe(Scene *scene)
{
    set_bits(scene, COLOR00, 0, 0xFFF);
    set_bits(scene, COLOR00 + 2, 0, 0xFFF);
}

static void priorities(Scene *scene)
{
    unsigned second = pick(scene, 5);
    set_bits(scene, BPLCON2, second << 3 | pick(scene, 5), BPLCON2_PF2PRI);
}

static void odd_priorities(Scene *scene)
{
    set_bits(scene, BPLCON2, 0, 0x7F);
}

static void lores_planes(Scene *scene)
{
    set_bits(scene, BPLCON0, 0x200, BPLCON0_BPU);
}

static void hires_planes(Scene *scene)
{
    set_bits(scene, BPLCON0, BPLCON0_HIRES | pick_between(scene, 1, 4) << 12, BPLCON0_DBLPF);
}

static void ham(Scene *scene)
{
    set(scene, BPLCON0, pick_between(scene, 5, 7) << 12 | BPLCON0_HOMOD);
}

static void half_brite(Scene *scene)
{
    set(scene, BPLCON0, 0x6200);
}

static void dual_playfield(Scene *scene)
{
    set(scene, BPLCON0, pick_between(scene, 2, 6) << 12 | BPLCON0_DBLPF);
}

static void any_mode(Scene *scene)
{
    static Step *const modes[] = {lores_planes, hires_planes, half_brite, dual_playfield};
    modes[pick(scene, COUNT_OF(modes))](scene);
}

static void scroll(Scene *scene)
{
    set_bits(scene, BPLCON1, 0, 0xFF);
}

static void mode_and_scroll(Scene *scene)
{
    any_mode(scene);
    scroll(scene);
}

static void modulos(Scene *scene)
{
    unsigned reg = BPL1MOD + 2 * pick(scene, 2);
    set(scene, reg, pick(scene, 100) - 50);
}

static void plane_pointers(Scene *scene)
{
    for (int i = 0; i < 3; i++)
        set_bits(scene, BPL1PTL + 4 * pick(scene, PLANE_COUNT), 0x2000, 0x1FFF);
}

static void plane_data(Scene *scene)
{
    for (int i = 0; i < 3; i++)
        set_bits(scene, BPL1DAT + 2 * pick(scene, PLANE_COUNT), 0, 0xFFFF);
}

static void fetch_window(Scene *scene)
{
    set(scene, DDFSTRT, pick_between(scene, 0x28, 0x70));
    set(scene, DDFSTOP, pick_between(scene, 0x78, 0xD0));
}

static void fetch_window_and_scroll(Scene *scene)
{
    fetch_window(scene);
    scroll(scene);
}

static void fetch_edge(Scene *scene)
{
    unsigned reg = pick(scene, 2) ? DDFSTRT : DDFSTOP;
    set(scene, reg, pick_between(scene, 0x28, 0xCF) & 0xFC);
}

static void wide_window(Scene *scene)
{
    set(scene, DIWSTRT, pick_between(scene, 0x1C, 0x24) << 8 | 0x5C);
    set(scene, DIWSTOP, scene->ntsc ? 0x04C7 : 0x36C7);
}

static void overscan(Scene *scene)
{
    set(scene, DDFSTRT, pick_between(scene, 0x18, 0x30) & 0xF8);
    set(scene, DDFSTOP, pick_between(scene, 0xC8, 0xD8));
}

static void fetch_limits(Scene *scene)
{
    set(scene, DDFSTRT, pick_between(scene, 0x10, 0x30) & 0xFC);
    set(scene, DDFSTOP, pick_between(scene, 0xC8, 0xE4) & 0xFC);
}

// It may run into the next line, which the next window then stops.
static void late_fetch(Scene *scene)
{
    set(scene, DDFSTRT, pick_between(scene, 0xD0, 0xE3) & 0xFC);
    set(scene, DDFSTOP, pick_between(scene, 0xD8, 0xE3) & 0xFC);
}

static void one_plane(Scene *scene)
{
    set(scene, BPLCON0, 0x1200);
}

static void window_sides(Scene *scene)
{
    set(scene, DIWSTRT, 0x2C00 | pick_between(scene, 0x50, 0xFF));
    set(scene, DIWSTOP, 0xF400 | pick(scene, 0xD0));
}

static void window_lines(Scene *scene)
{
    bool opens = pick(scene, 2);
    unsigned line = scene->line + pick(scene, 3);
    set(scene, opens ? DIWSTRT : DIWSTOP, line << 8 | (opens ? 0x81 : 0xC1));
}

static void high_window_lines(Scene *scene)
{
    set(scene, DIWSTRT, (scene->line + pick_between(scene, 1, 3)) << 8 | 0x81);
    set(scene, DIWSTOP, (scene->line + pick_between(scene, 1, 4)) << 8 | 0xC1);
    if (scene->ecs && pick(scene, 4)) // vAmiga's 8371 has the register too
        set_bits(scene, DIWHIGH, 0x2000, pick(scene, 2) ? 0x0707 : 0);
    scene->line += 4;
}

static void switch_off_and_on(Scene *scene, unsigned channel)
{
    set(scene, DMACON, channel);
    for (unsigned count = pick(scene, 12); count; count--)
        set(scene, NO_OP, 0);
    set(scene, DMACON, SET | channel);
}

static void plane_dma(Scene *scene)
{
    switch_off_and_on(scene, DMACON_BPLEN);
}

// ---- Sprites

static void mode_and_priorities(Scene *scene)
{
    any_mode(scene);
    priorities(scene);
}

static void sprite_data(Scene *scene)
{
    for (int i = 0; i < 4; i++)
        set_bits(scene, SPR0DATA + (pick(scene, 64) & 0x3A), 0, 0xFFFF);
}

static void sprite_positions(Scene *scene)
{
    for (int i = 0; i < 4; i++) {
        unsigned reg = SPR0POS + 8 * pick(scene, SPRITE_COUNT);
        set(scene, reg, pick_between(scene, 0x40, 0xD8));
    }
}

static void sprite_controls(Scene *scene)
{
    unsigned reg = SPR0CTL + 8 * pick(scene, SPRITE_COUNT);
    set_bits(scene, reg, (scene->line + pick(scene, 9)) << 8, 0x81);
}

static void sprite_lines(Scene *scene)
{
    unsigned reg = SPR0POS + 8 * pick(scene, SPRITE_COUNT);
    set_bits(scene, reg, (scene->line + pick(scene, 3)) << 8 | 0x40, 0x3F);
    set_bits(scene, reg + 2, (scene->line + 9) << 8, pick(scene, 4) ? 0 : 0x66);
}

static void sprite_pointers(Scene *scene)
{
    for (int i = 0; i < 8; i++)
        set_bits(scene, SPR0PTL + 4 * pick(scene, SPRITE_COUNT), SCENE_SPRITES, 0x38FC);
}

static void sprite_dma(Scene *scene)
{
    switch_off_and_on(scene, DMACON_SPREN);
}

static void collision_control(Scene *scene)
{
    set_bits(scene, CLXCON, 0, 0xFFFF);
}

static void mode_and_collision_control(Scene *scene)
{
    (pick(scene, 2) ? dual_playfield : half_brite)(scene);
    collision_control(scene);
}

// The CPU waits for the copper's signal, which comes in the blank.
static void signal_cpu(Scene *scene)
{
    set(scene, INTREQ, SET | INT_COPER);
}

static void log_collisions(Scene *scene)
{
    // 1: move.w intreqr(a6),d7; or.w adkconr(a6),d7; andi.w #,d7; beq.s 1b
    EMIT(scene, 0x3E2E, INTREQR, 0x8E6E, ADKCONR, 0x0247, SCENE_FINISHED | INT_COPER, 0x67F2);
    log_register(scene, CLXDAT, 0xFFFE); // bit 0 is held to a real machine in measured/
    set(scene, INTREQ, INT_COPER);
}

// ---- The copper

static void masked_wait(Scene *scene)
{
    unsigned hpos = pick(scene, 0xE2), mask = pick(scene, 0x10000);
    EMIT(scene, (scene->line + pick(scene, 2)) << 8 | hpos | 1, (mask | 0xFC00) & 0xFFFE);
    stripe(scene);
}

static void skip_a_move(Scene *scene)
{
    unsigned hpos = pick(scene, 0xE2);
    EMIT(scene, scene->line << 8 | hpos | 1, pick(scene, 2) ? 0xFFFF : pick(scene, 0x10000) | 1);
    stripe(scene);
}

// Over a MOVE that would show.
static void jump(Scene *scene)
{
    set_pointer(scene, COP2LCH, (uint32_t)(scene->at - scene->ram) + 16);
    EMIT(scene, COPJMP2, 0, COLOR00, 0xFFF);
    stripe(scene);
}

static void at_the_lines_end(Scene *scene)
{
    static Step *const steps[] = {stripe, skip_a_move, jump, masked_wait};
    unsigned hpos = pick_between(scene, 0xC8, 0xE1);
    EMIT(scene, WAIT(scene->line, hpos));
    steps[pick(scene, COUNT_OF(steps))](scene);
    for (int i = 0; i < 16; i++) // until it is in view
        set_bits(scene, COLOR00, 0, 0xFFF);
}

// ---- The blitter

static void wait_for_blitter(Scene *scene)
{
    if (scene->for_cpu) // 1: btst #6,dmaconr(a6); bne.s 1b
        EMIT(scene, 0x082E, 6, DMACONR, 0x66F8, 0x3AEE, VHPOSR);
    else
        EMIT(scene, 0x0001, 0x0000);
}

static void prepare_blit(Scene *scene, unsigned channels, unsigned bltcon1, unsigned random)
{
    set_bits(scene, BLTCON0, channels << 8, 0xF0FF);
    set_bits(scene, BLTCON1, bltcon1, 0xF000 | random);
    set_bits(scene, BLTAFWM + 2 * pick(scene, 2), 0, 0xFFFF);
    set_bits(scene, BLTCDAT + 2 * pick(scene, 3), 0, 0xFFFF);
    unsigned modulo = BLTCMOD + 2 * pick(scene, 4);
    set(scene, modulo, pick(scene, 80) - 40);
    for (unsigned reg = BLTCPTH; reg <= BLTDPTH; reg += 4)
        point_at_data(scene, reg);
}

// Its end shows as a stripe, or in the log.
static void run_blit(Scene *scene, unsigned size)
{
    set(scene, BLTSIZE, size);
    wait_for_blitter(scene);
    stripe(scene);
    scene->line += 3;
}

static unsigned small_size(Scene *scene)
{
    unsigned height = pick_between(scene, 1, 8);
    return height << 6 | pick_between(scene, 1, 12);
}

static void copy(Scene *scene)
{
    prepare_blit(scene, pick(scene, 16), 0, BLTCON1_DESC);
    run_blit(scene, small_size(scene));
}

static void fill(Scene *scene)
{
    unsigned mode = pick(scene, 2) ? BLTCON1_IFE : BLTCON1_EFE;
    prepare_blit(scene, 2 * pick(scene, 7) + 1, mode | BLTCON1_DESC, BLTCON1_FCI);
    run_blit(scene, small_size(scene));
}

static void line_with(Scene *scene, unsigned channels)
{
    unsigned along = pick_between(scene, 1, 60), across = pick(scene, along + 1);
    set_bits(scene, BLTCON0, channels << 8, 0xF0FF);
    set_bits(scene, BLTCON1, BLTCON1_LINE | (2 * across < along ? BLTCON1_SIGN : 0), 0xF01E);
    set(scene, BLTADAT, 0x8000);
    set_bits(scene, BLTBDAT, 0, 0xFFFF);
    set(scene, BLTAPTL, 4 * across - 2 * along);
    set(scene, BLTAMOD, 4 * (across - along));
    set(scene, BLTBMOD, 4 * across);
    set(scene, BLTCMOD, 40);
    point_at_data(scene, BLTCPTH);
    point_at_data(scene, BLTDPTH);
    run_blit(scene, (along + 1) << 6 | 2);
}

static void line(Scene *scene)
{
    line_with(scene, 0xB);
}

// Not B: with it, vAmiga's last cycle waits for a free slot, and nothing says who is right.
static void line_with_any_channels(Scene *scene)
{
    line_with(scene, pick(scene, 16) & 0xB);
}

// The 8371 has none of these registers. Only the result shows: vAmiga starts a clock sooner.
static void big_blit(Scene *scene)
{
    set(scene, BPLCON0, 0);
    prepare_blit(scene, pick(scene, 16), 0, BLTCON1_DESC);
    set_bits(scene, BLTCON0L, 0, 0xFFFF);
    set(scene, BLTSIZV, pick_between(scene, 1, 2));
    set(scene, BLTSIZH, pick_between(scene, 1, 80));
    wait_for_blitter(scene);
    scene->line += 3;
}

static void copy_with_any_priority(Scene *scene)
{
    set_bits(scene, DMACON, DMACON_BLTPRI, SET);
    copy(scene);
}

static void copy_and_log_zero(Scene *scene)
{
    prepare_blit(scene, pick_between(scene, 1, 15), 0, BLTCON1_DESC);
    set_bits(scene, DMACON, DMACON_BLTPRI, SET);
    run_blit(scene, small_size(scene));
    log_register(scene, DMACONR, 0xFFFF);
}

static void blitter_dma(Scene *scene)
{
    prepare_blit(scene, pick(scene, 16), 0, 0);
    set(scene, BLTSIZE, 4 << 6 | 10);
    switch_off_and_on(scene, DMACON_BLTEN);
    wait_for_blitter(scene);
    stripe(scene);
    scene->line += 3;
}

// ---- The CPU

static void work(Scene *scene)
{
    static const unsigned instructions[][2] = {
        {0xC0C1, 0xD082},      // mulu d1,d0; add.l d2,d0
        {0xE7B8, 0xD280},      // rol.l d3,d0; add.l d0,d1
        {0x48D0, 0x003F},      // movem.l d0-d5,(a0)
        {0xB1A8, 0x4000},      // eor.l d0,$4000(a0)
        {0xD068, 0x3000},      // add.w $3000(a0),d0
        {0x3D40, COLOR00},     // move.w d0,color00(a6)
        {0x1D41, COLOR00 + 2}, // move.b d1,color01(a6)
        {0x3AEE, VHPOSR},      // move.w vhposr(a6),(a5)+
    };
    unsigned choice = pick(scene, COUNT_OF(instructions) + 1);
    if (choice < COUNT_OF(instructions))
        emit_words(scene, instructions[choice], 2);
    else
        log_register(scene, VPOSR, SCENE_VPOSR_BITS);
}

static void work_and_change_the_screen(Scene *scene)
{
    static Step *const steps[] = {work, work, work, stripe, modulos, plane_pointers, priorities};
    steps[pick(scene, COUNT_OF(steps))](scene);
}

static void enable_interrupts(Scene *scene)
{
    set(scene, INTENA, 0xFFFF);
}

static void request_interrupt(Scene *scene)
{
    unsigned maybe_set = pick(scene, 4) ? 0 : SET;
    set_bits(scene, INTENA, 1U << pick(scene, 15), maybe_set);
    set(scene, INTREQ, SET | 1U << pick(scene, 14));
    set(scene, INTENA, 0xFFFF);
}

static void interlace(Scene *scene)
{
    set(scene, BPLCON0, pick_between(scene, 1, 4) << 12 | BPLCON0_LACE);
    set(scene, INTENA, SET | INT_INTEN | INT_VERTB);
    wide_window(scene);
}

// ---- The CIAs

static void write_cia(Scene *scene, unsigned cia, unsigned reg, unsigned value)
{
    EMIT(scene, 0x137C + 0x200 * cia, value, reg << 8); // move.b #value,reg(a1 or a2)
}

static void log_cia(Scene *scene, unsigned cia, unsigned reg)
{
    EMIT(scene, 0x1AA9 + cia, reg << 8, 0x548D); // move.b reg(a1 or a2),(a5); addq.l #2,a5
}

static void e_clock(Scene *scene)
{
    work(scene);
    log_cia(scene, pick(scene, 2), CIA_DDRA);
}

static void timers(Scene *scene)
{
    unsigned timer = pick(scene, 2), low = CIA_TALO + 2 * timer;
    switch (pick(scene, 8)) {
    case 0: write_cia(scene, 1, low, pick_between(scene, 2, 40)); break;
    case 1: write_cia(scene, 1, low + 1, 0); break;
    case 2: write_cia(scene, 1, CIA_CRA + timer, pick(scene, 0x20) | (timer ? 0 : CR_START)); break;
    case 3: write_cia(scene, 1, CIA_CRB, (pick(scene, 0x80) & 0x78) | CR_START); break;
    case 4: log_cia(scene, 1, CIA_ICR); break;
    case 5: log_cia(scene, 1, CIA_CRA + timer); break;
    default: log_cia(scene, 1, low); break;
    }
}

static void timer_interrupts(Scene *scene)
{
    unsigned cia = pick(scene, 2), timer = pick(scene, 2);
    write_cia(scene, cia, CIA_ICR, (pick(scene, 4) ? 0x80 : 0) | 1U << timer);
    write_cia(scene, cia, CIA_CRA + timer, CR_ONE_SHOT);
    write_cia(scene, cia, CIA_TALO + 2 * timer, pick_between(scene, 2, 60));
    write_cia(scene, cia, CIA_TAHI + 2 * timer, 0);
    for (int i = 0; i < 6; i++)
        work(scene);
}

static void time_of_day(Scene *scene)
{
    unsigned choice = pick(scene, 10);
    if (choice == 0) {
        write_cia(scene, 1, CIA_CRB, CRB_ALARM);
        write_cia(scene, 1, CIA_TODLO, pick(scene, 0x100));
    } else if (choice == 1) {
        write_cia(scene, 1, CIA_CRB, 0);
    } else {
        log_cia(scene, 1, choice < 5 ? CIA_TODMID + choice % 2 : choice == 5 ? CIA_ICR : CIA_TODLO);
    }
    log_cia(scene, pick(scene, 2), CIA_TODLO);
}

// ---- Paula

static void prepare_sound(Scene *scene)
{
    for (unsigned reg = AUD0LCH; reg < AUD0LCH + 64; reg += 16) {
        point_at_data(scene, reg);
        set(scene, reg + 4, pick_between(scene, 1, 12));
        set(scene, reg + 6, pick_between(scene, 124, 500));
        set(scene, reg + 8, pick(scene, 80));
    }
}

static void start_sound(Scene *scene)
{
    prepare_sound(scene);
    set(scene, DMACON, SET | 0xF);
}

static void change_sample(Scene *scene)
{
    unsigned reg = AUD0LCH + 16 * pick(scene, 4);
    switch (pick(scene, 3)) {
    case 0: point_at_data(scene, reg); break;
    case 1: set(scene, reg + 4, pick_between(scene, 1, 12)); break;
    default: set(scene, reg + 6, pick_between(scene, 124, 500)); break;
    }
}

static void switch_sound(Scene *scene)
{
    set_bits(scene, DMACON, 1U << pick(scene, 4), SET);
}

static void feed_sound(Scene *scene)
{
    set_bits(scene, AUD0DAT + 16 * pick(scene, 4), 0, 0xFFFF);
}

// Random words would make periods too long to hear, so the modulator gets its own.
static void modulate_period(Scene *scene)
{
    prepare_sound(scene);
    unsigned channel = pick(scene, 4);
    for (unsigned i = 0; i < 12; i++)
        store_be16(scene->ram + SCENE_SPRITES + 2 * i, (uint16_t)pick_between(scene, 124, 500));
    set_pointer(scene, AUD0LCH + 16 * channel, SCENE_SPRITES);
    set(scene, AUD0VOL + 16 * channel, 0); // vAmiga would play it, against the manual
    set(scene, ADKCON, SET | 0x10 << channel);
    set(scene, DMACON, SET | 0xF);
}

static void modulate_volume(Scene *scene)
{
    prepare_sound(scene);
    set_bits(scene, ADKCON, SET | 1 << scene->ntsc, 0xF);
    set(scene, DMACON, SET | 0xF);
}

static void log_requests(Scene *scene)
{
    // move.w intreqr(a6),d7; move.w d7,(a5)+; move.w d7,intreq(a6)
    EMIT(scene, 0x3E2E, INTREQR, 0x3AC7, 0x3D47, INTREQ);
    work(scene);
}

static void serial_port(Scene *scene)
{
    if (!pick(scene, 6)) {
        set(scene, SERPER, 10 + 7 * scene->ntsc + 20 * scene->ecs); // never changed in mid-word
        set_bits(scene, SERDAT, 0x100, 0x2FF);
    }
    log_register(scene, SERDATR, 0x3000);
    log_requests(scene);
}

const SceneKind scene_kinds[] = {
    {"colours", any_mode, NULL, colours, NULL, 0},
    {"modes", NULL, any_mode, NULL, NULL, 0},
    {"planes in mid-line", NULL, NULL, lores_planes, NULL, 0},
    {"HAM", ham, scroll, NULL, NULL, WITH_SPRITES},
    {"HAM and colours", ham, NULL, colours, NULL, 0},
    {"half-brite", half_brite, scroll, colours, NULL, WITH_SPRITES},
    {"dual playfield", dual_playfield, scroll, priorities, NULL, WITH_SPRITES},
    {"odd priorities", NULL, any_mode, odd_priorities, NULL, WITH_SPRITES},
    {"scrolling", NULL, mode_and_scroll, NULL, NULL, 0},
    {"scrolling in mid-line", any_mode, NULL, scroll, NULL, 0},
    {"modulos", any_mode, NULL, modulos, NULL, 0},
    {"plane pointers", any_mode, NULL, plane_pointers, NULL, 0},
    {"plane data", any_mode, NULL, plane_data, NULL, 0},
    {"fetch window", any_mode, fetch_window_and_scroll, NULL, NULL, 0},
    {"fetch window in mid-line", any_mode, NULL, fetch_edge, NULL, 0},
    {"overscan", wide_window, overscan, NULL, NULL, 0},
    {"overscan and sprites", wide_window, overscan, NULL, NULL, WITH_SPRITES},
    {"fetch limits", wide_window, fetch_limits, NULL, NULL, 0},
    {"late fetch", one_plane, late_fetch, NULL, NULL, 0},
    {"window sides", any_mode, window_sides, NULL, NULL, WITH_SPRITES},
    {"window sides in mid-line", any_mode, NULL, window_sides, NULL, 0},
    {"window lines", any_mode, NULL, window_lines, NULL, 0},
    {"DIWHIGH", any_mode, high_window_lines, NULL, NULL, 0},
    {"plane DMA", any_mode, NULL, plane_dma, NULL, 0},

    {"sprites", NULL, mode_and_priorities, colours, NULL, WITH_SPRITES},
    {"sprite data", NULL, NULL, sprite_data, NULL, WITH_SPRITES},
    {"sprite positions", NULL, NULL, sprite_positions, NULL, WITH_SPRITES},
    {"sprite controls", NULL, NULL, sprite_controls, NULL, WITH_SPRITES},
    {"sprite lines", NULL, NULL, sprite_lines, NULL, WITH_SPRITES},
    {"sprite pointers", NULL, sprite_pointers, NULL, NULL, WITH_SPRITES},
    {"sprite DMA", NULL, sprite_dma, NULL, NULL, WITH_SPRITES},
    {"collisions", mode_and_collision_control, signal_cpu, NULL, log_collisions,
     WITH_SPRITES | WITH_SPARSE_DATA},

    {"masked waits", any_mode, NULL, masked_wait, NULL, 0},
    {"skips", any_mode, NULL, skip_a_move, NULL, 0},
    {"jumps", any_mode, NULL, jump, NULL, 0},
    {"the line's end", any_mode, at_the_lines_end, NULL, NULL, 0},

    {"copies", any_mode, NULL, copy, NULL, 0},
    {"fills", any_mode, NULL, fill, NULL, 0},
    {"lines", any_mode, NULL, line, NULL, 0},
    {"big blits", NULL, NULL, big_blit, NULL, 0},
    {"blitter DMA", any_mode, NULL, blitter_dma, NULL, 0},
    {"blits by the CPU", any_mode, NULL, NULL, copy_and_log_zero, WITH_SPARSE_DATA},

    {"CPU and planes", NULL, any_mode, colours, work, WITH_SPRITES},
    {"CPU and blitter", any_mode, NULL, copy_with_any_priority, work, 0},
    {"CPU and lines", any_mode, NULL, line, work, 0},
    {"CPU and odd lines", any_mode, NULL, line_with_any_channels, work, 0},
    {"CPU as copper", any_mode, NULL, NULL, work_and_change_the_screen, WITH_SPRITES},
    {"interrupts", enable_interrupts, NULL, request_interrupt, work, 0},
    {"blitter interrupts", enable_interrupts, NULL, copy, work, 0},
    {"interlace", interlace, NULL, colours, NULL, WITH_SPRITES | WITH_FOUR_FIELDS},

    {"E clock", any_mode, NULL, NULL, e_clock, 0},
    {"timers", NULL, NULL, NULL, timers, 0},
    {"timer interrupts", enable_interrupts, NULL, NULL, timer_interrupts, 0},
    {"time of day", NULL, NULL, NULL, time_of_day, 0},

    {"samples", start_sound, NULL, change_sample, log_requests, WITH_SOUND},
    {"sound DMA", prepare_sound, NULL, switch_sound, log_requests, WITH_SOUND},
    {"sound without DMA", prepare_sound, NULL, feed_sound, log_requests, WITH_SOUND},
    {"volume modulation", modulate_volume, NULL, NULL, log_requests, WITH_SOUND},
    {"period modulation", modulate_period, NULL, NULL, log_requests, WITH_SOUND},
    {"serial port", NULL, NULL, NULL, serial_port, 0},
    {NULL, NULL, NULL, NULL, NULL, 0},
};
