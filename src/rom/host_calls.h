// What the built-in ROM asks of ocsemu. The ROM and the machine both include this file.
//
// A call is its number, written as a word to HOST_CALL_ADDRESS while the stack holds a return
// address, the number and the arguments, as longs. The result comes in D0. Other emulators ignore
// the write, so there every call gives 0.
#ifndef OCS_ROM_HOST_CALLS_H
#define OCS_ROM_HOST_CALLS_H

#define HOST_CALL_ADDRESS 0xF00000
#define HOST_HAND_OVER    1  // the program starts now; touches neither the stack nor D0
#define HOST_CALLED       16 // the stack begins with the return address of a call; nor does this
#define HOST_LATER_CALL   17 // (library name, function name, caller): version 34 lacks it
#define HOST_IS_LATER     0x8000 // in the offset of a missing call: likewise

#ifndef __ASSEMBLER__

enum {
    HOST_PRINT = 2,      // (text, length)
    HOST_CRASH,          // (vector, exception frame)
    HOST_ALERT,          // (code, caller)
    HOST_MISSING_CALL,   // (library name, function name, offset, caller)
    HOST_CANNOT_START,   // (StartFailure, detail)
    HOST_EXIT,           // (return code)
    HOST_NO_MEMORY,      // (size, requirements): an allocation failed
    HOST_NO_LIBRARY,     // (name, version): OpenLibrary or OpenDevice failed
    HOST_NO_FILE,        // (name): Open or LoadSeg failed
    HOST_SEGMENTS,       // (segment list): the program that starts next
    HOST_EXECUTABLE,     // (name buffer): gives 1 and the name, if there is an executable
    HOST_FIND_FILE,      // (folder path, name, HostFile): gives 1 if it is there
    HOST_NEXT_FILE,      // (folder path, name or "", HostFile): the entry after the named one
    HOST_READ_FILE,      // (path, offset, buffer, count): gives the number of bytes read
    HOST_DOS_BOOTS = 18, // the boot block has only started AmigaDOS, so the program is yet to come
    HOST_LENIENCY,       // (Leniency, detail, detail)
    HOST_ALLOCATED,      // (address, size)
    HOST_FREED,          // (address, size)
};

// What the ROM lets pass and Kickstart 1.3 does not. Save states hold their ROM, so numbers stay.
typedef enum {
    MISUSE_FREE_TWICE, // details: the address and the size, as for the next two
    MISUSE_FREE_NOT_RAM,
    MISUSE_DISK_BUFFER,
    MISUSE_PART_OF_SECTOR, // details: the offset and the length, as for the next
    MISUSE_PART_OF_TRACK,
    MISUSE_OWN_TWICE,
    MISUSE_DISOWN_UNOWNED,
    MISUSE_CLOSE_NO_LIBRARY,
    LATER_HUNK_BLOCK, // detail: its id
    LATER_PROGDIR,
} Leniency;

typedef enum {
    START_NO_DISK,
    START_UNREADABLE,
    START_NOT_DOS,
    START_BAD_CHECKSUM, // detail: the right checksum
    START_BOOT_FAILED,  // detail: what the boot block returned
    START_NO_FILE_SYSTEM,
    START_NO_SCRIPT,
    START_NO_COMMAND, // detail: its name, as for the rest
    START_NOT_EXECUTABLE,
    START_NO_MEMORY,
} StartFailure;

// A HostFile, by offsets: two longs and a C string.
enum { HOST_FILE_SIZE = 0, HOST_FILE_IS_FOLDER = 4, HOST_FILE_NAME = 8 };
enum { HOST_NAME_SIZE = 108, HOST_PATH_SIZE = 256 };

#endif
#endif
