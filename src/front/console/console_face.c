#include "front/console/console_face.h"

#include "os/channel.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 4096 };

typedef struct {
    Channel *channel;
    char line[LONGEST_LINE + 1];
    size_t length;
    unsigned number;
    const char *fault; // or NULL
    bool after_return, ended;
} LineReader;

typedef struct {
    Face face;
    Console *console;
    bool ended;

    LineReader reader;
    const char *script; // its name, or NULL
    bool *failed;
    Error *error;

    Terminal *terminal; // in place of the reader
    char *last_typed;
} ConsoleFace;

void console_print(Console *console)
{
    fputs(console_take_text(console), stdout);
    fflush(stdout);
}

// ---- Scripts and pipes

static void take_byte(LineReader *reader, int byte)
{
    if (byte == '\0')
        reader->fault = "this is not a text file in UTF-8";
    else if (reader->length == LONGEST_LINE)
        reader->fault = "the line is longer than 4096 bytes";
    else
        reader->line[reader->length++] = (char)byte;
}

// NULL until a whole line, with any kind of end, or a fault has come.
static const char *read_line(LineReader *reader)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    while (!reader->fault) {
        int byte = channel_read(reader->channel);
        reader->ended = byte == CHANNEL_ENDED && reader->length == 0;
        if (byte == CHANNEL_EMPTY || reader->ended)
            return NULL;
        bool ends_pair = byte == '\n' && reader->after_return;
        reader->after_return = byte == '\r';
        if (ends_pair)
            continue;
        if (byte == '\n' || byte == '\r' || byte == CHANNEL_ENDED)
            break;
        take_byte(reader, byte);
    }
    reader->line[reader->length] = '\0';
    reader->length = 0;
    reader->number++;
    text_make_spaces_plain(reader->line);
    return reader->line + (strncmp(reader->line, byte_order_mark, 3) == 0 ? 3 : 0);
}

// ---- The terminal

static void complete(void *context, const char *before, const char *word, StringList *words)
{
    *words = console_complete(context, before, word);
}

static const char *read_typed(ConsoleFace *self)
{
    const char *line = terminal_read_line(self->terminal);
    if (line && line[strspn(line, " \t\n")]) {
        free(self->last_typed);
        self->last_typed = string_copy(line);
    } else if (line && self->console->may_repeat && self->last_typed) {
        line = self->last_typed;
    }
    return line;
}

// ---- The face

static void execute(ConsoleFace *self, const char *line)
{
    Error error;
    const char *fault = self->reader.fault;
    bool ok = fault ? FAIL(&error, "%s", fault) : console_execute(self->console, line, &error);
    console_print(self->console);
    self->face.loop->quitting |= self->console->quitting;
    self->ended = fault || (!ok && self->script);
    if (!ok && self->script) {
        *self->failed = true;
        error_set(self->error, "%s:%u: %s", self->script, self->reader.number, error.text);
    } else if (!ok) {
        report("%s", error.text);
    }
}

static bool poll_input(Face *face)
{
    ConsoleFace *self = (ConsoleFace *)face;
    if (self->ended || console_is_waiting(self->console) ||
        debugger_is_travelling(face->loop->debugger))
        return false;
    const char *line = self->terminal ? read_typed(self) : read_line(&self->reader);
    self->ended = self->terminal ? terminal_has_ended(self->terminal) : self->reader.ended;
    if (line)
        execute(self, line);
    face->holds_loop = !self->ended && (face->holds_loop || line);
    return line || self->ended;
}

// Of the runs that other faces began, it tells only those that its own breakpoints have ended.
static void report_stop(Face *face)
{
    ConsoleFace *self = (ConsoleFace *)face;
    const Stop *stop = &face->loop->debugger->stop;
    if (console_is_waiting(self->console)) {
        console_finish(self->console);
    } else if (face->holds_loop && stop->kind == STOP_BREAK && stop->numbers[SET_BY_CONSOLE]) {
        if (self->terminal)
            terminal_leave_line(self->terminal, true);
        console_report_stop(self->console);
    }
    console_print(self->console);
}

static bool takes_ctrl_c(Face *face, bool was_running)
{
    ConsoleFace *self = (ConsoleFace *)face;
    if (self->terminal)
        terminal_leave_line(self->terminal, false);
    return face->holds_loop && !self->script && (self->terminal || was_running);
}

static void close_face(Face *face)
{
    ConsoleFace *self = (ConsoleFace *)face;
    if (self->terminal)
        terminal_close(self->terminal);
    channel_close(self->reader.channel);
    free(self->last_typed);
    free(self);
}

static ConsoleFace *create_face(Console *console, bool holds_loop)
{
    ConsoleFace *self = memory_allocate(sizeof *self);
    self->face = (Face){.poll = poll_input,
                        .stopped = report_stop,
                        .takes_ctrl_c = takes_ctrl_c,
                        .close = close_face,
                        .holds_loop = holds_loop};
    self->console = console;
    return self;
}

Face *console_script_face(Console *console, const char *path, bool *failed, Error *error)
{
    Channel *channel = channel_open(path, error);
    if (!channel)
        return NULL;
    ConsoleFace *self = create_face(console, true);
    self->reader.channel = channel;
    self->script = strcmp(path, "-") == 0 ? "standard input" : path;
    self->failed = failed;
    self->error = error;
    return &self->face;
}

Face *console_user_face(Console *console, bool alone)
{
    ConsoleFace *self = create_face(console, alone);
    if (terminal_is_input())
        self->terminal = terminal_open("> ", complete, console);
    else
        self->reader.channel = channel_open("-", &(Error){0});
    return &self->face;
}
