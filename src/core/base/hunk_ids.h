// The blocks of a hunk file, for the host and the built-in ROM alike.
#ifndef OCS_BASE_HUNK_IDS_H
#define OCS_BASE_HUNK_IDS_H

enum {
    HUNK_UNIT = 0x3E7,
    HUNK_NAME = 0x3E8,
    HUNK_CODE = 0x3E9,
    HUNK_DATA = 0x3EA,
    HUNK_BSS = 0x3EB,
    HUNK_RELOC32 = 0x3EC,
    HUNK_SYMBOL = 0x3F0,
    HUNK_DEBUG = 0x3F1,
    HUNK_END = 0x3F2,
    HUNK_HEADER = 0x3F3,
    HUNK_OVERLAY = 0x3F5,
    HUNK_BREAK = 0x3F6,
    HUNK_DREL32 = 0x3F7, // in an executable, the same as HUNK_RELOC32SHORT
    HUNK_RELOC32SHORT = 0x3FC,
    HUNK_RELRELOC32 = 0x3FD, // PC-relative; laid out as HUNK_RELOC32SHORT
};

// The top bits of an id or a size. With both memory bits, a long of MEMF flags follows the size.
enum { HUNK_VALUE_MASK = 0x1FFFFFFF, HUNKF_ADVISORY = 1 << 29, HUNK_MEMORY_SHIFT = 30 };
enum { HUNK_IN_CHIP = 1, HUNK_IN_FAST = 2, HUNK_HAS_FLAGS = 3 };

#endif
