// The layout of an OFS or FFS floppy, for the host and the built-in ROM alike. Fields are indexes
// of a block's 128 longs.
#ifndef OCS_BASE_FILE_SYSTEM_H
#define OCS_BASE_FILE_SYSTEM_H

enum { FS_BLOCK_BYTES = 512, FS_BLOCK_LONGS = 128, FS_BLOCKS = 1760, FS_ROOT_BLOCK = 880 };
enum { FS_BOOT_BLOCKS = 2, FS_NAME_LIMIT = 30, FS_TABLE_SIZE = 72, FS_DOS_ID = 0x444F5300 };

enum {
    FS_TYPE = 0,
    FS_OWN_KEY = 1, // in an OFS data block, its file's header
    FS_COUNT = 2,   // of the table's blocks; in an OFS data block, its place in the file, from 1
    FS_SIZE = 3,    // of the root's hash table, or of an OFS data block's contents
    FS_NEXT_DATA = 4,
    FS_CHECKSUM = 5,
    FS_TABLE = 6, // a folder's hash table, a file's data blocks from the end, or OFS data
    FS_BITMAP_VALID = 78,
    FS_BITMAP = 79,
    FS_PROTECTION = 80,
    FS_FILE_SIZE = 81,
    FS_NAME = 108, // a length byte and letters
    FS_HASH_CHAIN = 124,
    FS_PARENT = 125,
    FS_EXTENSION = 126,
    FS_SUBTYPE = 127,
};

enum { FS_OFS_DATA_BYTES = FS_BLOCK_BYTES - 4 * FS_TABLE };
enum { FS_T_HEADER = 2, FS_T_DATA = 8, FS_T_LIST = 16 };
enum { FS_ST_ROOT = 1, FS_ST_FOLDER = 2, FS_ST_FILE = -3 };

// Start with the name's length, add each letter in upper case, and take it modulo FS_TABLE_SIZE.
static inline unsigned fs_hash_step(unsigned hash, unsigned char letter)
{
    return (hash * 13 + letter) & 0x7FF;
}

#endif
