#include "front/gdb/stub.h"

#include "front/console/console.h"
#include "front/gdb/connection.h"
#include "front/gdb/placement.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { GDB_REGISTERS = REGISTER_PC + 1, MOST_BYTES = GDB_PACKET_SIZE / 2 - 1 };
enum { SIGNAL_INT = 2, SIGNAL_TRAP = 5, SIGNAL_SEGV = 11 };

typedef struct {
    Face face;
    Debugger *debugger;
    Listener *listener; // until GDB has connected
    Connection connection;
    Console console;
    char reply[GDB_PACKET_SIZE + 1];
    bool waiting; // for the stop that is to be the reply
    GdbProgram program;
    bool follows_programs; // as GDB has said
    bool owes_stop;        // GDB goes on after a new program, and is then told of the stop
} Stub;

#define REPLY(stub, ...) snprintf((stub)->reply, sizeof(stub)->reply, __VA_ARGS__)

static void reply_status(Stub *stub, bool ok)
{
    REPLY(stub, ok ? "OK" : "E01");
}

// ---- Hexadecimal

// Also steps over the separator that follows.
static uint32_t take_hex(const char **text)
{
    char *end;
    uint32_t value = (uint32_t)strtoul(*text, &end, 16);
    *text = end + (*end != '\0');
    return value;
}

// With a zero after the last byte.
static Bytes decode_hex(const char *text)
{
    Bytes bytes = {memory_allocate(strlen(text) / 2 + 1), strlen(text) / 2};
    for (size_t i = 0; i < bytes.size; i++)
        bytes.data[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return bytes;
}

static void append_hex(Stub *stub, size_t *length, uint32_t value, int bytes)
{
    *length +=
        snprintf(stub->reply + *length, sizeof stub->reply - *length, "%0*x", 2 * bytes, value);
}

// Text for GDB's user.
static void send_output(Stub *stub, const char *text)
{
    while (*text) {
        size_t length = REPLY(stub, "O");
        for (int count = 0; *text && count < MOST_BYTES; count++)
            append_hex(stub, &length, (uint8_t)*text++, 1);
        connection_send(&stub->connection, stub->reply);
    }
}

static void send_line(Stub *stub, const char *text)
{
    send_output(stub, text);
    send_output(stub, "\n");
}

// ---- Registers and memory

static void read_registers(Stub *stub, const char *arguments)
{
    (void)arguments;
    size_t length = 0;
    for (unsigned number = 0; number < GDB_REGISTERS; number++)
        append_hex(stub, &length, cpu_register_value(stub->debugger->machine, number), 4);
}

static void write_register(Stub *stub, const char *arguments)
{
    Edit edit = {.kind = EDIT_CPU_REGISTER, .target = take_hex(&arguments)};
    edit.value = take_hex(&arguments);
    reply_status(stub,
                 edit.target < GDB_REGISTERS && debugger_edit(stub->debugger, edit, &(Error){0}));
}

static void read_memory(Stub *stub, const char *arguments)
{
    uint32_t address = take_hex(&arguments), count = take_hex(&arguments);
    size_t length = 0;
    for (uint32_t i = 0; i < MIN(count, MOST_BYTES); i++)
        append_hex(stub, &length, peek_memory(stub->debugger->machine, address + i, 1), 1);
}

static void write_memory(Stub *stub, const char *arguments)
{
    Edit edit = {.kind = EDIT_MEMORY, .target = take_hex(&arguments) & ADDRESS_MASK};
    uint32_t count = take_hex(&arguments);
    edit.bytes = decode_hex(arguments);
    reply_status(stub,
                 edit.bytes.size == count && debugger_edit(stub->debugger, edit, &(Error){0}));
    bytes_free(&edit.bytes);
}

// ---- Breakpoints

// GDB's types are two of breakpoint, then write, read and access watches.
static bool take_breakpoint(const char *arguments, Breakpoint *breakpoint)
{
    static const unsigned kinds[] = {BREAK_PC, BREAK_PC, BREAK_WRITE, BREAK_READ, BREAK_WATCH};
    uint32_t type = take_hex(&arguments), address = take_hex(&arguments) & ADDRESS_MASK;
    if (type >= COUNT_OF(kinds))
        return false;
    *breakpoint = (Breakpoint){.owner = SET_BY_GDB,
                               .kinds = kinds[type],
                               .first = address,
                               .count = kinds[type] == BREAK_PC ? 1 : take_hex(&arguments)};
    return true;
}

static void insert_breakpoint(Stub *stub, const char *arguments)
{
    Breakpoint breakpoint;
    if (!take_breakpoint(arguments, &breakpoint))
        return;
    reply_status(stub, breakpoints_add(&stub->debugger->breakpoints, breakpoint,
                                       debugger_scope(stub->debugger), &(Error){0}));
}

static void remove_breakpoint(Stub *stub, const char *arguments)
{
    Breakpoints *list = &stub->debugger->breakpoints;
    Breakpoint gone;
    if (!take_breakpoint(arguments, &gone))
        return;
    for (size_t i = 0; i < list->count; i++) {
        const Breakpoint *known = &list->items[i];
        if (known->owner == SET_BY_GDB && known->kinds == gone.kinds &&
            known->first == gone.first && known->count == gone.count) {
            breakpoints_remove(list, known);
            break;
        }
    }
    reply_status(stub, true);
}

// ---- Running

static const Breakpoint *own_breakpoint_hit(const Stub *stub)
{
    const Stop *stop = &stub->debugger->stop;
    return breakpoints_find(&stub->debugger->breakpoints, SET_BY_GDB, stop->numbers[SET_BY_GDB]);
}

static void reply_new_program(Stub *stub)
{
    size_t length = REPLY(stub, "T%02xexec:", SIGNAL_TRAP);
    for (const char *letter = stub->program.name; *letter; letter++)
        append_hex(stub, &length, (uint8_t)*letter, 1);
    snprintf(stub->reply + length, sizeof stub->reply - length, ";");
}

static void reply_stop(Stub *stub, const char *arguments)
{
    (void)arguments;
    static const char *const watches[] = {"rwatch", "watch", "awatch"};
    const Stop *stop = &stub->debugger->stop;
    const Breakpoint *hit = own_breakpoint_hit(stub);
    stub->owes_stop = stub->follows_programs && stop->kind != STOP_EXITED &&
                      placement_renew(stub->debugger, &stub->program);
    if (stub->owes_stop)
        reply_new_program(stub);
    else if (hit && hit->kinds & BREAK_WATCH)
        REPLY(stub, "T%02x%s:%x;", SIGNAL_TRAP, watches[hit->kinds / BREAK_READ - 1], hit->first);
    else if (hit)
        REPLY(stub, "T%02xswbreak:;", SIGNAL_TRAP);
    else if (stop->kind == STOP_HISTORY_BEGINS)
        REPLY(stub, "T%02xreplaylog:begin;", SIGNAL_TRAP);
    else if (stop->kind == STOP_EXITED)
        REPLY(stub, "W%02x", (uint8_t)stop->return_code);
    else if (stop->kind == STOP_CRASHED)
        REPLY(stub, "S%02x", SIGNAL_SEGV);
    else
        REPLY(stub, "S%02x", stop->kind == STOP_INTERRUPTED ? SIGNAL_INT : SIGNAL_TRAP);
}

// GDB is told what it cannot know, such as that it was the blitter that wrote.
static void explain_stop(Stub *stub)
{
    const Stop *stop = &stub->debugger->stop;
    Error reason = stop_describe(stop, &stub->debugger->symbols);
    if (stop->kind == STOP_INTERRUPTED || stop->kind == STOP_HISTORY_BEGINS || !reason.text[0] ||
        (own_breakpoint_hit(stub) && stop->trigger.channel == OWNER_CPU))
        return;
    send_line(stub, reason.text);
}

static void run(Stub *stub, Goal goal)
{
    stub->waiting = !stub->owes_stop;
    if (stub->waiting)
        debugger_start(stub->debugger, goal);
    else
        reply_stop(stub, "");
}

// It joins a run that the console has begun.
static void resume(Stub *stub, const char *arguments)
{
    if (stub->owes_stop) {
        reply_stop(stub, arguments);
        return;
    }
    Error status;
    stub->waiting =
        debugger_is_running(stub->debugger) || debugger_continue(stub->debugger, &status);
    if (stub->waiting)
        return;
    send_line(stub, status.text);
    if (ocs_current_status(stub->debugger->machine) == OCS_EXITED)
        REPLY(stub, "W%02x", (uint8_t)ocs_return_code(stub->debugger->machine));
    else
        REPLY(stub, "S%02x", SIGNAL_SEGV);
}

static void step(Stub *stub, const char *arguments)
{
    (void)arguments;
    run(stub, goal_instructions(1));
}

static void reverse(Stub *stub, const char *arguments)
{
    run(stub, arguments[0] == 's' ? goal_reverse_step() : goal_reverse_continue());
}

static void detach(Stub *stub, const char *arguments)
{
    (void)arguments;
    stub->face.holds_loop = false;
    reply_status(stub, true);
}

// ---- Queries

static void end_monitor_command(Stub *stub)
{
    send_output(stub, console_take_text(&stub->console));
    reply_status(stub, true);
    stub->face.loop->quitting |= stub->console.quitting;
}

static void monitor(Stub *stub, const char *arguments)
{
    Bytes line = decode_hex(arguments);
    Error error;
    bool ok = console_execute(&stub->console, (const char *)line.data, &error);
    bytes_free(&line);
    stub->waiting = console_is_waiting(&stub->console);
    if (!stub->waiting)
        end_monitor_command(stub);
    if (ok)
        return;
    text_make_printable(error.text);
    send_line(stub, error.text);
    reply_status(stub, true);
}

static void reply_offsets(Stub *stub, const char *arguments)
{
    (void)arguments;
    GdbOffsets offsets = placement_offsets(stub->debugger);
    REPLY(stub, "Text=%" PRIx64 ";Data=%" PRIx64 ";Bss=%" PRIx64, offsets.text, offsets.data,
          offsets.data);
}

static void reply_features(Stub *stub, const char *arguments)
{
    stub->follows_programs = strstr(arguments, "exec-events+") != NULL;
    REPLY(stub, "PacketSize=4000;qXfer:features:read+;swbreak+;ReverseStep+;ReverseContinue+%s",
          stub->follows_programs ? ";exec-events+" : "");
}

static void serve_file(Stub *stub, const char *arguments)
{
    placement_serve(&stub->program, arguments, stub->reply, sizeof stub->reply);
}

#define REGISTER(name, type) "<reg name=\"" name "\" bitsize=\"32\" type=\"" type "\"/>"
#define DATA(n)              REGISTER("d" #n, "int32")
#define ADDRESS(name)        REGISTER(name, "data_ptr")

// clang-format off
static const char target_description[] =
    "<?xml version=\"1.0\"?><target><architecture>m68k:68000</architecture>"
    "<feature name=\"org.gnu.gdb.m68k.core\">"
    DATA(0) DATA(1) DATA(2) DATA(3) DATA(4) DATA(5) DATA(6) DATA(7)
    ADDRESS("a0") ADDRESS("a1") ADDRESS("a2") ADDRESS("a3") ADDRESS("a4") ADDRESS("a5")
    ADDRESS("fp") ADDRESS("sp") REGISTER("ps", "int32") REGISTER("pc", "code_ptr")
    "</feature></target>";
// clang-format on

static void read_description(Stub *stub, const char *arguments)
{
    size_t offset = take_hex(&arguments), count = take_hex(&arguments);
    const char *rest = target_description + MIN(offset, sizeof target_description - 1);
    REPLY(stub, "%c%.*s", strlen(rest) > count ? 'm' : 'l', (int)MIN(count, strlen(rest)), rest);
}

// A packet that is not here gets the empty reply, which says that it is not supported.
static const struct {
    const char *prefix;
    void (*handle)(Stub *stub, const char *arguments);
    const char *fixed_reply;
} packets[] = {
    {"?", reply_stop, NULL},
    {"g", read_registers, NULL},
    {"P", write_register, NULL},
    {"m", read_memory, NULL},
    {"M", write_memory, NULL},
    {"Z", insert_breakpoint, NULL},
    {"z", remove_breakpoint, NULL},
    {"c", resume, NULL},
    {"C", resume, NULL},
    {"s", step, NULL},
    {"S", step, NULL},
    {"b", reverse, NULL},
    {"D", detach, NULL},
    {"k", detach, NULL},
    {"qRcmd,", monitor, NULL},
    {"qOffsets", reply_offsets, NULL},
    {"qXfer:features:read:target.xml:", read_description, NULL},
    {"qSupported", reply_features, NULL},
    {"vFile:", serve_file, NULL},
    {"qAttached", NULL, "1"},
    {"H", NULL, "OK"},
};

static void answer(Stub *stub, const char *packet)
{
    stub->reply[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        size_t length = strlen(packets[i].prefix);
        if (strncmp(packet, packets[i].prefix, length) != 0)
            continue;
        if (packets[i].handle)
            packets[i].handle(stub, packet + length);
        else
            REPLY(stub, "%s", packets[i].fixed_reply);
    }
    if (!stub->waiting)
        connection_send(&stub->connection, stub->reply);
}

// ---- The face

static void report_stop(Face *face)
{
    Stub *stub = (Stub *)face;
    if (!stub->waiting)
        return;
    stub->waiting = false;
    if (console_is_waiting(&stub->console)) {
        console_finish(&stub->console);
        end_monitor_command(stub);
    } else {
        explain_stop(stub);
        reply_stop(stub, "");
    }
    connection_send(&stub->connection, stub->reply);
}

// Its run ends with it, and its breakpoints must not stop the console's.
static void hang_up(Stub *stub)
{
    if (stub->waiting)
        debugger_interrupt(stub->debugger);
    stub->face.holds_loop = false;
    connection_close(&stub->connection);
    breakpoints_clear(&stub->debugger->breakpoints, SET_BY_GDB);
}

static void accept_connection(Stub *stub)
{
    stub->connection.channel = listener_accept(stub->listener);
    if (!stub->connection.channel)
        return;
    listener_close(stub->listener);
    stub->listener = NULL;
    debugger_pause(stub->debugger); // GDB expects to find it standing
}

static bool poll_connection(Face *face)
{
    Stub *stub = (Stub *)face;
    if (stub->listener)
        accept_connection(stub);
    if (!stub->connection.channel || (!stub->waiting && debugger_is_travelling(stub->debugger)))
        return false;
    Received received = connection_receive(&stub->connection);
    if (received == RECEIVED_PACKET && !stub->waiting)
        answer(stub, stub->connection.packet);
    if (received == RECEIVED_CTRL_C && stub->waiting)
        debugger_pause(stub->debugger);
    if (received == RECEIVED_END || !face->holds_loop)
        hang_up(stub);
    return received != RECEIVED_NOTHING;
}

static void close_stub(Face *face)
{
    Stub *stub = (Stub *)face;
    listener_close(stub->listener);
    connection_close(&stub->connection);
    console_free(&stub->console);
    placement_free(&stub->program);
    free(stub);
}

Face *gdb_face_on(Debugger *debugger, Channel *channel)
{
    Stub *stub = memory_allocate(sizeof *stub);
    stub->face = (Face){
        .poll = poll_connection, .stopped = report_stop, .close = close_stub, .holds_loop = true};
    stub->debugger = stub->console.debugger = debugger;
    stub->connection.channel = channel;
    return &stub->face;
}

Face *gdb_face(Debugger *debugger, unsigned port, Error *error)
{
    Listener *listener = listener_open(port, error);
    if (!listener)
        return NULL;
    Face *face = gdb_face_on(debugger, NULL);
    ((Stub *)face)->listener = listener;
    report("waiting for GDB: target remote 127.0.0.1:%u", listener_port(listener));
    return face;
}
