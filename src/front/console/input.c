// Where commands come from: a script, a pipe, or a terminal by way of libedit.
#include "front/console/console.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <histedit.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

enum { LONGEST_LINE = 4096, REMEMBERED_LINES = 1000, MOST_LISTED_WORDS = 100 };
enum { END_OF_INPUT = -1, INTERRUPTED = -2 };

static int read_byte(Debugger *debugger, int descriptor)
{
    uint8_t byte;
    if (!debugger_wait_for_input(debugger, descriptor))
        return INTERRUPTED;
    return read(descriptor, &byte, 1) == 1 ? byte : END_OF_INPUT;
}

// ---- Scripts and pipes

typedef struct {
    int descriptor;
    char line[LONGEST_LINE + 1];
    unsigned number;
    const char *fault; // or NULL
    bool after_return;
} LineReader;

// Any kind of line end comes as one newline.
static int read_text_byte(Debugger *debugger, LineReader *reader)
{
    int byte = read_byte(debugger, reader->descriptor);
    if (byte == '\n' && reader->after_return)
        byte = read_byte(debugger, reader->descriptor);
    reader->after_return = byte == '\r';
    return reader->after_return ? '\n' : byte;
}

static bool read_line(Debugger *debugger, LineReader *reader)
{
    size_t length = 0;
    int byte;
    reader->fault = NULL;
    reader->number++;
    while (!reader->fault && (byte = read_text_byte(debugger, reader)) >= 0 && byte != '\n') {
        if (byte == '\0')
            reader->fault = "this is not a text file in UTF-8";
        else if (length == LONGEST_LINE)
            reader->fault = "the line is longer than 4096 bytes";
        else
            reader->line[length++] = (char)byte;
    }
    reader->line[length] = '\0';
    text_make_spaces_plain(reader->line);
    return byte != INTERRUPTED && (byte != END_OF_INPUT || length > 0);
}

static bool execute_line(Console *console, const LineReader *reader, Error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skip = strncmp(reader->line, byte_order_mark, 3) == 0 ? 3 : 0;
    return reader->fault ? FAIL(error, "%s", reader->fault)
                         : console_execute(console, reader->line + skip, error);
}

bool console_run_script(Console *console, const char *path, Error *error)
{
    bool is_stdin = strcmp(path, "-") == 0, ok = true;
    LineReader reader = {.descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC)};
    if (reader.descriptor < 0 || (read(reader.descriptor, reader.line, 0) < 0 && errno == EISDIR))
        ok = FAIL(error, "%s: %s", path, strerror(errno));
    while (ok && read_line(console->debugger, &reader))
        ok = execute_line(console, &reader, error) ||
             FAIL(error, "%s:%u: %s", is_stdin ? "standard input" : path, reader.number,
                  error->text);
    if (!is_stdin && reader.descriptor >= 0)
        close(reader.descriptor);
    return ok;
}

static void read_pipe(Console *console)
{
    Error error;
    LineReader reader = {.descriptor = STDIN_FILENO};
    while (!reader.fault && read_line(console->debugger, &reader)) {
        if (!execute_line(console, &reader, &error))
            report("%s", error.text);
        signals_take_ctrl_c();
    }
}

// ---- Completion

typedef struct {
    char *typed;
    StringList words;
} Completion;

static Console *console_of(EditLine *editor)
{
    void *console = NULL;
    el_get(editor, EL_CLIENTDATA, &console);
    return console;
}

static void offer(void *context, const char *word)
{
    Completion *completion = context;
    if (strncmp(word, completion->typed, strlen(completion->typed)) != 0)
        return;
    for (size_t i = 0; i < completion->words.count; i++)
        if (strcmp(completion->words.items[i], word) == 0)
            return;
    string_list_add(&completion->words, string_copy(word));
}

static void offer_files(Completion *completion)
{
    char *pattern = string_format("%s*", completion->typed);
    glob_t found;
    if (glob(pattern, GLOB_MARK, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            offer(completion, found.gl_pathv[i]);
    globfree(&found);
    free(pattern);
}

static void list_words(Completion *completion)
{
    putchar('\n');
    for (size_t i = 0; i < MIN(completion->words.count, MOST_LISTED_WORDS); i++) {
        text_make_printable(completion->words.items[i]);
        printf("%s  ", completion->words.items[i]);
    }
    puts(completion->words.count > MOST_LISTED_WORDS ? "..." : "");
}

// Types what all the words have in common, or lists them if that is nothing more.
static void apply_completion(EditLine *editor, Completion *completion)
{
    char *first = completion->words.items[0];
    size_t typed = strlen(completion->typed), common = strlen(first);
    for (size_t i = 1; i < completion->words.count; i++)
        while (strncmp(first, completion->words.items[i], common) != 0)
            common--;
    bool is_whole = completion->words.count == 1 && first[common - 1] != '/';
    char *addition =
        string_format("%.*s%s", (int)(common - typed), first + typed, is_whole ? " " : "");
    if (addition[0])
        el_insertstr(editor, addition);
    else
        list_words(completion);
    free(addition);
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    const LineInfo *line = el_line(editor);
    const char *word = line->cursor;
    while (word > line->buffer && !strchr(" \t([+=&|", word[-1]))
        word--;
    char *before = string_format("%.*s", (int)(word - line->buffer), line->buffer);
    Completion completion = {.typed = string_format("%.*s", (int)(line->cursor - word), word)};
    console_list_completions(console_of(editor), before, offer, &completion);
    if (completion.words.count == 0 && before[0])
        offer_files(&completion);
    bool found = completion.words.count > 0;
    if (found)
        apply_completion(editor, &completion);
    string_list_free(&completion.words);
    free(completion.typed);
    free(before);
    return found ? CC_REDISPLAY : CC_ERROR;
}

// ---- The terminal

static char *prompt(EditLine *editor)
{
    (void)editor;
    return "> ";
}

static struct termios editing_mode;

static void resume_editing(int number)
{
    (void)number;
    tcsetattr(STDIN_FILENO, TCSANOW, &editing_mode);
}

// After Ctrl-Z the shell hands the terminal back in its own mode. EL_SIGNAL would mend that, but it
// also passes SIGTERM on to the whole process group.
static int read_key(Debugger *debugger)
{
    tcgetattr(STDIN_FILENO, &editing_mode);
    signal(SIGCONT, resume_editing);
    int byte = read_byte(debugger, STDIN_FILENO);
    signal(SIGCONT, SIG_DFL);
    return byte;
}

static int read_character(EditLine *editor, wchar_t *character)
{
    mbstate_t state = {0};
    for (;;) {
        int byte = read_key(console_of(editor)->debugger);
        if (byte < 0)
            return byte == END_OF_INPUT ? 0 : -1;
        size_t length = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (length <= 1)
            return 1;
        if (length == (size_t)-1)
            state = (mbstate_t){0};
    }
}

static EditLine *open_editor(Console *console, History *lines)
{
    EditLine *editor = el_init("ocsemu", stdin, stdout, stderr);
    history(lines, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    history(lines, &(HistEvent){0}, H_SETUNIQUE, 1);
    el_set(editor, EL_CLIENTDATA, console);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_HIST, history, lines);
    el_set(editor, EL_GETCFN, read_character);
    el_set(editor, EL_ADDFN, "complete", "Complete the word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_source(editor, NULL);
    return editor;
}

static void execute_typed(Console *console, History *lines, const char *line)
{
    HistEvent last;
    Error error;
    if (line[strspn(line, " \t\n")])
        history(lines, &last, H_ENTER, line);
    else if (console->may_repeat && history(lines, &last, H_FIRST) == 0)
        line = last.str;
    if (!console_execute(console, line, &error))
        report("%s", error.text);
}

static void read_terminal(Console *console)
{
    History *lines = history_init();
    EditLine *editor = open_editor(console, lines);
    for (bool goes_on = true; goes_on;) {
        el_resize(editor);
        const char *line = el_gets(editor, &(int){0});
        if (line && !signals_interrupted())
            execute_typed(console, lines, line);
        else
            putchar('\n');
        goes_on = (signals_take_ctrl_c() || (line && !signals_interrupted())) &&
                  !console->debugger->quitting;
    }
    el_end(editor);
    history_end(lines);
}

void console_interact(Console *console)
{
    if (isatty(STDIN_FILENO))
        read_terminal(console);
    else
        read_pipe(console);
}
