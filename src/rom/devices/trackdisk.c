// trackdisk.device. All drives share one track buffer. DoIO does the work in the caller's task;
// SendIO gives it to a task that is made for the first such request. Writes go straight to the
// disk.
#include "rom/devices/devices.h"

extern const void *const trackdisk_functions[];

enum { DRIVE_3_5 = 1, READ_TRIES = 3 };
enum { REST_TICKS = 100, WORKER_PRIORITY = 5, WORKER_STACK = 768, MAX_RAW_BYTES = 0x7FFE };

typedef struct {
    MsgPort port;
    uint8_t public_fields[30]; // step times and the like, which programs may set
    Drive drive;
} Unit;

typedef struct Trackdisk {
    Library library;
    Unit *units[DRIVE_COUNT];
    Semaphore busy;
    uint16_t *raw;
    const Drive *buffered_drive; // NULL when the buffer holds nothing
    uint32_t buffered_changes;
    uint16_t buffered_track;
    SectorMap sectors;
    uint16_t ticks_to_rest;
    Task *worker;
    List queue;
    bool stopped; // by CMD_STOP
} Trackdisk;

static void init(void *base)
{
    Trackdisk *device = base;
    InitSemaphore(&device->busy);
    NewList(&device->queue);
    system()->trackdisk = device;
}

const Module trackdisk_module = {"trackdisk.device", NT_DEVICE, trackdisk_functions,
                                 sizeof(Trackdisk), init};

static Unit *find_unit(Trackdisk *device, uint32_t number)
{
    if (number >= DRIVE_COUNT)
        return NULL;
    Unit **unit = &device->units[number];
    if (!*unit && floppy_is_fitted(number) && (*unit = AllocMem(sizeof **unit, MEMF_CLEAR)))
        (*unit)->drive = (Drive){.number = number, .cylinder = -1};
    return *unit;
}

// ---- Tracks

static int claim_buffer(Trackdisk *device, Drive *drive)
{
    if (!floppy_has_disk(drive))
        return TDERR_DISK_CHANGED;
    if (!device->raw)
        device->raw = AllocMem(2 * RAW_TRACK_WORDS, MEMF_CHIP);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a unit always has its drive
    if (device->buffered_drive != drive || device->buffered_changes != drive->changes)
        device->buffered_drive = NULL;
    return device->raw ? 0 : TDERR_NO_MEMORY;
}

// A failure may mean that a program's own loader has moved the head, so it is found again.
static const uint8_t *find_sector(Trackdisk *device, Drive *drive, uint16_t track, uint16_t sector)
{
    for (int tries = 0;; tries++) {
        if (device->buffered_drive && device->buffered_track == track && device->sectors[sector])
            return device->sectors[sector];
        if (tries == READ_TRIES)
            return NULL;
        if (tries > 0)
            drive->cylinder = -1;
        bool read = floppy_transfer(drive, track, RAW_FROM_SYNC, device->raw, RAW_TRACK_WORDS);
        device->buffered_drive = read ? drive : NULL;
        device->buffered_changes = drive->changes;
        device->buffered_track = track;
        if (read)
            sectors_decode(device->raw, track, device->sectors);
    }
}

// Where the beam is when a boot block's read returns shows in goldens, so keep this loop's pace.
static int read_bytes(Trackdisk *device, Drive *drive, uint32_t offset, uint8_t *to, uint32_t count)
{
    int error = claim_buffer(device, drive);
    while (count && !error) {
        uint16_t block = offset / SECTOR_BYTES, start = offset % SECTOR_BYTES;
        const uint8_t *sector =
            find_sector(device, drive, block / TRACK_SECTORS, block % TRACK_SECTORS);
        if (!sector)
            return TDERR_NO_SECTOR_HEADER;
        uint32_t part = MIN(count, (uint32_t)SECTOR_BYTES - start);
        memcpy(to, sector + start, part);
        to += part, offset += part, count -= part;
    }
    return error;
}

// Bytes of the disk, and the labels of the sectors that they begin, unless that is NULL.
typedef struct {
    uint32_t offset, count;
    uint8_t *bytes, *labels;
} Span;

static void pass_bytes(Span *span, uint32_t count)
{
    span->bytes += count, span->offset += count, span->count -= count;
}

static int read_span(Trackdisk *device, Drive *drive, Span *span)
{
    if (!span->labels)
        return read_bytes(device, drive, span->offset, span->bytes, span->count);
    for (; span->count; span->labels += LABEL_BYTES) {
        uint32_t part = MIN(span->count, SECTOR_BYTES - span->offset % SECTOR_BYTES);
        int error = read_bytes(device, drive, span->offset, span->bytes, part);
        if (error)
            return error;
        sectors_take_label(device->sectors[span->offset / SECTOR_BYTES % TRACK_SECTORS],
                           span->labels);
        pass_bytes(span, part);
    }
    return 0;
}

// Writes what lies on the span's first track. The rest of that track stays as it is.
static int write_track(Trackdisk *device, Drive *drive, Span *span, Track *track)
{
    uint32_t number = span->offset / TRACK_BYTES, start = span->offset % TRACK_BYTES;
    uint32_t part = MIN(span->count, TRACK_BYTES - start);
    Span old = {number * TRACK_BYTES, TRACK_BYTES, track->bytes, track->labels[0]};
    memset(track->labels, 0, sizeof track->labels);
    int error = part < TRACK_BYTES ? read_span(device, drive, &old) : 0;
    if (error)
        return error;
    memcpy(track->bytes + start, span->bytes, part);
    pass_bytes(span, part);
    if (span->labels) {
        uint32_t size = part / SECTOR_BYTES * LABEL_BYTES;
        memcpy(track->labels[start / SECTOR_BYTES], span->labels, size);
        span->labels += size;
    }
    device->buffered_drive = NULL;
    uint16_t words = sectors_encode(device->raw, number, track);
    return floppy_transfer(drive, number, RAW_WRITE, device->raw, words) ? 0 : TDERR_DISK_CHANGED;
}

static int write_span(Trackdisk *device, Drive *drive, Span *span)
{
    int error = claim_buffer(device, drive);
    if (error || floppy_is_protected(drive))
        return error ? error : TDERR_WRITE_PROTECTED;
    Track *track = AllocMem(sizeof *track, MEMF_ANY);
    if (!track)
        return TDERR_NO_MEMORY;
    while (span->count && !error)
        error = write_track(device, drive, span, track);
    FreeMem(track, sizeof *track);
    return error;
}

// ---- Requests

// Disks may have a few more cylinders than the 80 that are promised.
static bool is_on_disk(uint32_t offset, uint32_t count)
{
    const uint32_t end = (DISK_TRACKS + 8) * TRACK_BYTES;
    return offset <= end && count <= end - offset;
}

static int move_sectors(Trackdisk *device, Drive *drive, IOStdReq *request, bool write)
{
    if (!is_on_disk(request->offset, request->length))
        return IOERR_BADLENGTH;
    Span span = {request->offset, request->length, request->data,
                 request->io.command & ETD_FLAG ? ((IOExtTD *)request)->labels : NULL};
    int error = (write ? write_span : read_span)(device, drive, &span);
    request->actual = error ? 0 : request->length;
    return error;
}

static int move_raw(Drive *drive, IOStdReq *request, unsigned way)
{
    if (request->length > MAX_RAW_BYTES || request->offset >= DISK_TRACKS + 8)
        return IOERR_BADLENGTH;
    if (!floppy_has_disk(drive))
        return TDERR_DISK_CHANGED;
    if (way & RAW_WRITE && floppy_is_protected(drive))
        return TDERR_WRITE_PROTECTED;
    way |= request->io.flags & (way & RAW_WRITE ? RAW_FROM_INDEX : RAW_FROM_INDEX | RAW_FROM_SYNC);
    if (!floppy_transfer(drive, request->offset, way, request->data, request->length / 2))
        return TDERR_DISK_CHANGED;
    request->actual = request->length;
    return 0;
}

static int seek(Drive *drive, uint32_t offset)
{
    if (!is_on_disk(offset, 1))
        return TDERR_SEEK;
    floppy_seek(drive, offset / TRACK_BYTES);
    return 0;
}

static uint32_t answer(Drive *drive, unsigned question)
{
    switch (question) {
    case TD_CHANGENUM: floppy_has_disk(drive); return drive->changes;
    case TD_CHANGESTATE: return floppy_has_disk(drive) ? 0 : 0xFF;
    case TD_PROTSTATUS: return floppy_is_protected(drive) ? 0xFF : 0;
    case TD_GETDRIVETYPE: return DRIVE_3_5;
    default: return DISK_TRACKS;
    }
}

static int perform(Trackdisk *device, Drive *drive, IOStdReq *request)
{
    unsigned command = request->io.command & ~ETD_FLAG;
    if (request->io.command & ETD_FLAG &&
        answer(drive, TD_CHANGENUM) > ((IOExtTD *)request)->most_changes)
        return TDERR_DISK_CHANGED;
    if (command == TD_PROTSTATUS && !floppy_has_disk(drive))
        return TDERR_DISK_CHANGED;
    switch (command) {
    case CMD_READ: return move_sectors(device, drive, request, false);
    case CMD_WRITE:
    case TD_FORMAT: return move_sectors(device, drive, request, true);
    case TD_RAWREAD: return move_raw(drive, request, RAW_READ);
    case TD_RAWWRITE: device->buffered_drive = NULL; return move_raw(drive, request, RAW_WRITE);
    case TD_SEEK: return seek(drive, request->offset);
    case TD_MOTOR:
        request->actual = drive->motor_on;
        floppy_set_motor(drive, request->length);
        return 0;
    case CMD_RESET:
    case CMD_CLEAR: device->buffered_drive = NULL; return 0;
    case CMD_UPDATE: return 0; // nothing is ever held back
    case TD_CHANGENUM:
    case TD_CHANGESTATE:
    case TD_PROTSTATUS:
    case TD_GETDRIVETYPE:
    case TD_GETNUMTRACKS: request->actual = answer(drive, command); return 0;
    case TD_REMOVE:
    case TD_ADDCHANGEINT:
    case TD_REMCHANGEINT: io_unsupported(&request->io);
    default: return IOERR_NOCMD;
    }
}

static void take_drives(Trackdisk *device, Drive *drive)
{
    ObtainSemaphore(&device->busy);
    device->ticks_to_rest = 0;
    drive->patient = SysBase->this_task == device->worker;
}

static void serve(Trackdisk *device, IOStdReq *request)
{
    Drive *drive = &((Unit *)request->io.unit)->drive;
    take_drives(device, drive);
    int error = perform(device, drive, request);
    ReleaseSemaphore(&device->busy);
    io_finish(&request->io, error);
}

static void work(void)
{
    Trackdisk *device = system()->trackdisk;
    for (;;) {
        Disable();
        IOStdReq *request = device->stopped ? NULL : (IOStdReq *)RemHead(&device->queue);
        Enable();
        if (request)
            serve(device, request);
        else
            Wait(1 << SIGB_DOS);
    }
}

static bool has_worker(Trackdisk *device)
{
    if (!device->worker) {
        device->worker =
            task_allocate(trackdisk_module.name, WORKER_PRIORITY, sizeof(Task), WORKER_STACK);
        if (device->worker)
            AddTask(device->worker, work, NULL);
    }
    return device->worker;
}

// Kickstart 1.3 decodes with the blitter, a whole sector at a time.
static void note_misuse(const IOStdReq *request)
{
    unsigned command = request->io.command & ~ETD_FLAG;
    bool raw = command == TD_RAWREAD || command == TD_RAWWRITE, format = command == TD_FORMAT;
    if ((!raw && !format && command != CMD_READ && command != CMD_WRITE) || !request->length)
        return;
    uint32_t start = (uint32_t)request->data, offset = request->offset, length = request->length;
    if (start & 1 || start >= SysBase->chip_end || length > SysBase->chip_end - start)
        host_call(HOST_LENIENCY, MISUSE_DISK_BUFFER, start, length);
    if (!raw && (offset | length) % SECTOR_BYTES)
        host_call(HOST_LENIENCY, MISUSE_PART_OF_SECTOR, offset, length);
    else if (format && (offset % TRACK_BYTES || length % TRACK_BYTES))
        host_call(HOST_LENIENCY, MISUSE_PART_OF_TRACK, offset, length);
}

// These act on the queue, which all drives share, and do not wait in it.
static void command_queue(Trackdisk *device, IORequest *io)
{
    Disable();
    FOR_EACH (IORequest, queued, &device->queue)
        if (io->command == CMD_FLUSH && queued->unit == io->unit)
            io_finish_queued(queued, IOERR_ABORTED);
    Enable();
    if (io->command != CMD_FLUSH)
        device->stopped = io->command == CMD_STOP;
    if (device->worker)
        Signal(device->worker, 1 << SIGB_DOS);
    io_finish(io, 0);
}

void trackdisk_begin_io(IOStdReq *request)
{
    Trackdisk *device = (Trackdisk *)request->io.device;
    if (request->io.command >= CMD_STOP && request->io.command <= CMD_FLUSH) {
        command_queue(device, &request->io);
        return;
    }
    note_misuse(request);
    bool in_turn =
        request->io.flags & IOF_QUICK && list_is_empty(&device->queue) && !device->stopped;
    if (in_turn || in_supervisor_mode() || !has_worker(device)) {
        serve(device, request);
    } else {
        io_queue(&request->io, &device->queue);
        Signal(device->worker, 1 << SIGB_DOS);
    }
}

int32_t trackdisk_abort_io(IORequest *io)
{
    return io_abort(io, &((Trackdisk *)io->device)->queue);
}

void trackdisk_open(IORequest *io, uint32_t number)
{
    io->unit = find_unit((Trackdisk *)io->device, number);
    io->error = io->unit ? 0 : TDERR_BAD_UNIT;
}

// ---- For the file system

int trackdisk_read(unsigned drive, uint32_t offset, void *bytes, uint32_t count)
{
    Trackdisk *device = module_base(&trackdisk_module);
    Unit *unit = device ? find_unit(device, drive) : NULL;
    if (!unit || !is_on_disk(offset, count))
        return TDERR_BAD_UNIT;
    take_drives(device, &unit->drive);
    int error = read_bytes(device, &unit->drive, offset, bytes, count);
    device->ticks_to_rest = REST_TICKS;
    ReleaseSemaphore(&device->busy);
    return error;
}

uint32_t trackdisk_changes(unsigned drive)
{
    Trackdisk *device = module_base(&trackdisk_module);
    Unit *unit = device ? find_unit(device, drive) : NULL;
    if (!unit)
        return 0;
    ObtainSemaphore(&device->busy);
    floppy_has_disk(&unit->drive);
    ReleaseSemaphore(&device->busy);
    return unit->drive.changes + unit->drive.writes;
}

void trackdisk_rest(void)
{
    Trackdisk *device = system()->trackdisk;
    if (!device || device->busy.owner)
        return;
    device->ticks_to_rest = 0;
    for (unsigned i = 0; i < DRIVE_COUNT; i++)
        if (device->units[i] && device->units[i]->drive.motor_on)
            floppy_set_motor(&device->units[i]->drive, false);
}

void trackdisk_vertical_blank(Trackdisk *device)
{
    if (device->ticks_to_rest && --device->ticks_to_rest == 0)
        trackdisk_rest();
}
