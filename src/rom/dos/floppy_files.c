// Reading OFS and FFS floppies. Keys are block numbers.
#include "rom/devices/devices.h"
#include "rom/dos/dos.h"

static bool read_block(unsigned drive, uint32_t block, uint32_t offset, void *to, uint32_t count)
{
    return block >= FS_BOOT_BLOCKS && block < 2 * FS_BLOCKS &&
           trackdisk_read(drive, block * FS_BLOCK_BYTES + offset, to, count) == 0;
}

// ---- Headers. The last few are kept, or each Open would send the head to the root and back.

typedef struct CachedBlock {
    Node node;
    uint16_t drive;
    uint32_t changes, number;
    uint32_t longs[FS_BLOCK_LONGS];
} CachedBlock;

enum { CACHED_BLOCKS = 8 };

// All at once and before any program is loaded, so that it lies low, where programs that use fixed
// addresses expect the system to be.
static void allocate_cache(List *cache)
{
    CachedBlock *blocks = AllocMem(CACHED_BLOCKS * sizeof *blocks, MEMF_CLEAR);
    for (unsigned i = 0; blocks && i < CACHED_BLOCKS; i++)
        AddTail(cache, &blocks[i].node);
}

static CachedBlock *take_block(List *cache, unsigned drive, uint32_t number)
{
    uint32_t changes = trackdisk_changes(drive);
    FOR_EACH (CachedBlock, block, cache) {
        if (block->number == number && block->drive == drive && block->changes == changes) {
            Remove(&block->node);
            return block;
        }
    }
    if (list_is_empty(cache))
        allocate_cache(cache);
    CachedBlock *block = (CachedBlock *)RemTail(cache);
    if (block) {
        block->drive = drive;
        block->changes = changes;
        block->number = read_block(drive, number, 0, block->longs, FS_BLOCK_BYTES) ? number : 0;
    }
    return block;
}

static bool read_fields(unsigned drive, uint32_t number, unsigned field, void *to, uint32_t size)
{
    if (number == 0)
        return false;
    ObtainSemaphore(&dos()->cache_lock);
    CachedBlock *block = take_block(&dos()->cache, drive, number);
    bool found = block && block->number == number;
    if (found)
        memcpy(to, &block->longs[field], size);
    if (block)
        AddHead(&dos()->cache, &block->node);
    ReleaseSemaphore(&dos()->cache_lock);
    return block ? found : read_block(drive, number, 4 * field, to, size);
}

// Gives 0 where it cannot be read.
static uint32_t read_field(unsigned drive, uint32_t block, unsigned field)
{
    uint32_t value;
    return read_fields(drive, block, field, &value, sizeof value) ? value : 0;
}

static bool read_entry(unsigned drive, uint32_t block, Entry *entry)
{
    uint8_t name[FS_NAME_LIMIT + 2];
    if (read_field(drive, block, FS_TYPE) != FS_T_HEADER ||
        !read_fields(drive, block, FS_NAME, name, sizeof name))
        return false;
    size_t length = MIN(name[0], FS_NAME_LIMIT);
    memcpy(entry->name, name + 1, length);
    entry->name[length] = 0;
    entry->key = block;
    entry->is_folder = (int32_t)read_field(drive, block, FS_SUBTYPE) > 0;
    entry->size = entry->is_folder ? 0 : read_field(drive, block, FS_FILE_SIZE);
    return true;
}

static unsigned hash_slot(const char *name, bool international)
{
    unsigned hash = strlen(name);
    for (; *name; name++)
        hash = fs_hash_step(hash, international || *name > 0 ? to_upper(*name) : *name);
    return hash % FS_TABLE_SIZE;
}

// The count keeps a chain that loops from hanging the machine.
static bool find_in_chain(unsigned drive, uint32_t block, const char *name, Entry *entry)
{
    for (int count = 0; count < FS_BLOCKS && read_entry(drive, block, entry); count++) {
        if (same_name(entry->name, name))
            return true;
        block = read_field(drive, block, FS_HASH_CHAIN);
    }
    return false;
}

// Trying both hashes of an accented name spares a trip to the boot block, which says which is used.
static bool find_in_folder(unsigned drive, uint32_t folder, const char *name, Entry *entry)
{
    unsigned plain = hash_slot(name, false), other = hash_slot(name, true);
    return find_in_chain(drive, read_field(drive, folder, FS_TABLE + plain), name, entry) ||
           (other != plain &&
            find_in_chain(drive, read_field(drive, folder, FS_TABLE + other), name, entry));
}

static bool examine(const Place *place, Entry *entry)
{
    if (!read_entry(place->volume, FS_ROOT_BLOCK, entry))
        return false;
    for (const char *path = place->path; *path;) {
        char name[HOST_NAME_SIZE];
        path = path_take_name(path, name);
        name[FS_NAME_LIMIT] = 0;
        if (!entry->is_folder || !find_in_folder(place->volume, entry->key, name, entry))
            return false;
    }
    return true;
}

// Gives the slot of the folder's table whose chain ends with this block.
static unsigned slot_of_last(unsigned drive, uint32_t folder, const Entry *last)
{
    Entry scratch;
    unsigned plain = hash_slot(last->name, false);
    bool there =
        find_in_chain(drive, read_field(drive, folder, FS_TABLE + plain), last->name, &scratch);
    return there ? plain : hash_slot(last->name, true);
}

static bool next(const Place *folder, Entry *entry)
{
    unsigned drive = folder->volume, slot = 0;
    if (*entry->name && read_entry(drive, read_field(drive, entry->key, FS_HASH_CHAIN), entry))
        return true;
    Entry parent;
    if (!examine(folder, &parent))
        return false;
    if (*entry->name)
        slot = slot_of_last(drive, parent.key, entry) + 1;
    for (; slot < FS_TABLE_SIZE; slot++)
        if (read_entry(drive, read_field(drive, parent.key, FS_TABLE + slot), entry))
            return true;
    return false;
}

// The root has its bitmap where the others have their protection and comment.
static void annotate(Volume drive, FileInfoBlock *info)
{
    enum { PROTECTION = FS_BLOCK_LONGS - 48, COMMENT = FS_BLOCK_LONGS - 46 };
    enum { DATE = FS_BLOCK_LONGS - 23 };
    uint8_t comment[COMMENT_SIZE];
    read_fields(drive, info->key, DATE, info->date, sizeof info->date);
    if (info->key == FS_ROOT_BLOCK ||
        !read_fields(drive, info->key, COMMENT, comment, sizeof comment))
        return;
    info->protection = read_field(drive, info->key, PROTECTION);
    memcpy(info->comment, comment + 1, MIN(comment[0], COMMENT_SIZE - 1));
}

// ---- Contents

static bool load_list(File *file, uint32_t block, uint32_t first_listed)
{
    unsigned drive = file->place.volume;
    file->has_list = read_fields(drive, block, FS_TABLE, file->blocks, sizeof file->blocks);
    file->next_list = read_field(drive, block, FS_EXTENSION);
    file->first_listed = first_listed;
    return file->has_list;
}

static uint32_t find_data_block(File *file, uint32_t index)
{
    if ((!file->has_list || index < file->first_listed) && !load_list(file, file->key, 0))
        return 0;
    while (index >= file->first_listed + FS_TABLE_SIZE)
        if (!load_list(file, file->next_list, file->first_listed + FS_TABLE_SIZE))
            return 0;
    return file->blocks[FS_TABLE_SIZE - 1 - (index - file->first_listed)];
}

// Asking the data block spares a trip to the boot block, whose id is not always true either.
static bool has_ofs_blocks(File *file)
{
    uint32_t head[FS_TABLE];
    return read_block(file->place.volume, find_data_block(file, 0), 0, head, sizeof head) &&
           head[FS_TYPE] == FS_T_DATA && head[FS_COUNT] == 1 &&
           head[FS_SIZE] == MIN(file->size, FS_OFS_DATA_BYTES);
}

static bool read(File *file, uint8_t *to, uint32_t count)
{
    if (!file->has_list)
        file->is_ofs = has_ofs_blocks(file);
    uint32_t capacity = file->is_ofs ? FS_OFS_DATA_BYTES : FS_BLOCK_BYTES;
    uint32_t index = file->position / capacity, start = file->position % capacity;
    for (; count; index++, start = 0) {
        uint32_t part = MIN(count, capacity - start);
        if (!read_block(file->place.volume, find_data_block(file, index),
                        FS_BLOCK_BYTES - capacity + start, to, part))
            return false;
        to += part, count -= part;
    }
    return true;
}

const FileSystem floppy_file_system = {examine, next, read, annotate};
