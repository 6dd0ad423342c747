// The packets that programs send to a handler themselves, as Cranker's unpacker does to read its
// own file. Each volume has a port, and PutMsg does the work at once in the sender's task.
#include "rom/devices/devices.h"
#include "rom/dos/dos.h"

// clang-format off
enum {
    ACTION_DIE = 5, ACTION_LOCATE_OBJECT = 8, ACTION_FREE_LOCK = 15, ACTION_DELETE_OBJECT,
    ACTION_RENAME_OBJECT, ACTION_MORE_CACHE, ACTION_COPY_DIR, ACTION_WAIT_CHAR, ACTION_SET_PROTECT,
    ACTION_CREATE_DIR, ACTION_EXAMINE_OBJECT, ACTION_EXAMINE_NEXT, ACTION_DISK_INFO, ACTION_INFO,
    ACTION_FLUSH, ACTION_SET_COMMENT, ACTION_PARENT, ACTION_INHIBIT = 31, ACTION_READ = 'R',
    ACTION_WRITE = 'W', ACTION_SCREEN_MODE = 994, ACTION_END = 1007, ACTION_SEEK,
};
// clang-format on

typedef struct {
    Message *message;
    MsgPort *port;
    int32_t action, result, error;
    uint32_t arg[4];
} Packet;

// ---- Packets have counted strings where the library's calls have C's.

static void to_c_string(const uint8_t *counted, char *text, size_t size)
{
    size_t length = MIN(*counted, size - 1);
    for (size_t i = 0; i < length; i++)
        text[i] = counted[i + 1];
    text[length] = 0;
}

static void to_counted_string(char *text)
{
    size_t length = strlen(text);
    for (size_t i = length; i; i--)
        text[i] = text[i - 1];
    *text = length;
}

// `arg` has a lock and a name. The sender has dealt with any device's name in that.
static bool find(Volume volume, const uint32_t *arg, Place *place)
{
    char name[HOST_PATH_SIZE];
    to_c_string(FROM_BPTR(arg[1]), name, sizeof name);
    *place = arg[0] ? *lock_place(arg[0]) : (Place){.volume = volume};
    const char *path = name;
    for (const char *letter = name; *letter; letter++)
        path = *letter == ':' ? letter + 1 : path;
    if (*name == ':')
        *place->path = 0;
    return place->volume >= VOLUME_CONSOLE || place_follow(place, path);
}

// ---- Actions

// The sender has made a handle of its own, which is given ours as its argument.
static int32_t open(Volume volume, const Packet *packet)
{
    FileHandle *theirs = FROM_BPTR(packet->arg[0]);
    Place place;
    Bptr ours = find(volume, packet->arg + 1, &place) ? place_open(&place, packet->action) : 0;
    if (ours)
        *theirs = *(FileHandle *)FROM_BPTR(ours);
    return ours ? DOS_TRUE : DOS_FALSE;
}

static int32_t rename(Volume volume, const uint32_t *arg)
{
    Place from, to;
    return find(volume, arg, &from) && find(volume, arg + 2, &to) ? place_rename(&from, &to) : 0;
}

static int32_t set_comment(const Place *place, Bptr comment)
{
    char text[COMMENT_SIZE + 2];
    to_c_string(FROM_BPTR(comment), text, sizeof text);
    return place_set_comment(place, text);
}

static int32_t act_on_name(Volume volume, const Packet *packet)
{
    const uint32_t *arg = packet->arg;
    bool sets = packet->action == ACTION_SET_PROTECT || packet->action == ACTION_SET_COMMENT;
    Place place;
    if (!find(volume, arg + sets, &place))
        return DOS_FALSE;
    switch (packet->action) {
    case ACTION_LOCATE_OBJECT: return place_lock(&place, arg[2]);
    case ACTION_CREATE_DIR: return place_create_folder(&place);
    case ACTION_DELETE_OBJECT: return place_delete(&place);
    case ACTION_SET_PROTECT: return place_set_protection(&place, arg[3]);
    default: return set_comment(&place, arg[3]);
    }
}

// No lock means the root of the port's volume.
static int32_t act_on_lock(Volume volume, int32_t action, Bptr lock, void *block)
{
    Place place = lock ? *lock_place(lock) : (Place){.volume = volume};
    FileInfoBlock *info = block;
    if (place.volume >= VOLUME_CONSOLE) // which has no window to tell of either
        return dos_fail(ERROR_ACTION_NOT_KNOWN);
    if (action == ACTION_INFO)
        return place_info(&place, block);
    if (action == ACTION_EXAMINE_NEXT)
        to_c_string((uint8_t *)info->name, info->name, sizeof info->name);
    if (!(action == ACTION_EXAMINE_NEXT ? place_next : place_describe)(&place, info))
        return DOS_FALSE;
    to_counted_string(info->name);
    to_counted_string(info->comment);
    return DOS_TRUE;
}

static NORETURN void stop_at_missing_packet(int32_t action)
{
    char what[24];
    format_text(what, "packet %ld", action);
    stop_unsupported(dos_module.name, what);
}

static int32_t act(Volume volume, const Packet *packet)
{
    const uint32_t *arg = packet->arg;
    switch (packet->action) {
    case ACTION_READ: return Read(arg[0], (void *)arg[1], arg[2]);
    case ACTION_WRITE: return Write(arg[0], (void *)arg[1], arg[2]);
    case ACTION_SEEK: return Seek(arg[0], arg[1], arg[2]);
    case ACTION_END: return Close(arg[0]);
    case ACTION_WAIT_CHAR: return WaitForChar(dos()->console, arg[0]);
    case MODE_READWRITE:
    case MODE_OLDFILE:
    case MODE_NEWFILE: return open(volume, packet);
    case ACTION_RENAME_OBJECT: return rename(volume, arg);
    case ACTION_LOCATE_OBJECT:
    case ACTION_CREATE_DIR:
    case ACTION_DELETE_OBJECT:
    case ACTION_SET_PROTECT:
    case ACTION_SET_COMMENT: return act_on_name(volume, packet);
    case ACTION_EXAMINE_OBJECT:
    case ACTION_EXAMINE_NEXT:
    case ACTION_INFO: return act_on_lock(volume, packet->action, arg[0], FROM_BPTR(arg[1]));
    case ACTION_DISK_INFO: return act_on_lock(volume, ACTION_INFO, 0, FROM_BPTR(arg[0]));
    case ACTION_COPY_DIR: return DupLock(arg[0]);
    case ACTION_PARENT: return arg[0] ? ParentDir(arg[0]) : 0;
    case ACTION_FREE_LOCK: UnLock(arg[0]); return DOS_TRUE;
    // Programs flush or inhibit the file system before they take the drive. Nothing is held back.
    case ACTION_DIE:
    case ACTION_FLUSH:
    case ACTION_INHIBIT:
    case ACTION_MORE_CACHE:
    case ACTION_SCREEN_MODE: trackdisk_rest(); return DOS_TRUE;
    default: stop_at_missing_packet(packet->action);
    }
}

// The error goes in the packet, and the sender's IoErr stays as it was.
static void answer(Volume volume, Message *message)
{
    Packet *packet = (Packet *)message->node.name;
    int32_t own_error = IoErr();
    dos_fail(0);
    packet->result = act(volume, packet);
    packet->error = IoErr();
    dos_fail(own_error);
    MsgPort *sender = packet->port;
    packet->port = &dos()->handlers[volume];
    PutMsg(sender, message);
}

void dos_answer_packets(void)
{
    for (unsigned volume = 0; volume < VOLUME_COUNT; volume++)
        for (Message *message; (message = GetMsg(&dos()->handlers[volume]));)
            answer(volume, message);
}
