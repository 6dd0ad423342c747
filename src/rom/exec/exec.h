// exec.library: lists, memory, interrupts, tasks, messages, libraries and devices, with the
// structures laid out as in version 34.
#ifndef OCS_ROM_EXEC_EXEC_H
#define OCS_ROM_EXEC_EXEC_H

#include "rom/rom.h"

enum { SYSTEM_VERSION = 34 };

// ---- Lists

// clang-format off
enum {
    NT_TASK = 1, NT_INTERRUPT, NT_DEVICE, NT_MSGPORT, NT_MESSAGE, NT_FREEMSG, NT_REPLYMSG,
    NT_RESOURCE, NT_LIBRARY, NT_MEMORY, NT_SOFTINT, NT_FONT, NT_PROCESS, NT_SEMAPHORE, NT_SIGNALSEM,
};
// clang-format on

typedef struct Node {
    struct Node *next, *previous;
    uint8_t type;
    int8_t priority;
    const char *name;
} Node;

typedef struct {
    Node *head, *tail, *last;
    uint8_t type, pad;
} List;

// The body may remove the node that it is given.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `item`
#define FOR_EACH(Type, item, list)                                                                 \
    for (Type *item = (Type *)(list)->head, *after; (after = (Type *)((Node *)item)->next);        \
         item = after)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool list_is_empty(const List *list)
{
    return !list->head->next;
}

void NewList(List *list);
void AddHead(List *list, Node *node);
void AddTail(List *list, Node *node);
void Enqueue(List *list, Node *node);
void Remove(Node *node);
Node *RemHead(List *list);
Node *RemTail(List *list);
Node *FindName(const List *list, const char *name);
void publish(List *list, Node *node); // Enqueue, Remove and FindName on a list that tasks share
void withdraw(Node *node);
void *look_up(const List *list, const char *name);

// ---- Memory

enum {
    MEMF_ANY = 0,
    MEMF_PUBLIC = 1,
    MEMF_CHIP = 2,
    MEMF_FAST = 4,
    MEMF_CLEAR = 1 << 16,
    MEMF_LARGEST = 1 << 17,
    MEMF_REVERSE = 1 << 18,
    MEMF_TOTAL = 1 << 19,
};

typedef struct {
    Node node;
    uint16_t count;
    struct {
        void *address; // the requirements, in what AllocEntry is given
        uint32_t size;
    } entries[];
} MemList;

void AddMemList(uint32_t size, uint32_t attributes, int32_t priority, void *base, const char *name);
void *AllocMem(uint32_t size, uint32_t requirements);
void *AllocAbs(uint32_t size, void *address);
void FreeMem(void *address, uint32_t size);
void *AllocVec(uint32_t size, uint32_t requirements);
void FreeVec(void *address);
void FreeEntry(MemList *list);
uint32_t AvailMem(uint32_t requirements);

// ---- Interrupts

enum { INTB_DSKBLK = 1, INTB_SOFT, INTB_PORTS, INTB_COPER, INTB_VERTB, INTB_BLIT };
enum { INTB_DSKSYN = 12, INTB_EXTER, INTB_NMI = 15 };

typedef struct {
    Node node;
    void *data;
    void (*code)(void);
} Interrupt;

typedef struct {
    void *data;
    void (*code)(void);
    Interrupt *owner;
} IntVector;

typedef struct {
    List list;
    uint16_t bit; // in INTENA
} ServerChain;

void interrupts_init(void);
void call_handler(const IntVector *vector); // with the registers of an interrupt
void Disable(void);
void Enable(void);
void Cause(Interrupt *interrupt);
Interrupt *SetIntVector(uint16_t number, Interrupt *handler);
bool vertical_blank_is_ours(void); // false once a program has taken the interrupt or turned it off

// Makes `function(data)`, in C, a server of the interrupt.
typedef struct {
    Interrupt interrupt;
    void (*function)(void *data);
    void *data;
} Server;
void server_init(Server *server, int priority, void (*function)(void *), void *data);
void server_add(Server *server, unsigned number, int priority, void (*function)(void *),
                void *data);

// ---- Tasks

enum { TS_RUN = 2, TS_READY, TS_WAIT, TS_REMOVED = 6 };
enum { SIGB_SINGLE = 4, SIGB_DOS = 8, SYSTEM_SIGNALS = 0xFFFF };

typedef struct {
    Node node;
    uint8_t flags, state;
    int8_t disable_count, forbid_count;
    uint32_t signals_allocated, signals_awaited, signals_received, signals_excepted;
    uint16_t traps_allocated, traps_enabled;
    void *except_data, *except_code, *trap_data;
    void (*trap_code)(void);
    void *stack_pointer, *stack_lower, *stack_upper;
    void *on_switch, *on_launch;
    List memory;
    void *user_data;
} Task;
ASSERT_OFFSET(Task, trap_code, 50);
ASSERT_OFFSET(Task, stack_lower, 58);
ASSERT_SIZE(Task, 92);

void Forbid(void);
void Permit(void);
void task_init(Task *task);
void task_count_time_slice(void);

// Allocates a zeroed task of `size` bytes with its stack; both are freed when it ends.
Task *task_allocate(const char *name, int priority, uint32_t size, uint32_t stack_size);
Task *AddTask(Task *task, const void *start, const void *finish);
void RemTask(Task *task);
uint32_t Wait(uint32_t signals);
void Signal(Task *task, uint32_t signals);
uint32_t SetSignal(uint32_t signals, uint32_t mask);
int32_t AllocSignal(int8_t number);
void FreeSignal(int8_t number);

typedef struct {
    Node node;
    int16_t depth;
    uint8_t waiters[12]; // a List without its last two bytes
    uint8_t list_request[12];
    Task *owner;
    int16_t queue_count;
} Semaphore;
ASSERT_SIZE(Semaphore, 46);

void InitSemaphore(Semaphore *semaphore);
void ObtainSemaphore(Semaphore *semaphore);
void ReleaseSemaphore(Semaphore *semaphore);

// ---- Messages

enum { PA_SIGNAL, PA_SOFTINT, PA_IGNORE, PA_CALL, PF_ACTION = 3 };

typedef struct {
    Node node;
    uint8_t flags, signal;
    void *receiver; // a task, a soft interrupt or code, by the flags
    List messages;
} MsgPort;

typedef struct {
    Node node;
    MsgPort *reply_port;
    uint16_t length;
} Message;

void port_init(MsgPort *port, Task *task, unsigned signal);
MsgPort *CreateMsgPort(void);
void DeleteMsgPort(MsgPort *port);
void PutMsg(MsgPort *port, Message *message);
Message *GetMsg(MsgPort *port);
Message *WaitPort(MsgPort *port);
void ReplyMsg(Message *message);

// ---- Libraries, devices and resources

typedef struct {
    Node node;
    uint8_t flags, pad;
    uint16_t negative_size, positive_size, version, revision;
    const char *id;
    uint32_t checksum;
    uint16_t open_count;
} Library;
ASSERT_SIZE(Library, 34);

typedef struct Resident {
    uint16_t match_word;
    const struct Resident *match_tag;
    const void *end;
    uint8_t flags, version, type;
    int8_t priority;
    const char *name, *id;
    const void *init;
} Resident;
enum { RESIDENT_MATCH_WORD = 0x4AFC, RTF_AUTOINIT = 0x80 };

// One of the ROM's own. To spare memory, it is made when it is first asked for.
typedef struct {
    const char *name;
    uint8_t type;
    const void *const *functions;
    uint16_t base_size;
    void (*init)(void *base); // or NULL
} Module;
extern const Module *const rom_modules[]; // ends with NULL

void *module_base(const Module *module);
void library_init(Library *library, const Module *module);
uint32_t library_table_size(const void *functions);
uint32_t MakeFunctions(void *base, const void *functions, const void *relative_to);
void *InitResident(const Resident *resident, uint32_t segments);
void *library_open(Library *library);

// clang-format off
enum { CMD_RESET = 1, CMD_READ, CMD_WRITE, CMD_UPDATE, CMD_CLEAR, CMD_STOP, CMD_START, CMD_FLUSH };
enum { IOERR_OPENFAIL = -1, IOERR_ABORTED = -2, IOERR_NOCMD = -3, IOERR_BADLENGTH = -4 };
enum { IOF_QUICK = 1 }; // the upper four bits are each device's own
// clang-format on

typedef struct {
    Message message;
    Library *device;
    void *unit;
    uint16_t command;
    uint8_t flags;
    int8_t error;
} IORequest;

typedef struct {
    IORequest io;
    uint32_t actual, length;
    void *data;
    uint32_t offset;
} IOStdReq;
ASSERT_SIZE(IOStdReq, 48);

int32_t OpenDevice(const char *name, uint32_t unit, IORequest *io, uint32_t flags);
int32_t DoIO(IORequest *io);
int32_t WaitIO(IORequest *io);

// For devices. A request may wait in a list, and only that list knows whether it does.
void io_queue(IORequest *io, List *list);
void io_finish(IORequest *io, int error);        // one that is in no list
void io_finish_queued(IORequest *io, int error); // one that is in a list
int32_t io_abort(IORequest *io, List *list);     // does nothing unless it is in this list
NORETURN void io_unsupported(const IORequest *io);

// ---- Text

const void *RawDoFmt(const char *format, const void *arguments, const void *code, void *data);
void format_text(char *to, const char *format, ...); // RawDoFmt; all arguments are longs

// ---- ExecBase

enum { SYSFLAG_RESCHEDULE = 0x8000, SERVER_CHAINS = 5 };

// The ROM's own state.
typedef struct {
    ServerChain chains[SERVER_CHAINS];
    Server vertical_blank;
    Interrupt keyboard;
    uint8_t keys[16]; // a bit for each key that is down
    uint32_t ticks;   // vertical blanks
    List timers;
    struct GfxBase *graphics;
    struct DosBase *dos; // NULL until it is opened
    struct Trackdisk *trackdisk;
    struct Input *input;
    struct IntuitionBase *intuition;
} System;

typedef struct {
    Library library;
    uint16_t soft_version, low_memory_checksum;
    uint32_t complement; // of ExecBase's address
    void *cold_capture, *cool_capture, *warm_capture;
    void *stack_upper, *stack_lower;
    uint32_t chip_end;
    void *debug_entry, *debug_data, *alert_data;
    uint32_t slow_end;
    uint16_t checksum;
    IntVector vectors[16];
    Task *this_task;
    uint32_t idle_count, dispatch_count;
    uint16_t quantum, elapsed;
    volatile uint16_t flags;
    volatile int8_t disable_count, forbid_count; // -1 when not nested
    uint16_t cpu_flags, attention;
    void *resident_modules;
    void (*task_trap_code)(void);
    void *task_except_code, *task_exit_code;
    uint32_t task_signals_allocated;
    uint16_t task_traps_allocated;
    List memory, resources, devices, interrupts, libraries, ports, ready_tasks, waiting_tasks;
    ServerChain soft_interrupts[5];
    uint32_t last_alert[4];
    uint8_t vblank_frequency, power_frequency;
    List semaphores;
    void *kick_memory, *kick_tags, *kick_checksum;
    uint8_t later_fields[74]; // zero, for programs that read those of version 36
    System system;
} ExecBase;
ASSERT_OFFSET(ExecBase, complement, 38);
ASSERT_OFFSET(ExecBase, vectors, 84);
ASSERT_OFFSET(ExecBase, this_task, 276);
ASSERT_OFFSET(ExecBase, flags, 292);
ASSERT_OFFSET(ExecBase, memory, 322);
ASSERT_OFFSET(ExecBase, libraries, 378);
ASSERT_OFFSET(ExecBase, vblank_frequency, 530);
ASSERT_OFFSET(ExecBase, system, 632);

extern ExecBase *SysBase; // the long at address 4

static inline System *system(void)
{
    return &SysBase->system;
}

void exec_run_cool_capture(void);

#endif
