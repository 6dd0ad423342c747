// A scene is a seeded program that needs no system: a tiny ROM, and the start of chip RAM. So
// another emulator can run it too, and a hash of what it shows there is a fact to test against.
//
// Field 0 is for setting up. The fields after it count, and so does chip RAM at their end, with the
// blitter's work and a log of all that the CPU has read.
//
// Any change to what is written here needs new hashes from outside. C leaves the order of operands
// and arguments open, so an expression draws one random number at most.
#ifndef OCS_TESTS_SUPPORT_SCENE_H
#define OCS_TESTS_SUPPORT_SCENE_H

#include "support/rig_io.h"

enum {
    SCENE_HANDLER = 0x100,
    SCENE_CODE = 0x400,
    SCENE_FIRST_LIST = 0x1F00,
    SCENE_LIST = 0x2000,
    SCENE_SPRITES = 0xC000,
    SCENE_DATA = 0x10000, // random words, for planes, samples and blits alike
    SCENE_DATA_BYTES = 0x10000,
    SCENE_LOG = 0x20000,
    SCENE_RAM_BYTES = 0x30000,
    SCENE_ROM_BYTES = 0x10000,
    SCENE_LISTENS = 500, // to the channels' levels, in a field
    SCENE_LISTEN_CLOCKS = 113,
    SCENE_VPOSR_BITS = 0xEFFF, // vAmiga lacks the manual's NTSC bit
    SCENE_FINISHED = 0x4000,   // a spare bit of ADKCON: the copper's signal that its list has ended
};

typedef struct Scene Scene;
typedef void Step(Scene *scene);

enum {
    WITH_SPRITES = 1,
    WITH_SPARSE_DATA = 2, // so that collisions are rare enough to tell something
    WITH_SOUND = 4,       // each channel's level counts too
    WITH_FOUR_FIELDS = 8,
};

typedef struct {
    const char *name;
    Step *first;    // the copper's, at the top of a field, after a standard screen has been set up
    Step *in_blank; // the copper's, at the start of some lines
    Step *anywhere; // the copper's, at any place on those lines
    Step *cpu;      // a loop of these runs from the end of field 0 to line $F0 of field 1
    unsigned flags;
} SceneKind;

extern const SceneKind scene_kinds[]; // the last has no name

struct Scene {
    const SceneKind *kind;
    bool ntsc, ecs;
    int fields;
    uint8_t rom[SCENE_ROM_BYTES], ram[SCENE_RAM_BYTES];

    uint64_t seed;
    uint8_t *at;
    bool for_cpu;
    unsigned line; // that the copper has last waited for
};

// Seeds take turns at PAL and NTSC, and in pairs at the 8371 and the 8372A.
void scene_write(Scene *scene, const SceneKind *kind, unsigned seed);

// Of a multiple of 8 bytes. It is not the hash of states, which is free to change.
uint64_t scene_hash(uint64_t hash, const uint8_t *bytes, size_t count);

// ---- For steps. The CPU has its log in a5, the chips in a6, CIA-A in a1, CIA-B in a2 and data in
// a0.

unsigned pick(Scene *scene, unsigned limit);
unsigned pick_between(Scene *scene, unsigned least, unsigned most);
void emit_words(Scene *scene, const unsigned *words, size_t count);
#define EMIT(scene, ...)                                                                           \
    emit_words(scene, (const unsigned[]){__VA_ARGS__},                                             \
               sizeof((unsigned[]){__VA_ARGS__}) / sizeof(unsigned))

// These write a register, by the copper or by the CPU.
void set(Scene *scene, unsigned reg, unsigned value);
void set_bits(Scene *scene, unsigned reg, unsigned always, unsigned random);
void set_pointer(Scene *scene, unsigned reg, uint32_t address);
void point_at_data(Scene *scene, unsigned reg);

void log_register(Scene *scene, unsigned reg, unsigned mask);

#endif
