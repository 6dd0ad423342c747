// dos.library. There are no handler processes: each call does its work in the caller's task.
//
// Every name becomes a Place, which is a volume and a path from its root. A lock holds nothing
// else, so it stays good when disks are swapped. Floppies and the host's folder are read-only;
// RAM: can be written.
#ifndef OCS_ROM_DOS_DOS_H
#define OCS_ROM_DOS_DOS_H

#include "core/base/file_system.h"
#include "rom/exec/exec.h"

// A BCPL pointer counts longs.
typedef uint32_t Bptr;
#define FROM_BPTR(pointer) ((void *)((pointer) << 2))
#define TO_BPTR(address)   ((Bptr)(address) >> 2)

enum { DOS_TRUE = -1, DOS_FALSE = 0 };
enum { MODE_READWRITE = 1004, MODE_OLDFILE, MODE_NEWFILE };
enum { OFFSET_BEGINNING = -1, OFFSET_CURRENT, OFFSET_END };
enum { SHARED_LOCK = -2, EXCLUSIVE_LOCK };
enum { RETURN_WARN = 5, RETURN_ERROR = 10, RETURN_FAIL = 20 };

enum {
    ERROR_NO_FREE_STORE = 103,
    ERROR_FILE_NOT_OBJECT = 121,
    ERROR_OBJECT_IN_USE = 202,
    ERROR_OBJECT_EXISTS = 203,
    ERROR_OBJECT_NOT_FOUND = 205,
    ERROR_ACTION_NOT_KNOWN = 209,
    ERROR_INVALID_COMPONENT_NAME = 210,
    ERROR_OBJECT_WRONG_TYPE = 212,
    ERROR_DISK_WRITE_PROTECTED = 214,
    ERROR_RENAME_ACROSS_DEVICES = 215,
    ERROR_DIRECTORY_NOT_EMPTY = 216,
    ERROR_DEVICE_NOT_MOUNTED = 218,
    ERROR_SEEK_ERROR = 219,
    ERROR_COMMENT_TOO_BIG = 220,
    ERROR_DELETE_PROTECTED = 222,
    ERROR_NOT_A_DOS_DISK = 225,
    ERROR_NO_MORE_ENTRIES = 232,
};

// ---- Volumes

typedef enum { VOLUME_DF0, VOLUME_DF1, VOLUME_HOST, VOLUME_RAM, VOLUME_CONSOLE, VOLUME_NIL } Volume;
enum { VOLUME_COUNT = VOLUME_NIL + 1, COMMENT_SIZE = 80 };

typedef struct {
    uint16_t volume;
    char path[HOST_PATH_SIZE]; // "" for the root
} Place;

typedef struct {
    uint32_t size, is_folder;
    char name[HOST_NAME_SIZE];
    uint32_t key; // the file system's own handle
} Entry;
ASSERT_OFFSET(Entry, name, HOST_FILE_NAME);

typedef struct {
    uint32_t key;
    int32_t type;
    char name[HOST_NAME_SIZE];
    uint32_t protection;
    int32_t entry_type;
    uint32_t size, blocks, date[3];
    char comment[COMMENT_SIZE];
    uint32_t listing; // ExNext has been called since Examine
    uint8_t reserved[32];
} FileInfoBlock;
ASSERT_SIZE(FileInfoBlock, 260);

typedef struct InfoData InfoData;

typedef struct {
    uint32_t link, interactive;
    MsgPort *handler;
    uint32_t buffer_fields[6];
    Bptr argument; // the File, for packets
    uint32_t second_argument;
} FileHandle;
ASSERT_OFFSET(FileHandle, argument, 36);

typedef struct {
    FileHandle handle;
    Place place;
    uint32_t key, size, position;

    // A floppy file's current list of blocks.
    uint32_t first_listed, blocks[FS_TABLE_SIZE], next_list;
    bool has_list, is_ofs;
} File;

typedef struct {
    bool (*examine)(const Place *place, Entry *entry);
    bool (*next)(const Place *folder, Entry *entry); // follows `entry`; a first call has no name
    bool (*read)(File *file, uint8_t *to, uint32_t count); // all of which are within the file
    // Adds the protection, date and comment of the entry with that key. May be NULL.
    void (*annotate)(Volume volume, FileInfoBlock *info);
} FileSystem;

extern const FileSystem floppy_file_system, host_file_system, ram_file_system;

// ram_files.c. These give 0 or an error.
int ram_create(const Place *place, bool is_folder);
int ram_delete(const Place *place);
int ram_rename(const Place *from, const Place *to);
int ram_set_protection(const Place *place, uint32_t bits);
int ram_set_comment(const Place *place, const char *comment);
int ram_write(File *file, const uint8_t *from, uint32_t count);
uint32_t ram_size(const Place *place);

// What a handle or a lock holds is in use. Both do nothing on the other volumes, which never
// change.
int ram_hold(const Place *place, bool alone);
void ram_release(const Place *place);

// places.c
bool place_find(const char *name, Place *place); // what it names need not exist
bool place_follow(Place *place, const char *path);
bool place_examine(const Place *place, Entry *entry);
const FileSystem *place_file_system(const Place *place);
const char *path_last_name(const char *path);
void path_remove_last_name(char *path);
const char *path_take_name(const char *path, char *name); // gives the rest of the path
bool dos_assign(const char *name, const Place *place);

// files.c and locks.c. These give what the library's call does, and set IoErr.
Bptr place_open(const Place *place, int32_t mode);
Bptr place_lock(const Place *place, int32_t access);
int32_t place_describe(const Place *place, FileInfoBlock *info);
int32_t place_next(const Place *folder, FileInfoBlock *info);
int32_t place_info(const Place *place, InfoData *info);
bool place_is_writable(const Place *place);
Bptr place_create_folder(const Place *place);
int32_t place_delete(const Place *place);
int32_t place_rename(const Place *from, const Place *to);
int32_t place_set_protection(const Place *place, uint32_t bits);
int32_t place_set_comment(const Place *place, const char *comment);

void dos_answer_packets(void); // the code of the handlers' ports

// ---- Processes

typedef struct {
    uint32_t result2;
    Bptr set_name, command_dir;
    int32_t return_code;
    Bptr command_name;
    int32_t fail_level;
    Bptr prompt, standard_input, current_input, command_file;
    uint32_t interactive, background;
    Bptr current_output;
    uint32_t default_stack; // in longs
    Bptr standard_output, module;
    uint8_t empty_string[4], name[40];
} Cli;
ASSERT_OFFSET(Cli, module, 60);

typedef struct {
    Task task;
    MsgPort port;
    uint16_t pad;
    Bptr segment_array;
    uint32_t stack_size;
    void *global_vector;
    uint32_t number;
    Bptr stack_base;
    int32_t error;
    Bptr current_dir, input, output;
    MsgPort *console, *file_system;
    Bptr cli;
    void *return_address, *packet_wait;
    int32_t window; // -1 forbids requesters
    uint32_t later_fields[10];
    uint32_t segments[4]; // what segment_array points to: a count, and the code in the last
    char *command_line;   // of a process that `run` has made
} Process;
ASSERT_OFFSET(Process, cli, 172);

typedef struct DosBase {
    Library library;
    void *root;
    uint16_t private_fields[17];
    uint32_t root_node[9], info_node[6]; // aligned to longs; the device list is empty
    MsgPort handlers[VOLUME_COUNT];
    int32_t task_error; // IoErr outside a process
    uint32_t last_ram_key;
    List assigns, ram_files;
    List cache; // of floppy blocks, the last used first
    Semaphore cache_lock;
    Volume boot_volume;
    Bptr console;
    uint16_t processes; // besides the first
    Task *first_process;
} DosBase;

extern const Module dos_module;
extern const Resident dos_resident;

static inline DosBase *dos(void)
{
    return system()->dos;
}

Process *this_process(void);   // NULL in a plain task
uint32_t dos_fail(int error);  // sets IoErr, and gives 0
int32_t dos_result(int error); // the same, but DOS_TRUE for no error
int32_t IoErr(void);
Process *process_create(const char *name, int priority, uint32_t stack_size);
void process_start(Process *process, const void *code);
bool process_give_cli(Process *process);
NORETURN void dos_boot_executable(const char *name);
NORETURN void dos_finish(int32_t return_code);
void Delay(int32_t ticks);
uint32_t *DateStamp(uint32_t *stamp);

// ---- Files

Bptr Open(const char *name, int32_t mode);
int32_t Close(Bptr handle);
int32_t Read(Bptr handle, void *buffer, int32_t count);
int32_t Write(Bptr handle, const void *buffer, int32_t count);
int32_t Seek(Bptr handle, int32_t offset, int32_t origin);
int32_t WaitForChar(Bptr handle, int32_t microseconds);
Bptr Output(void);
Bptr Lock(const char *name, int32_t access);
Bptr ParentDir(Bptr lock);
Bptr DupLock(Bptr lock);
void UnLock(Bptr lock);
Bptr CurrentDir(Bptr lock);
Bptr CreateDir(const char *name);
int32_t DeleteFile(const char *name);
const Place *lock_place(Bptr lock); // NULL for no lock
bool dos_exists(const char *name, Entry *entry);

Bptr LoadSeg(const char *name, Bptr table, Bptr file);
int32_t UnLoadSeg(Bptr segment);
void *dos_load_resident(const char *folder, const char *name);

// ---- The shell. These give the return code.

int32_t shell_run_executable(const char *name); // the host's
int32_t shell_run_script(const char *name, bool is_startup);
int32_t shell_run_line(char *line);

#endif
