// AmigaDOS hunk executables. The guest's LoadSeg does the loading; the host only checks a file,
// measures it, and hands its blocks to whoever wants the symbols.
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

// Either function may be NULL. All sizes come before the first block.
typedef struct {
    void (*size)(void *context, HunkSize size);
    void (*block)(void *context, const HunkBlock *block);
    void *context;
} HunkVisitor;

typedef struct {
    char text[128];
} HunkFault;

// Walks the hunks that LoadSeg loads; an overlaid program reads the rest itself.
bool hunk_parse(const uint8_t *file, size_t size, HunkVisitor visitor, HunkFault *fault);

#endif
