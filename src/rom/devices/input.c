// The keyboard, keyboard.device and input.device. Keys and the mouse become events, which a task
// hands down the chain of input handlers.
#include "rom/devices/devices.h"

extern const void *const input_functions[], *const keyboard_functions[];

enum { IND_ADDHANDLER = 9, IND_REMHANDLER, IND_WRITEEVENT, IND_SETMTRIG = 16 };
enum { KBD_READEVENT = 9, KBD_READMATRIX, KBD_ADDRESETHANDLER, KBD_RESETHANDLERDONE = 13 };
enum { QUALIFIER_RBUTTON = 0x2000, QUALIFIER_LBUTTON = 0x4000, QUALIFIER_RELATIVE = 0x8000 };
enum { KEY_LEFT_SHIFT = 0x60, ICRB_SP = 3, PRA_FIRE0 = 0x40, POTGOR_DATLY = 0x400 };
enum { EVENT_QUEUE = 16, TASK_PRIORITY = 20, TASK_STACK = 2048, TIMER_EVENT_TICKS = 5 };

typedef struct Input {
    Library library;
    List handlers, key_readers;
    Task *task;
    InputEvent events[EVENT_QUEUE];
    volatile uint8_t written, read;
    uint16_t mouse, buttons, ticks;
} Input;

static void init(void *base)
{
    Input *input = base;
    NewList(&input->handlers);
    NewList(&input->key_readers);
    input->mouse = CUSTOM(JOY0DAT);
    system()->input = input;
}

static void init_keyboard_device(void *base)
{
    (void)base;
    module_base(&input_module);
}

const Module input_module = {"input.device", NT_DEVICE, input_functions, sizeof(Input), init};
const Module keyboard_module = {"keyboard.device", NT_DEVICE, keyboard_functions, sizeof(Library),
                                init_keyboard_device};

// ---- In interrupts

// The eight modifier keys are in the order of their qualifier bits.
static InputEvent make_event(const Input *input, uint8_t class, uint16_t code)
{
    return (InputEvent){.class = class,
                        .code = code,
                        .qualifier = input->buttons | system()->keys[KEY_LEFT_SHIFT / 8]};
}

static void post(Input *input, InputEvent event)
{
    uint8_t after = (input->written + 1) % EVENT_QUEUE;
    if (list_is_empty(&input->handlers) || after == input->read)
        return;
    input->events[input->written] = event;
    input->written = after;
    Signal(input->task, 1 << SIGB_DOS);
}

static void post_key(Input *input, uint8_t code)
{
    InputEvent event = make_event(input, IECLASS_RAWKEY, code);
    post(input, event);
    if (list_is_empty(&input->key_readers))
        return;
    IOStdReq *reader = (IOStdReq *)input->key_readers.head;
    reader->actual = MIN(reader->length, sizeof event);
    memcpy(reader->data, &event, reader->actual);
    io_finish_queued(&reader->io, 0);
}

// A key arrives inverted and rotated. Holding the data line low asks for the next.
static void receive_key(void)
{
    uint8_t sent = ~CIA(CIAA, SDR), code = sent >> 1 | sent << 7;
    CIA(CIAA, CRA) |= CRA_SPMODE;
    wait_lines(3);
    CIA(CIAA, CRA) &= ~CRA_SPMODE;

    uint8_t *keys = &system()->keys[(code & ~IECODE_UP) / 8], bit = 1 << code % 8;
    *keys = code & IECODE_UP ? *keys & ~bit : *keys | bit;
    if (system()->input)
        post_key(system()->input, code);
}

void keyboard_init(void)
{
    Interrupt *interrupt = &system()->keyboard;
    *interrupt =
        (Interrupt){{.type = NT_INTERRUPT, .name = keyboard_module.name}, NULL, receive_key};
    AddICRVector(module_base(&ciaa_module), ICRB_SP, interrupt);
    CUSTOM(POTGO) = POTGO_PULL_UP;
}

// The mouse's counters have eight bits, and wrap.
static int counted(int difference)
{
    return ((difference + 128) & 0xFF) - 128;
}

static void post_mouse(Input *input, uint16_t code)
{
    uint16_t now = CUSTOM(JOY0DAT);
    InputEvent event = make_event(input, IECLASS_RAWMOUSE, code);
    event.qualifier |= QUALIFIER_RELATIVE;
    event.x = counted(now - input->mouse);
    event.y = counted((now >> 8) - (input->mouse >> 8));
    input->mouse = now;
    post(input, event);
}

static void watch_button(Input *input, bool down, uint16_t qualifier, uint16_t code)
{
    if (down == !!(input->buttons & qualifier))
        return;
    input->buttons ^= qualifier;
    post_mouse(input, down ? code : code | IECODE_UP);
}

void input_vertical_blank(Input *input)
{
    watch_button(input, !(CIA(CIAA, PRA) & PRA_FIRE0), QUALIFIER_LBUTTON, IECODE_LBUTTON);
    watch_button(input, !(CUSTOM(POTGOR) & POTGOR_DATLY), QUALIFIER_RBUTTON, IECODE_RBUTTON);
    if (CUSTOM(JOY0DAT) != input->mouse)
        post_mouse(input, IECODE_NOBUTTON);
    if (++input->ticks == TIMER_EVENT_TICKS) {
        input->ticks = 0;
        post(input, make_event(input, IECLASS_TIMER, 0));
    }
}

// ---- In tasks

// Each handler gives the events that those after it are to see.
static void hand_down(Input *input, InputEvent *event)
{
    event->time = timer_now();
    Forbid();
    FOR_EACH (Interrupt, handler, &input->handlers)
        if (event)
            event = (InputEvent *)call_guest(
                handler->code, &(Registers){.a0 = event, .a1 = handler->data, .a6 = SysBase});
    Permit();
}

static void work(void)
{
    Input *input = system()->input;
    for (;;) {
        Wait(1 << SIGB_DOS);
        for (; input->read != input->written; input->read = (input->read + 1) % EVENT_QUEUE)
            hand_down(input, &input->events[input->read]);
    }
}

int input_add_handler(Input *input, Interrupt *handler)
{
    if (!input->task) {
        input->task = task_allocate(input_module.name, TASK_PRIORITY, sizeof(Task), TASK_STACK);
        if (!input->task)
            return IOERR_ABORTED;
        AddTask(input->task, work, NULL);
    }
    publish(&input->handlers, &handler->node);
    return 0;
}

void input_begin_io(IOStdReq *request)
{
    Input *input = system()->input;
    int error = 0;
    switch (request->io.command) {
    case IND_ADDHANDLER: error = input_add_handler(input, request->data); break;
    case IND_REMHANDLER: withdraw(request->data); break;
    case IND_WRITEEVENT: hand_down(input, request->data); break;
    default: // the rest tune key repeat and the mouse port, or pause a device that has no clients
        error = request->io.command <= IND_SETMTRIG ? 0 : IOERR_NOCMD;
    }
    io_finish(&request->io, error);
}

void keyboard_begin_io(IOStdReq *request)
{
    switch (request->io.command) {
    case KBD_READEVENT: io_queue(&request->io, &system()->input->key_readers); return;
    case KBD_READMATRIX:
        request->actual = MIN(request->length, sizeof system()->keys);
        memcpy(request->data, system()->keys, request->actual);
        break;
    default: break; // an A500's keyboard gives no warning of a reset, so no reset handler would run
    }
    io_finish(&request->io, request->io.command <= KBD_RESETHANDLERDONE ? 0 : IOERR_NOCMD);
}

int32_t input_abort_io(void)
{
    return 0; // nothing ever waits
}

int32_t keyboard_abort_io(IORequest *io)
{
    return io_abort(io, &system()->input->key_readers);
}

void input_open(IORequest *io)
{
    io->unit = NULL;
}

void keyboard_open(IORequest *io)
{
    io->unit = NULL;
}
