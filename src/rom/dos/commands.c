// The commands that startup-sequences use. They take the place of the disk's own, which are mostly
// written in BCPL or reach into a Workbench screen that is not there.
#include "rom/dos/shell.h"

enum { COPY_BUFFER = 4096, RUN_STACK = 3072, LEAST_STACK = 1600 };

static int32_t take_number(char **arguments, int32_t otherwise)
{
    const char *word = shell_take_word(arguments);
    int32_t number = *word >= '0' && *word <= '9' ? 0 : otherwise;
    for (; *word >= '0' && *word <= '9'; word++)
        number = 10 * number + *word - '0';
    return number;
}

// Skips the word if it is the keyword.
static const char *take_after(char **arguments, const char *keyword)
{
    const char *word = shell_take_word(arguments);
    return same_name(word, keyword) ? shell_take_word(arguments) : word;
}

static int32_t code_for(bool succeeded)
{
    return succeeded ? 0 : RETURN_FAIL;
}

#define COMMAND(name)                                                                              \
    static int32_t name(Script *script __attribute__((unused)),                                    \
                        char *arguments __attribute__((unused)))

// ---- Text and files

COMMAND(echo)
{
    shell_print(shell_take_word(&arguments));
    if (!same_name(shell_take_word(&arguments), "noline"))
        shell_print("\n");
    return 0;
}

static bool copy_to_handle(const char *name, Bptr to)
{
    Bptr from = Open(name, MODE_OLDFILE);
    uint8_t *buffer = AllocVec(COPY_BUFFER, MEMF_REVERSE);
    int32_t count = from && to && buffer ? 1 : -1;
    while (count > 0 && (count = Read(from, buffer, COPY_BUFFER)) > 0)
        count = Write(to, buffer, count);
    FreeVec(buffer);
    Close(from);
    return count == 0;
}

COMMAND(type)
{
    return code_for(copy_to_handle(shell_take_word(&arguments), Output()));
}

COMMAND(copy)
{
    const char *from = take_after(&arguments, "from");
    char to[HOST_NAME_SIZE] = "";
    append_text(to, sizeof to, take_after(&arguments, "to"));
    Entry entry;
    if (!dos_exists(from, &entry) || entry.is_folder) { // before anything is emptied for it
        host_call(HOST_NO_FILE, from);
        return RETURN_FAIL;
    }
    if (dos_exists(to, &entry) && entry.is_folder) {
        append_text(to, sizeof to, *path_last_name(to) ? "/" : "");
        append_text(to, sizeof to, path_last_name(from));
    }
    Bptr file = Open(to, MODE_NEWFILE);
    bool copied = copy_to_handle(from, file);
    Close(file);
    return code_for(copied);
}

COMMAND(delete_file)
{
    bool deleted = true;
    for (const char *name; *(name = shell_take_word(&arguments));)
        if (!same_name(name, "quiet") && !same_name(name, "all"))
            deleted &= DeleteFile(name) != DOS_FALSE;
    return code_for(deleted);
}

COMMAND(make_folder)
{
    Bptr lock = CreateDir(shell_take_word(&arguments));
    UnLock(lock);
    return code_for(lock);
}

COMMAND(change_folder)
{
    Bptr lock = Lock(shell_take_word(&arguments), SHARED_LOCK);
    if (lock)
        UnLock(CurrentDir(lock));
    return code_for(lock);
}

COMMAND(assign)
{
    const char *name = shell_take_word(&arguments);
    Place place;
    return code_for(place_find(shell_take_word(&arguments), &place) && dos_assign(name, &place));
}

// ---- Running

static void run_in_background(void)
{
    char *line = this_process()->command_line;
    shell_run_line(line);
    FreeVec(line);
}

COMMAND(run)
{
    char *line = AllocVec(LINE_SIZE, MEMF_CLEAR);
    Process *process = line ? process_create("Background CLI", 0, RUN_STACK) : NULL;
    if (!process || !process_give_cli(process))
        return RETURN_FAIL;
    append_text(line, LINE_SIZE, arguments);
    process->command_line = line;
    ((Cli *)FROM_BPTR(process->cli))->default_stack = this_cli()->default_stack;
    process_start(process, run_in_background);
    return 0;
}

COMMAND(execute)
{
    return shell_run_script(shell_take_word(&arguments), script->is_startup);
}

COMMAND(stack)
{
    int32_t size = take_number(&arguments, 0);
    if (size >= LEAST_STACK)
        this_cli()->default_stack = (size + 3) / 4;
    return 0;
}

COMMAND(wait)
{
    int32_t count = take_number(&arguments, 1);
    const char *unit = shell_take_word(&arguments);
    Delay(50 * count * (same_name(unit, "min") || same_name(unit, "mins") ? 60 : 1));
    return 0;
}

COMMAND(no_fast_memory)
{
    for (uint32_t size; (size = AvailMem(MEMF_FAST | MEMF_LARGEST));)
        AllocMem(size, MEMF_FAST);
    return 0;
}

// ---- The course of a script

COMMAND(end)
{
    script->finished = true;
    return script->return_code;
}

// For what only tunes a system that is not there, and for marks in the script.
COMMAND(pass)
{
    return script->return_code;
}

static void skip_branch(Script *script)
{
    char line[LINE_SIZE];
    for (int depth = 1; depth && shell_read_line(script, line);) {
        const char *word = shell_take_word(&(char *){line});
        depth += same_name(word, "if") - same_name(word, "endif");
        if (depth == 1 && same_name(word, "else"))
            return;
    }
}

static bool holds(const Script *script, const char *word, char *rest)
{
    Entry entry;
    if (same_name(word, "exists"))
        return dos_exists(shell_take_word(&rest), &entry);
    if (same_name(word, "warn"))
        return script->return_code >= RETURN_WARN;
    if (same_name(word, "error"))
        return script->return_code >= RETURN_ERROR;
    if (same_name(word, "fail"))
        return script->return_code >= RETURN_FAIL;
    return same_name(word, take_after(&rest, "eq"));
}

COMMAND(begin_if)
{
    const char *word = shell_take_word(&arguments);
    bool negated = same_name(word, "not");
    if (negated)
        word = shell_take_word(&arguments);
    int32_t window = this_process()->window;
    this_process()->window = -1; // asking whether a disk is there must not wait for it
    if (holds(script, word, arguments) == negated)
        skip_branch(script);
    this_process()->window = window;
    return script->return_code;
}

COMMAND(begin_else)
{
    skip_branch(script);
    return script->return_code;
}

COMMAND(skip)
{
    const char *label = shell_take_word(&arguments);
    if (script->file && same_name(shell_take_word(&arguments), "back"))
        ((File *)FROM_BPTR(script->file))->position = 0;
    for (char line[LINE_SIZE], *rest; shell_read_line(script, rest = line);)
        if (same_name(shell_take_word(&rest), "lab") && same_name(shell_take_word(&rest), label))
            break;
    return 0;
}

// Disks often keep its version in its name.
static bool is_set_patch(const char *name)
{
    char start[10] = "";
    append_text(start, sizeof "setpatch", name);
    return same_name(start, "setpatch");
}

Command *shell_find_command(const char *name)
{
    // clang-format off
    static const struct {
        const char *name;
        Command *command;
    } commands[] = {
        {"assign", assign}, {"cd", change_folder}, {"copy", copy}, {"delete", delete_file},
        {"echo", echo}, {"else", begin_else}, {"endcli", end}, {"endshell", end},
        {"execute", execute}, {"if", begin_if}, {"makedir", make_folder},
        {"nofastmem", no_fast_memory}, {"quit", end}, {"run", run}, {"runback", run},
        {"skip", skip}, {"stack", stack}, {"type", type}, {"wait", wait},
    };
    static const char *const passed[] = {
        "add21k", "add36k", "add44k", "addbuffers", "alias", "binddrivers", "border", "borderoff",
        "clear", "closewb", "cls", "date", "endif", "failat", "fastfonts", "fastmemfirst", "ff",
        "lab", "loadwb", "mount", "noborder", "noclick", "path", "prompt", "resident", "setclock",
        "setfont", "setmap",
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (same_name(name, commands[i].name))
            return commands[i].command;
    for (size_t i = 0; i < COUNT_OF(passed); i++)
        if (same_name(name, passed[i]))
            return pass;
    return is_set_patch(name) ? pass : NULL;
}
