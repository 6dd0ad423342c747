// LoadSeg. A segment is its size, a BCPL pointer to the next segment, and a hunk; the list is a
// BCPL pointer to the first of those pointers.
#include "core/base/hunk_ids.h"
#include "rom/dos/dos.h"

enum { RELOCATION_BATCH = 32, SYMBOL_BATCH = 128, OVERLAY_MAGIC = 0xABCD, MAX_HUNKS = 0x10000 };

typedef struct {
    Bptr file;
    Bptr *table; // by hunk number
    uint32_t table_size, first, last;
    uint32_t begun; // the number of the hunk after the one being read
    int error;
    bool overlaid;
} Loader;

// The start of an overlaid program's first hunk, which the loader fills in for its manager.
typedef struct {
    uint32_t branch, magic;
    Bptr file;
    uint32_t *overlay_table;
    Bptr hunk_table;
    void *global_vector;
} OverlayHeader;

static Bptr *link_of(Bptr segment)
{
    return FROM_BPTR(segment);
}

static uint8_t *hunk_start(Bptr segment)
{
    return (uint8_t *)(link_of(segment) + 1);
}

static uint32_t hunk_size(Bptr segment)
{
    return link_of(segment)[-1] - 2 * sizeof(Bptr);
}

static bool refuse(Loader *loader, int error)
{
    if (!loader->error)
        loader->error = error;
    return false;
}

static bool read_bytes(Loader *loader, void *to, int32_t count)
{
    return !loader->error &&
           (Read(loader->file, to, count) == count || refuse(loader, ERROR_FILE_NOT_OBJECT));
}

// Gives 0 after an error.
static uint32_t read_number(Loader *loader, unsigned size)
{
    uint32_t value = 0;
    return read_bytes(loader, (uint8_t *)(&value + 1) - size, size) ? value : 0;
}

static uint32_t read_long(Loader *loader)
{
    return read_number(loader, 4);
}

static void skip_bytes(Loader *loader, uint32_t count)
{
    File *file = FROM_BPTR(loader->file);
    if (count > file->size - file->position)
        refuse(loader, ERROR_FILE_NOT_OBJECT);
    else
        file->position += count;
}

// ---- The header

static Bptr allocate_hunk(Loader *loader)
{
    uint32_t entry = read_long(loader), kind = entry >> HUNK_MEMORY_SHIFT;
    uint32_t requirements = kind == HUNK_HAS_FLAGS ? read_long(loader) & 0xFFFF : kind * MEMF_CHIP;
    uint32_t size = 4 * (entry & HUNK_VALUE_MASK);
    Bptr *link = loader->error ? NULL : AllocVec(sizeof *link + size, requirements | MEMF_PUBLIC);
    if (!link)
        return refuse(loader, ERROR_NO_FREE_STORE);
    *link = 0;
    return TO_BPTR(link);
}

// The hunks of an overlay join the table and the list of those that are already there.
static void read_header(Loader *loader)
{
    uint32_t id = read_long(loader), library_name = read_long(loader);
    if (id != HUNK_HEADER || library_name)
        refuse(loader, ERROR_FILE_NOT_OBJECT);
    uint32_t table_size = read_long(loader);
    loader->begun = loader->first = read_long(loader);
    loader->last = read_long(loader);
    if (loader->last < loader->first || loader->last >= MAX_HUNKS)
        refuse(loader, ERROR_FILE_NOT_OBJECT);
    loader->table_size = MAX(MIN(table_size, MAX_HUNKS), loader->last + 1);
    if (!loader->error && !loader->table &&
        !(loader->table = AllocVec(4 * loader->table_size, MEMF_CLEAR | MEMF_REVERSE)))
        refuse(loader, ERROR_NO_FREE_STORE);
    for (uint32_t i = loader->first; i <= loader->last && !loader->error; i++) {
        loader->table[i] = allocate_hunk(loader);
        if (i > 0 && loader->table[i - 1])
            *link_of(loader->table[i - 1]) = loader->table[i];
    }
}

// ---- Blocks

static void read_contents(Loader *loader, bool is_bss)
{
    uint32_t length = 4 * (read_long(loader) & HUNK_VALUE_MASK);
    if (is_bss)
        length = 0;
    if (loader->begun > loader->last || length > hunk_size(loader->table[loader->begun])) {
        refuse(loader, ERROR_FILE_NOT_OBJECT);
        return;
    }
    Bptr segment = loader->table[loader->begun++];
    read_bytes(loader, hunk_start(segment), length);
    memset(hunk_start(segment) + length, 0, hunk_size(segment) - length);
}

static void relocate(Loader *loader, uint32_t target, uint32_t offset, bool relative)
{
    Bptr segment = loader->table[loader->begun - 1];
    if (offset > hunk_size(segment) || hunk_size(segment) - offset < 4) {
        refuse(loader, ERROR_FILE_NOT_OBJECT);
        return;
    }
    uint8_t *field = hunk_start(segment) + offset;
    uint32_t amount =
        (uint32_t)hunk_start(loader->table[target]) - (relative ? (uint32_t)field : 0);
    if (offset & 1)
        store_be32(field, load_be32(field) + amount);
    else
        *(uint32_t *)field += amount;
}

static void read_relocations(Loader *loader, unsigned size, bool relative)
{
    for (uint32_t count; (count = read_number(loader, size));) {
        uint32_t target = read_number(loader, size);
        if (loader->begun == loader->first || target > loader->last || !loader->table[target])
            refuse(loader, ERROR_FILE_NOT_OBJECT);
        union {
            uint32_t longs[RELOCATION_BATCH];
            uint16_t words[RELOCATION_BATCH];
        } batch;
        for (uint32_t part; (part = MIN(count, RELOCATION_BATCH)); count -= part) {
            if (!read_bytes(loader, &batch, part * size))
                return;
            for (uint32_t i = 0; i < part; i++)
                relocate(loader, target, size == 2 ? batch.words[i] : batch.longs[i], relative);
        }
    }
    skip_bytes(loader, ((File *)FROM_BPTR(loader->file))->position & 2);
}

// A debug build has many thousands, so the host's files are read well ahead. A floppy's head would
// have to go back for what was read too far.
static void skip_symbols(Loader *loader)
{
    File *file = FROM_BPTR(loader->file);
    uint32_t longs[SYMBOL_BATCH], most = file->place.volume == VOLUME_HOST ? SYMBOL_BATCH : 1;
    for (;;) {
        uint32_t count = MAX(MIN(most, (file->size - file->position) / 4), 1), at = 0;
        if (!read_bytes(loader, longs, 4 * count))
            return;
        while (at < count && longs[at])
            at += (longs[at] & 0xFFFFFF) + 2;
        if (at < count) {
            file->position -= 4 * (count - at - 1);
            return;
        }
        skip_bytes(loader, 4 * (at - count));
    }
}

static void read_overlay_table(Loader *loader)
{
    uint32_t size = 4 * ((read_long(loader) & HUNK_VALUE_MASK) + 1);
    Bptr root = loader->table[loader->first];
    OverlayHeader *header = (OverlayHeader *)hunk_start(root);
    if (hunk_size(root) < sizeof *header || header->magic != OVERLAY_MAGIC)
        return;
    uint32_t *table = AllocVec(size, MEMF_ANY);
    if (!table)
        refuse(loader, ERROR_NO_FREE_STORE);
    if (!read_bytes(loader, table, size))
        return;
    *header = (OverlayHeader){header->branch, OVERLAY_MAGIC,          loader->file,
                              table,          TO_BPTR(loader->table), NULL};
    loader->overlaid = true;
}

static void read_block(Loader *loader, uint32_t tagged_id)
{
    uint32_t id = tagged_id & HUNK_VALUE_MASK;
    switch (id) {
    case HUNK_CODE:
    case HUNK_DATA:
    case HUNK_BSS: read_contents(loader, id == HUNK_BSS); break;
    case HUNK_RELOC32: read_relocations(loader, 4, false); break;
    case HUNK_DREL32:
    case HUNK_RELOC32SHORT:
    case HUNK_RELRELOC32:
        host_call(HOST_LENIENCY, LATER_HUNK_BLOCK, id);
        read_relocations(loader, 2, id == HUNK_RELRELOC32);
        break;
    case HUNK_SYMBOL: skip_symbols(loader); break;
    case HUNK_END: break;
    default:
        if (id != HUNK_NAME && id != HUNK_DEBUG && !(tagged_id & HUNKF_ADVISORY))
            refuse(loader, ERROR_FILE_NOT_OBJECT);
        skip_bytes(loader, 4 * (read_long(loader) & HUNK_VALUE_MASK));
    }
}

static void read_break(Loader *loader)
{
    uint32_t id;
    if (Read(loader->file, &id, sizeof id) == sizeof id && id != HUNK_BREAK)
        ((File *)FROM_BPTR(loader->file))->position -= sizeof id;
}

// Crunchers leave out HUNK_END, and anything may follow the last one. Some also announce hunks that
// only their own overlay manager will fill.
static void read_blocks(Loader *loader)
{
    bool ended = false;
    for (uint32_t id; !loader->error && Read(loader->file, &id, sizeof id) == sizeof id;) {
        if (id == HUNK_OVERLAY && loader->begun > loader->first) {
            read_overlay_table(loader);
            read_break(loader);
            return;
        }
        if (loader->begun > loader->last && (ended || id == HUNK_BREAK))
            return;
        read_block(loader, id);
        ended = (id & HUNK_VALUE_MASK) == HUNK_END;
    }
    if (loader->begun <= loader->last)
        refuse(loader, ERROR_FILE_NOT_OBJECT);
}

int32_t UnLoadSeg(Bptr segment)
{
    while (segment) {
        Bptr *link = link_of(segment);
        segment = *link;
        FreeVec(link);
    }
    return DOS_TRUE;
}

static Bptr load(Loader *loader)
{
    read_header(loader);
    bool has_hunks = !loader->error || (loader->table && loader->error == ERROR_NO_FREE_STORE);
    Bptr segments = has_hunks ? loader->table[loader->first] : 0;
    read_blocks(loader);
    if (!loader->error)
        return segments;
    UnLoadSeg(segments);
    return dos_fail(loader->error);
}

// An overlay manager gives no name, but its hunk table and its open file.
Bptr LoadSeg(const char *name, Bptr table, Bptr file)
{
    if (!name)
        return load(&(Loader){.file = file, .table = FROM_BPTR(table)});
    Loader loader = {.file = Open(name, MODE_OLDFILE)};
    Bptr segments = loader.file ? load(&loader) : 0;
    if (!loader.overlaid) {
        FreeVec(loader.table);
        Close(loader.file);
    }
    return segments;
}

// ---- Libraries and devices on disk

static const Resident *find_resident(Bptr segment)
{
    const uint8_t *start = hunk_start(segment);
    for (uint32_t offset = 0; offset + sizeof(Resident) <= hunk_size(segment); offset += 2) {
        const Resident *resident = (const Resident *)(start + offset);
        if (resident->match_word == RESIDENT_MATCH_WORD && resident->match_tag == resident)
            return resident;
    }
    return NULL;
}

void *dos_load_resident(const char *folder, const char *name)
{
    char path[HOST_NAME_SIZE] = "";
    append_text(path, sizeof path, folder);
    append_text(path, sizeof path, name);
    Bptr segments = LoadSeg(path, 0, 0);
    if (!segments)
        segments = LoadSeg(name, 0, 0);
    const Resident *resident = segments ? find_resident(segments) : NULL;
    if (resident && InitResident(resident, segments))
        return look_up(resident->type == NT_DEVICE ? &SysBase->devices : &SysBase->libraries,
                       resident->name);
    UnLoadSeg(segments);
    return NULL;
}
