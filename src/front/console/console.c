// Finds and runs a command, and gives help on them.
#include "front/console/views.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool help(Call *call);

static bool quit(Call *call)
{
    return call->console->quitting = no_more_arguments(call);
}

static const ConsoleCommand own_commands[] = {
    {"help", "h", "[COMMAND]", help, "List the commands, or explain one."},
    {"quit", "q", "", quit, "End ocsemu."},
    {0},
};

static const struct {
    const char *title; // or NULL, to go on under the last
    const ConsoleCommand *commands;
} groups[] = {
    {"Running", run_commands},     {"Breaking", break_commands},  {"CPU", cpu_commands},
    {NULL, source_commands},       {NULL, symbol_commands},       {"Memory", memory_commands},
    {"Copper", copper_commands},   {"Blitter", blitter_commands}, {"Other chips", chip_commands},
    {"Display", display_commands}, {NULL, page_commands},         {"Time", dma_commands},
    {NULL, profile_commands},      {"Console", own_commands},
};

// Walks all the tables, from NULL to NULL.
static const ConsoleCommand *next_command(const ConsoleCommand *command, size_t *group)
{
    if (command && command[1].name)
        return command + 1;
    *group = command ? *group + 1 : 0;
    return *group < COUNT_OF(groups) ? groups[*group].commands : NULL;
}

#define FOR_EACH_COMMAND(command)                                                                  \
    size_t group;                                                                                  \
    for (const ConsoleCommand *(command) = NULL; ((command) = next_command(command, &group));)

bool save_picture(Call *call, Picture *picture, const char *path)
{
    bool saved = picture_save_png(picture, path, call->error);
    picture_free(picture);
    return saved;
}

// ---- Finding a command

// How much of the line the name and the spaces after it take up, or 0.
static size_t match_name(const char *name, const char *line)
{
    const char *at = line;
    if (!name || !name[0])
        return 0;
    for (; *name; name++) {
        size_t length = *name == ' ' ? strspn(at, " \t") : *name == *at;
        if (length == 0)
            return 0;
        at += length;
    }
    size_t gap = strspn(at, " \t");
    return gap || !*at || !isalpha((unsigned char)at[-1]) ? at + gap - line : 0;
}

static const ConsoleCommand *find_command(const char *line, size_t *length)
{
    const ConsoleCommand *found = NULL;
    *length = 0;
    FOR_EACH_COMMAND(command)
    {
        size_t by_name = match_name(command->name, line);
        size_t matched = MAX(by_name, match_name(command->letters, line));
        if (matched > *length) {
            *length = matched;
            found = command;
        }
    }
    return found;
}

static bool complain_of_unknown(const char *line, Error *error)
{
    int length = (int)strcspn(line, " \t");
    FOR_EACH_COMMAND(command)
    {
        if (strncmp(command->name, line, length) == 0 && command->name[length] == ' ')
            return FAIL(error, "unknown command '%.40s'; see 'help %.*s'", line, length, line);
    }
    return FAIL(error, "unknown command '%.*s'; 'help' lists the commands", MIN(length, 40), line);
}

static char *trim(char *line)
{
    size_t length = strlen(line);
    while (length > 0 && isspace((unsigned char)line[length - 1]))
        line[--length] = '\0';
    return line + strspn(line, " \t");
}

static Call call_of(Console *console, Error *error)
{
    return (Call){.console = console,
                  .debugger = console->debugger,
                  .machine = console->debugger->machine,
                  .error = error};
}

bool console_execute(Console *console, const char *line, Error *error)
{
    char *copy = string_copy(line), *text = trim(copy);
    size_t length;
    Call call = call_of(console, error);
    call.command = find_command(text, &length);
    call.rest = text + length;
    console->may_repeat = false;
    bool is_blank = !text[0] || text[0] == '#' || text[0] == ';';
    bool done =
        is_blank || (call.command ? call.command->run(&call) : complain_of_unknown(text, error));
    free(copy);
    return done;
}

bool console_is_waiting(const Console *console)
{
    return console->then;
}

void console_finish(Console *console)
{
    Call call = call_of(console, NULL);
    void (*then)(Call * call, void *context) = console->then;
    console->then = NULL;
    then(&call, console->then_context);
}

void console_stop_waiting(Console *console)
{
    console->then = NULL;
}

bool console_has_command(const char *line)
{
    size_t length;
    return find_command(line + strspn(line, " \t"), &length);
}

void console_report_stop(Console *console)
{
    Call call = call_of(console, NULL);
    show_stop(&call);
}

// ---- Help

static void say_usage(const Call *call, const ConsoleCommand *command)
{
    say(call, "  %-3s %s%s%s\n", command->letters ? command->letters : "", command->name,
        command->name[0] && command->arguments[0] ? " " : "", command->arguments);
}

static void list_commands(const Call *call)
{
    FOR_EACH_COMMAND(command)
    {
        if (command == groups[group].commands && groups[group].title)
            say(call, "%s\n", groups[group].title);
        say_usage(call, command);
    }
    say(call, "Numbers are hexadecimal, but counts and positions (N, V, H, X, Y, LINE) are decimal."
              "\n$ makes a number hexadecimal, ! decimal and %% binary.\n");
}

static bool help(Call *call)
{
    if (!call->rest[0]) {
        list_commands(call);
        return true;
    }
    bool found = false;
    FOR_EACH_COMMAND(command)
    {
        if (match_name(call->rest, command->name) ||
            (command->letters && strcmp(call->rest, command->letters) == 0)) {
            say_usage(call, command);
            say(call, "        %s\n", command->help);
            found = true;
        }
    }
    return found || complain_of_unknown(call->rest, call->error);
}

// ---- Completion

static void list_completions(Console *console, const char *before, NameVisitor *visit,
                             void *context)
{
    before += strspn(before, " \t");
    before += match_name("help", before);
    size_t length = strlen(before);
    FOR_EACH_COMMAND(command)
    {
        char word[32];
        if (strncmp(command->name, before, length) == 0 &&
            sscanf(command->name + length, "%31s", word) == 1)
            visit(context, word);
    }
    const ConsoleCommand *command = find_command(before, &length);
    if (!command)
        return;
    for (const char *at = command->arguments; *at; at++) {
        char word[32];
        if (sscanf(at, "%31[a-z]", word) == 1) {
            at += strlen(word) - 1;
            if (strcmp(word, "if") != 0)
                visit(context, word);
        }
    }
    if (strstr(before, " if ") || strstr(command->arguments, "ADDR") ||
        strncmp(command->arguments, "EXPR", 4) == 0 || strstr(command->arguments, "REGISTER"))
        expression_list_names(debugger_scope(console->debugger), visit, context);
}

typedef struct {
    const char *typed;
    StringList words;
} Completion;

static void offer(void *context, const char *word)
{
    Completion *completion = context;
    if (strncmp(word, completion->typed, strlen(completion->typed)) == 0)
        string_list_add(&completion->words, string_copy(word));
}

static int by_spelling(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

StringList console_complete(Console *console, const char *before, const char *word)
{
    Completion completion = {.typed = word};
    list_completions(console, before, offer, &completion);
    StringList words = completion.words;
    if (words.count > 1)
        qsort(words.items, words.count, sizeof *words.items, by_spelling);
    completion.words.count = 0;
    for (size_t i = 0; i < words.count; i++) {
        size_t *kept = &completion.words.count;
        if (*kept > 0 && strcmp(words.items[*kept - 1], words.items[i]) == 0)
            free(words.items[i]);
        else
            words.items[(*kept)++] = words.items[i];
    }
    return completion.words;
}
