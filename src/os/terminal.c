#include "os/terminal.h"

#include "os/channel.h"
#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

bool terminal_is_input(void)
{
    return uv_guess_handle(0) == UV_TTY;
}

#ifdef _WIN32

// The console of Windows edits lines and recalls them by itself. It knows no completion.
struct Terminal {
    Channel *input;
    const char *prompt;
    bool prompted, ended;
    Bytes line;
};

bool terminal_is_ours(void)
{
    return terminal_is_input();
}

Terminal *terminal_open(const char *prompt, Completer *complete, void *context)
{
    (void)complete, (void)context;
    Terminal *terminal = memory_allocate(sizeof *terminal);
    Error error;
    *terminal = (Terminal){.input = channel_open("-", &error), .prompt = prompt};
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    channel_close(terminal->input);
    bytes_free(&terminal->line);
    free(terminal);
}

const char *terminal_read_line(Terminal *terminal)
{
    enum { CTRL_D = 4, CTRL_Z = 26 };
    if (!terminal->prompted) {
        fputs(terminal->prompt, stdout);
        fflush(stdout);
        terminal->prompted = true;
        terminal->line.size = 0;
    }
    int byte;
    while ((byte = channel_read(terminal->input)) >= 0 && byte != '\n')
        if (byte != '\r')
            bytes_append(&terminal->line, &(char){(char)byte}, 1);
    if (byte == CHANNEL_EMPTY)
        return NULL;
    bytes_append(&terminal->line, "", 1);
    const char *line = (const char *)terminal->line.data;
    terminal->prompted = false;
    terminal->ended = byte == CHANNEL_ENDED || line[0] == CTRL_D || line[0] == CTRL_Z;
    return terminal->ended ? NULL : line;
}

void terminal_leave_line(Terminal *terminal, bool keep_typing)
{
    (void)keep_typing;
    if (terminal->prompted)
        putchar('\n');
    terminal->prompted = false;
}

#else

#include <glob.h>
#include <histedit.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

enum { REMEMBERED_LINES = 1000, MOST_LISTED_WORDS = 100 };

// libedit waits for its keys, in the middle of a search too. So it gets a thread, which takes turns
// with the caller's: the two never run at once.
struct Terminal {
    Channel *input;
    const char *prompt;
    Completer *complete;
    void *context;
    EditLine *editor;
    History *lines;

    uv_thread_t thread;
    uv_sem_t editors_turn, callers_turn;
    int byte; // for the editor. CHANNEL_EMPTY gives up the line
    bool editing, ended, closing;
    const char *line;
    char *kept; // from the line that was left
};

static Terminal *terminal_of(EditLine *editor)
{
    void *terminal = NULL;
    el_get(editor, EL_CLIENTDATA, &terminal);
    return terminal;
}

// ---- Completion

static void offer_files(const char *typed, StringList *words)
{
    char *pattern = string_format("%s*", typed);
    glob_t found;
    if (glob(pattern, GLOB_MARK, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (strncmp(found.gl_pathv[i], typed, strlen(typed)) == 0)
                string_list_add(words, string_copy(found.gl_pathv[i]));
    globfree(&found);
    free(pattern);
}

static void list_words(StringList *words)
{
    putchar('\n');
    for (size_t i = 0; i < words->count && i < MOST_LISTED_WORDS; i++) {
        text_make_printable(words->items[i]);
        printf("%s  ", words->items[i]);
    }
    puts(words->count > MOST_LISTED_WORDS ? "..." : "");
}

// Types what all the words have in common, or lists them if that is nothing more.
static void apply_completion(EditLine *editor, size_t typed, StringList *words)
{
    char *first = words->items[0];
    size_t common = strlen(first);
    for (size_t i = 1; i < words->count; i++)
        while (strncmp(first, words->items[i], common) != 0)
            common--;
    bool is_whole = words->count == 1 && first[common - 1] != '/';
    char *addition =
        string_format("%.*s%s", (int)(common - typed), first + typed, is_whole ? " " : "");
    if (addition[0])
        el_insertstr(editor, addition);
    else
        list_words(words);
    free(addition);
}

static unsigned char complete_word(EditLine *editor, int key)
{
    (void)key;
    const Terminal *terminal = terminal_of(editor);
    const LineInfo *line = el_line(editor);
    const char *start = line->cursor;
    while (start > line->buffer && !strchr(" \t([+=&|", start[-1]))
        start--;
    char *before = string_format("%.*s", (int)(start - line->buffer), line->buffer);
    char *word = string_format("%.*s", (int)(line->cursor - start), start);
    StringList words = {0};
    terminal->complete(terminal->context, before, word, &words);
    if (words.count == 0 && before[0])
        offer_files(word, &words);
    bool found = words.count > 0;
    if (found)
        apply_completion(editor, strlen(word), &words);
    string_list_free(&words);
    free(word);
    free(before);
    return found ? CC_REDISPLAY : CC_ERROR;
}

// ---- The editor's thread

static struct termios editing_mode;

static void resume_editing(int number)
{
    (void)number;
    tcsetattr(STDIN_FILENO, TCSANOW, &editing_mode);
}

static void await_turn(Terminal *terminal)
{
    uv_sem_post(&terminal->callers_turn);
    uv_sem_wait(&terminal->editors_turn);
}

// After Ctrl-Z the shell hands the terminal back in its own mode. EL_SIGNAL would mend that, but it
// also passes SIGTERM on to the whole process group.
static int read_key(Terminal *terminal)
{
    tcgetattr(STDIN_FILENO, &editing_mode);
    signal(SIGCONT, resume_editing);
    await_turn(terminal);
    signal(SIGCONT, SIG_DFL);
    return terminal->byte;
}

static int read_character(EditLine *editor, wchar_t *character)
{
    mbstate_t state = {0};
    for (;;) {
        int byte = read_key(terminal_of(editor));
        if (byte < 0)
            return byte == CHANNEL_ENDED ? 0 : -1;
        size_t length = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (length <= 1)
            return 1;
        if (length == (size_t)-1)
            state = (mbstate_t){0};
    }
}

static void edit_lines(void *argument)
{
    Terminal *terminal = argument;
    for (await_turn(terminal); !terminal->closing; await_turn(terminal)) {
        terminal->editing = true;
        el_resize(terminal->editor);
        if (terminal->kept)
            el_push(terminal->editor, terminal->kept);
        terminal->line = el_gets(terminal->editor, &(int){0});
        terminal->editing = false;
    }
}

// ---- The caller's thread

static void give_turn(Terminal *terminal, int byte)
{
    terminal->byte = byte;
    uv_sem_post(&terminal->editors_turn);
    uv_sem_wait(&terminal->callers_turn);
}

static char *give_prompt(EditLine *editor)
{
    return (char *)terminal_of(editor)->prompt;
}

static void open_editor(Terminal *terminal)
{
    History *lines = terminal->lines = history_init();
    EditLine *editor = terminal->editor = el_init("ocsemu", stdin, stdout, stderr);
    history(lines, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    history(lines, &(HistEvent){0}, H_SETUNIQUE, 1);
    el_set(editor, EL_CLIENTDATA, terminal);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, give_prompt);
    el_set(editor, EL_HIST, history, lines);
    el_set(editor, EL_GETCFN, read_character);
    el_set(editor, EL_ADDFN, "complete", "Complete the word", complete_word);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_source(editor, NULL);
}

bool terminal_is_ours(void)
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

Terminal *terminal_open(const char *prompt, Completer *complete, void *context)
{
    Terminal *terminal = memory_allocate(sizeof *terminal);
    *terminal = (Terminal){.input = channel_open("-", &(Error){""}),
                           .prompt = prompt,
                           .complete = complete,
                           .context = context};
    open_editor(terminal);
    if (uv_sem_init(&terminal->editors_turn, 0) || uv_sem_init(&terminal->callers_turn, 0) ||
        uv_thread_create(&terminal->thread, edit_lines, terminal))
        memory_exhausted();
    uv_sem_wait(&terminal->callers_turn);
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    terminal_leave_line(terminal, false);
    terminal->closing = true;
    uv_sem_post(&terminal->editors_turn);
    uv_thread_join(&terminal->thread);
    uv_sem_destroy(&terminal->editors_turn);
    uv_sem_destroy(&terminal->callers_turn);
    el_end(terminal->editor);
    history_end(terminal->lines);
    channel_close(terminal->input);
    free(terminal->kept);
    free(terminal);
}

const char *terminal_read_line(Terminal *terminal)
{
    if (!terminal->editing)
        give_turn(terminal, 0);
    free(terminal->kept);
    terminal->kept = NULL;
    for (int byte; terminal->editing && (byte = channel_read(terminal->input)) != CHANNEL_EMPTY;)
        give_turn(terminal, byte);
    if (terminal->editing)
        return NULL;
    const char *line = terminal->line;
    terminal->ended = !line;
    if (!line)
        putchar('\n');
    else if (line[strspn(line, " \t\n")])
        history(terminal->lines, &(HistEvent){0}, H_ENTER, line);
    return line;
}

void terminal_leave_line(Terminal *terminal, bool keep_typing)
{
    if (!terminal->editing)
        return;
    const LineInfo *line = el_line(terminal->editor);
    if (keep_typing && line->lastchar > line->buffer)
        terminal->kept = string_format("%.*s", (int)(line->lastchar - line->buffer), line->buffer);
    while (terminal->editing)
        give_turn(terminal, CHANNEL_EMPTY);
    putchar('\n');
}

#endif

bool terminal_has_ended(const Terminal *terminal)
{
    return terminal->ended;
}
