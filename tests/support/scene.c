#include "support/scene.h"

#include <string.h>

unsigned pick(Scene *scene, unsigned limit)
{
    return rig_random(&scene->seed, limit);
}

unsigned pick_between(Scene *scene, unsigned least, unsigned most)
{
    return least + pick(scene, most - least + 1);
}

void emit_words(Scene *scene, const unsigned *words, size_t count)
{
    for (size_t i = 0; i < count; i++, scene->at += 2)
        store_be16(scene->at, (uint16_t)words[i]);
}

void set(Scene *scene, unsigned reg, unsigned value)
{
    if (scene->for_cpu)
        EMIT(scene, 0x3D7C, value, reg); // move.w #value,reg(a6)
    else
        EMIT(scene, reg, value);
}

void set_bits(Scene *scene, unsigned reg, unsigned always, unsigned random)
{
    set(scene, reg, always | (pick(scene, 0x10000) & random));
}

void set_pointer(Scene *scene, unsigned reg, uint32_t address)
{
    set(scene, reg, address >> 16);
    set(scene, reg + 2, address & 0xFFFE);
}

void point_at_data(Scene *scene, unsigned reg)
{
    set_pointer(scene, reg, SCENE_DATA + 0x2000 + pick(scene, 0x4000));
}

void log_register(Scene *scene, unsigned reg, unsigned mask)
{
    EMIT(scene, 0x3E2E, reg, 0x0247, mask, 0x3AC7); // move.w reg(a6),d7; andi.w; move.w d7,(a5)+
}

static void begin(Scene *scene, uint8_t *at, bool for_cpu)
{
    scene->at = at;
    scene->for_cpu = for_cpu;
}

// Emulators start the CPU at different moments. So the copper starts a blit that takes every slot,
// and the CPU's look at the beam is held up until that ends: from there on, both are in step.
static void write_start(Scene *scene)
{
    begin(scene, scene->rom, true);
    EMIT(scene, RIG_STACK >> 16, RIG_STACK, 0x00F8, 0x0008);
    EMIT(scene, 0x43F9, 0x00BF, 0xE001, 0x45F9, 0x00BF, 0xD000); // lea ciaa,a1; lea ciab,a2
    EMIT(scene, 0x137C, 3, 0x0200, 0x12BC, 2);                   // the overlay goes
    EMIT(scene, 0x4DF9, 0x00DF, 0xF000, 0x4BF9, SCENE_LOG >> 16, 0, 0x41F9, SCENE_DATA >> 16, 0);
    EMIT(scene, 0x4CD0, 0x00FF); // movem.l (a0),d0-d7
    set(scene, COPCON, COPCON_CDANG);
    set_pointer(scene, COP1LCH, SCENE_FIRST_LIST);
    set(scene, COPJMP1, 0);
    set(scene, DMACON, SET | DMACON_DMAEN | DMACON_COPEN | DMACON_BLTEN | DMACON_BLTPRI);
    EMIT(scene, 0x0C2E, 0xF9, VHPOSR, 0x65F8); // 1: cmpi.b #$F9,vhposr(a6); bcs.s 1b
    set(scene, DMACON, DMACON_BLTPRI);
    set(scene, INTREQ, 0x7FFF);
    for (unsigned reg = CIA_TODHI; reg >= CIA_TODLO; reg--) // both counters start at 0
        EMIT(scene, 0x137C, 0, reg << 8, 0x157C, 0, reg << 8);
    EMIT(scene, 0x4EF8, SCENE_CODE); // jmp
    begin(scene, scene->rom + SCENE_ROM_BYTES - 16, true);
    for (unsigned level = 0; level < 8; level++)
        EMIT(scene, M68K_VECTOR_SPURIOUS + level);

    begin(scene, scene->ram + SCENE_FIRST_LIST, false);
    EMIT(scene, DIWSTRT, 0x2C81, DIWSTOP, 0x2CC1, MOVE_LONG(COP1LCH, SCENE_LIST));
    EMIT(scene, BLTCON0, 0x0FCC, BLTCON1, 0, BLTAFWM, 0xFFFF, BLTALWM, 0xFFFF);
    for (unsigned channel = 0; channel < 4; channel++) {
        set_pointer(scene, BLTCPTH + 4 * channel, SCENE_LOG);
        set(scene, BLTCMOD + 2 * channel, 0);
    }
    EMIT(scene, WAIT(0xF8, 0x40), BLTSIZE, 2 << 6 | 40, 0xFFFF, 0xFFFE);
}

static void write_data(Scene *scene)
{
    begin(scene, scene->ram + SCENE_DATA, false);
    bool is_sparse = scene->kind->flags & WITH_SPARSE_DATA;
    for (unsigned i = 0; i < SCENE_DATA_BYTES / 2; i++)
        EMIT(scene, is_sparse && pick(scene, 8) ? 0 : pick(scene, 0x10000));
}

// A channel's sprites, from the top of the field to the bottom. Neighbours tend to overlap.
static void write_sprites(Scene *scene, unsigned left)
{
    for (unsigned top = pick_between(scene, 26, 50); top < 300; top += 1 + pick(scene, 8)) {
        unsigned end = top + pick_between(scene, 1, 30);
        unsigned x = pick(scene, 4) ? left + pick(scene, 24) : pick_between(scene, 0x60, 0x1C0);
        unsigned attach = scene->kind->flags & WITH_SPARSE_DATA ? 0 : pick(scene, 2) << 7;
        EMIT(scene, top << 8 | x >> 1, end << 8 | attach | top >> 8 << 2 | end >> 8 << 1 | (x & 1));
        for (; top < end; top++) {
            EMIT(scene, pick(scene, 0x10000));
            EMIT(scene, pick(scene, 0x10000));
        }
    }
}

static void set_up_screen(Scene *scene)
{
    for (unsigned reg = COLOR00; reg <= COLOR31; reg += 2)
        set_bits(scene, reg, 0, 0xFFF);
    EMIT(scene, DIWSTRT, 0x2C81, DIWSTOP, scene->ntsc ? 0xF4C1 : 0x2CC1, DDFSTRT, 0x38, DDFSTOP,
         0xD0);
    set(scene, BPLCON0, pick_between(scene, 1, 6) << 12 | 0x200);
    set(scene, BPLCON2, pick(scene, 5) * 9);
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        point_at_data(scene, BPL1PTH + 4 * plane);
    set(scene, DMACON, SET | DMACON_BPLEN);
    if (!(scene->kind->flags & WITH_SPRITES))
        return;
    unsigned left = pick_between(scene, 0x70, 0x1A0);
    for (unsigned sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        uint32_t address = SCENE_SPRITES + 0x800 * sprite;
        set_pointer(scene, SPR0PTH + 4 * sprite, address);
        uint8_t *list = scene->at;
        scene->at = scene->ram + address;
        write_sprites(scene, left);
        scene->at = list;
    }
    set(scene, DMACON, SET | DMACON_SPREN);
}

static void write_list(Scene *scene)
{
    const SceneKind *kind = scene->kind;
    begin(scene, scene->ram + SCENE_LIST, false);
    EMIT(scene, WAIT(1, 0)); // vAmiga paints the end of a field's last line from line 0
    set_up_screen(scene);
    if (kind->first)
        kind->first(scene);
    for (scene->line = 0x1C; scene->line < 0xEC; scene->line += pick_between(scene, 1, 4)) {
        if (kind->in_blank) {
            EMIT(scene, WAIT(scene->line, 0));
            kind->in_blank(scene);
        }
        if (kind->anywhere) {
            unsigned hpos = pick(scene, 0xE2);
            EMIT(scene, WAIT(scene->line, hpos));
            kind->anywhere(scene);
            scene->line += kind->in_blank != NULL; // or that one might come late
        }
    }
    EMIT(scene, WAIT(0xF0, 0), ADKCON, SET | SCENE_FINISHED, 0xFFFF, 0xFFFE);
    assert_true(scene->at <= scene->ram + SCENE_SPRITES);
}

// Every interrupt logs when it came and why, and the CIAs' reasons too if one of them is asking.
static void write_handler(Scene *scene)
{
    begin(scene, scene->ram + 4 * (M68K_VECTOR_SPURIOUS + 1), true);
    for (unsigned level = 1; level < 8; level++)
        EMIT(scene, 0, SCENE_HANDLER);
    begin(scene, scene->ram + SCENE_HANDLER, true);
    EMIT(scene, 0x2C2E, VPOSR, 0x0286, SCENE_VPOSR_BITS, 0xFFFF, 0x2AC6); // the beam, through d6
    EMIT(scene, 0x3C2E, INTREQR, 0x3AC6);                                 // and INTREQR
    EMIT(scene, 0x0246, INT_PORTS | INT_EXTER, 0x670C);                   // andi.w #,d6; beq.s 1f
    EMIT(scene, 0x1C29, 0x0D00, 0x3AC6, 0x1C2A, 0x0D00, 0x3AC6);          // log both ICRs
    EMIT(scene, 0x3D7C, 0x3FFF, INTREQ, 0x4E73);                          // 1: acknowledge; rte
}

static void write_program(Scene *scene)
{
    begin(scene, scene->ram + SCENE_CODE, true);
    EMIT(scene, 0x46FC, 0x2000); // move.w #$2000,sr
    if (scene->kind->cpu) {
        const uint8_t *loop = scene->at;
        for (int i = 0; i < 40; i++) {
            scene->kind->cpu(scene);
            // btst #6,adkconr(a6); beq.s 1f; stop #$2700; 1:
            EMIT(scene, 0x082E, 6, ADKCONR, 0x6704, 0x4E72, 0x2700);
        }
        EMIT(scene, 0x4EF8, (unsigned)(loop - scene->ram)); // jmp
    }
    EMIT(scene, 0x60FE); // bra.s *
    assert_true(scene->at <= scene->ram + SCENE_FIRST_LIST);
}

void scene_write(Scene *scene, const SceneKind *kind, unsigned seed)
{
    memset(scene, 0, sizeof *scene);
    scene->kind = kind;
    scene->ntsc = seed & 1;
    scene->ecs = seed & 2;
    scene->fields = kind->flags & WITH_FOUR_FIELDS ? 4 : 1;
    scene->seed = seed;
    for (const char *letter = kind->name; *letter; letter++)
        scene->seed = scene->seed * 131 + (unsigned)*letter;
    write_start(scene);
    write_data(scene);
    write_list(scene);
    write_handler(scene);
    write_program(scene);
}

uint64_t scene_hash(uint64_t hash, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i += 8) {
        hash ^= (uint64_t)load_be32(bytes + i) << 32 | load_be32(bytes + i + 4);
        hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15;
    }
    return hash;
}
