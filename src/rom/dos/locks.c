// Locks, and the calls that look at or change what is in a folder. Each works on a place, which the
// library finds from a name, and a packet from a lock and a name.
#include "rom/dos/dos.h"

enum { ID_WRITE_PROTECTED = 80, ID_VALIDATED = 82 };

typedef struct {
    Bptr link;
    uint32_t key;
    int32_t access;
    MsgPort *handler;
    Bptr volume;
    Place place;
} FileLock;

struct InfoData {
    int32_t errors, unit, state, blocks, blocks_used, block_size, disk_type;
    Bptr volume;
    int32_t in_use;
};

// ---- Locks

const Place *lock_place(Bptr lock)
{
    return lock ? &((FileLock *)FROM_BPTR(lock))->place : NULL;
}

static Place place_or_boot_root(Bptr lock)
{
    return lock ? *lock_place(lock) : (Place){.volume = dos()->boot_volume};
}

static Bptr make_lock(const Place *place, int32_t access)
{
    if (!dos_result(ram_hold(place, access == EXCLUSIVE_LOCK)))
        return 0;
    FileLock *lock = AllocMem(sizeof *lock, MEMF_CLEAR);
    if (!lock) {
        ram_release(place);
        return dos_fail(ERROR_NO_FREE_STORE);
    }
    lock->access = access == EXCLUSIVE_LOCK ? EXCLUSIVE_LOCK : SHARED_LOCK;
    lock->handler = &dos()->handlers[place->volume];
    lock->place = *place;
    return TO_BPTR(lock);
}

Bptr place_lock(const Place *place, int32_t access)
{
    Entry entry;
    return place_examine(place, &entry) ? make_lock(place, access) : 0;
}

bool dos_exists(const char *name, Entry *entry)
{
    Place place;
    return place_find(name, &place) && place_examine(&place, entry);
}

Bptr Lock(const char *name, int32_t access)
{
    Place place;
    return place_find(name, &place) ? place_lock(&place, access) : 0;
}

Bptr DupLock(Bptr lock)
{
    return lock ? make_lock(lock_place(lock), SHARED_LOCK) : 0;
}

void UnLock(Bptr lock)
{
    if (!lock)
        return;
    ram_release(lock_place(lock));
    FreeMem(FROM_BPTR(lock), sizeof(FileLock));
}

Bptr ParentDir(Bptr lock)
{
    Place place = place_or_boot_root(lock);
    if (!*place.path)
        return dos_fail(0);
    path_remove_last_name(place.path);
    return make_lock(&place, SHARED_LOCK);
}

Bptr CurrentDir(Bptr lock)
{
    Bptr old = this_process()->current_dir;
    this_process()->current_dir = lock;
    return old;
}

// IoErr gives the lock that the rest of the name is relative to, which a packet needs.
MsgPort *DeviceProc(const char *name)
{
    char device[FS_NAME_LIMIT + 2] = "";
    size_t length = 0;
    while (name[length] && name[length] != ':')
        length++;
    if (name[length])
        append_text(device, MIN(length + 2, sizeof device), name);
    Place place;
    if (!place_find(same_text(name, "*") ? name : device, &place))
        return NULL;
    dos_fail(*place.path ? make_lock(&place, SHARED_LOCK) : 0);
    return &dos()->handlers[place.volume];
}

// ---- Looking

static int32_t describe(const Place *place, const Entry *entry, FileInfoBlock *info, bool listing)
{
    memset(info, 0, sizeof *info);
    info->key = entry->key;
    info->type = info->entry_type = entry->is_folder ? FS_ST_FOLDER : FS_ST_FILE;
    info->size = entry->size;
    info->blocks = (entry->size + FS_OFS_DATA_BYTES - 1) / FS_OFS_DATA_BYTES;
    info->listing = listing;
    append_text(info->name, sizeof info->name, entry->name);
    if (place_file_system(place)->annotate)
        place_file_system(place)->annotate(place->volume, info);
    return DOS_TRUE;
}

int32_t place_describe(const Place *place, FileInfoBlock *info)
{
    Entry entry;
    return place_examine(place, &entry) ? describe(place, &entry, info, false) : DOS_FALSE;
}

int32_t place_next(const Place *folder, FileInfoBlock *info)
{
    if (!info->listing && info->type < 0)
        return dos_fail(ERROR_OBJECT_WRONG_TYPE);
    Entry entry = {.key = info->key};
    if (info->listing)
        append_text(entry.name, sizeof entry.name, info->name);
    if (!place_file_system(folder)->next(folder, &entry))
        return dos_fail(ERROR_NO_MORE_ENTRIES);
    return describe(folder, &entry, info, true);
}

// A volume that cannot be written has no blocks to spare.
int32_t place_info(const Place *place, InfoData *info)
{
    bool writable = place->volume == VOLUME_RAM;
    *info = (InfoData){.unit = place->volume <= VOLUME_DF1 ? place->volume : -1,
                       .state = writable ? ID_VALIDATED : ID_WRITE_PROTECTED,
                       .blocks = FS_BLOCKS - FS_BOOT_BLOCKS,
                       .blocks_used = writable ? 0 : FS_BLOCKS - FS_BOOT_BLOCKS,
                       .block_size = FS_OFS_DATA_BYTES,
                       .disk_type = FS_DOS_ID,
                       .in_use = DOS_TRUE};
    return DOS_TRUE;
}

int32_t Examine(Bptr lock, FileInfoBlock *info)
{
    Place place = place_or_boot_root(lock);
    return place_describe(&place, info);
}

int32_t ExNext(Bptr lock, FileInfoBlock *info)
{
    Place place = place_or_boot_root(lock);
    return place_next(&place, info);
}

int32_t Info(Bptr lock, InfoData *info)
{
    Place place = place_or_boot_root(lock);
    return place_info(&place, info);
}

// ---- Changing

bool place_is_writable(const Place *place)
{
    return place->volume == VOLUME_RAM || dos_fail(ERROR_DISK_WRITE_PROTECTED);
}

Bptr place_create_folder(const Place *place)
{
    bool made = place_is_writable(place) && dos_result(ram_create(place, true));
    return made ? make_lock(place, SHARED_LOCK) : 0;
}

int32_t place_delete(const Place *place)
{
    return place_is_writable(place) ? dos_result(ram_delete(place)) : DOS_FALSE;
}

int32_t place_rename(const Place *from, const Place *to)
{
    if (from->volume != to->volume)
        return dos_fail(ERROR_RENAME_ACROSS_DEVICES);
    return place_is_writable(from) ? dos_result(ram_rename(from, to)) : DOS_FALSE;
}

int32_t place_set_protection(const Place *place, uint32_t bits)
{
    return place_is_writable(place) ? dos_result(ram_set_protection(place, bits)) : DOS_FALSE;
}

int32_t place_set_comment(const Place *place, const char *comment)
{
    return place_is_writable(place) ? dos_result(ram_set_comment(place, comment)) : DOS_FALSE;
}

Bptr CreateDir(const char *name)
{
    Place place;
    return place_find(name, &place) ? place_create_folder(&place) : 0;
}

int32_t DeleteFile(const char *name)
{
    Place place;
    return place_find(name, &place) ? place_delete(&place) : DOS_FALSE;
}

int32_t Rename(const char *old_name, const char *new_name)
{
    Place from, to;
    return place_find(old_name, &from) && place_find(new_name, &to) ? place_rename(&from, &to) : 0;
}

int32_t SetProtection(const char *name, uint32_t bits)
{
    Place place;
    return place_find(name, &place) ? place_set_protection(&place, bits) : DOS_FALSE;
}

int32_t SetComment(const char *name, const char *comment)
{
    Place place;
    return place_find(name, &place) ? place_set_comment(&place, comment) : DOS_FALSE;
}
