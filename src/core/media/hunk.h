// The host's one walker of AmigaDOS hunk executables: it checks a file, and hands its sizes,
// blocks, relocations and symbols to a visitor. Loading is the job of the guest's LoadSeg.
#ifndef OCS_MEDIA_HUNK_H
#define OCS_MEDIA_HUNK_H

#include "core/base/base.h"
#include "core/base/hunk_ids.h"

typedef enum { HUNK_MEMORY_ANY, HUNK_MEMORY_CHIP, HUNK_MEMORY_FAST } HunkMemory;

typedef struct {
    uint32_t size;
    HunkMemory memory;
} HunkSize;

typedef struct {
    uint32_t id;         // HUNK_CODE, HUNK_SYMBOL and so on
    uint32_t hunk;       // which hunk it belongs to, from 0
    const uint8_t *body; // what follows the id
    size_t size;
} HunkBlock;

typedef struct {
    uint32_t hunk, offset; // of the long to change, which lies within that hunk
    uint32_t target;       // a hunk, from 0
} HunkRelocation;

typedef struct {
    uint32_t hunk, offset;
    const char *name; // padded with zeros, but not ended by one if it fills `name_size`
    size_t name_size;
} HunkSymbol;

// Any function may be NULL. All sizes come first. A block comes after its relocations or symbols,
// and only if it is whole.
typedef struct {
    void (*size)(void *context, HunkSize size);
    void (*block)(void *context, const HunkBlock *block);
    void (*relocation)(void *context, HunkRelocation relocation);
    void (*symbol)(void *context, HunkSymbol symbol);
    void *context;
} HunkVisitor;

typedef struct {
    char text[128];
} HunkFault;

// Walks the hunks that LoadSeg loads, and any symbol and debug blocks after the last. An overlaid
// program reads the rest itself.
bool hunk_parse(const uint8_t *file, size_t size, HunkVisitor visitor, HunkFault *fault);

// What a sound executable asks of a loader later than Kickstart 1.3's.
typedef struct {
    const char *refused; // NULL, or what 1.3 cannot load, such as "short relocations"
    // Code or data with BSS after it, which 1.3 allocates but does not clear. That harms only a
    // program that reads it first: crunchers unpack into it.
    bool has_uncleared_tail;
} HunkNeeds;

HunkNeeds hunk_needs(const uint8_t *file, size_t size);

#endif
