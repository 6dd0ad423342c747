// Runs scripts and the programs in them, as the CLI does.
#include "rom/dos/shell.h"

#include "rom/devices/devices.h"
#include "rom/graphics/graphics.h"

void bcpl_call(void); // in table.S

// A2 is BCPL's global vector. Small intros take IntuitionBase from it, and only that entry is
// there.
enum { GLOBAL_INTUITION_BASE = 0x170 };

void shell_print(const char *text)
{
    Write(Output(), text, strlen(text));
}

// ---- Programs

static void set_command_name(Cli *cli, const char *name)
{
    cli->name[1] = 0;
    append_text((char *)cli->name + 1, sizeof cli->name - 1, name);
    cli->name[0] = strlen((char *)cli->name + 1);
}

// A program gets its arguments in A0 and their length in D0, with a newline at the end.
static int32_t call_program(Bptr segments, const char *arguments, uint8_t *stack, bool hand_over)
{
    Process *process = this_process();
    Task *task = &process->task;
    uint32_t size = 4 * this_cli()->default_stack;
    char *line = (char *)stack + size;
    append_text(line, LINE_SIZE - 1, arguments);
    append_text(line, LINE_SIZE, "\n");

    void *lower = task->stack_lower, *upper = task->stack_upper, *exit = process->return_address;
    task->stack_lower = stack;
    task->stack_upper = stack + size;
    Registers registers = {.d0 = strlen(line),
                           .d2 = size,
                           .a0 = line,
                           .a1 = stack,
                           .a2 = (uint8_t *)&system()->intuition - GLOBAL_INTUITION_BASE,
                           .a3 = FROM_BPTR(segments),
                           .a5 = bcpl_call,
                           .a6 = SysBase};
    if (hand_over) {
        CUSTOM(INTENA) = INT_INTEN; // the hand-over turns them on again
        graphics_skip_next_field();
        if (dos()->boot_volume == VOLUME_HOST)
            system()->ticks = 0; // the time of day must not tell how long loading took
    }
    int32_t code =
        start_program(&(Launch){(Bptr *)FROM_BPTR(segments) + 1, &registers, stack + size, size,
                                &process->return_address, hand_over});
    task->stack_lower = lower;
    task->stack_upper = upper;
    process->return_address = exit;
    return code;
}

static int32_t fail_to_start(const char *name, bool fatal)
{
    StartFailure failure =
        IoErr() == ERROR_FILE_NOT_OBJECT ? START_NOT_EXECUTABLE : START_NO_COMMAND;
    if (fatal)
        stop_unable_to_start(IoErr() == ERROR_NO_FREE_STORE ? START_NO_MEMORY : failure, name);
    shell_print("Unable to run ");
    shell_print(name);
    shell_print("\n");
    return RETURN_ERROR;
}

static Bptr load_command(const char *name)
{
    Bptr segments = LoadSeg(name, 0, 0);
    if (segments || IoErr() == ERROR_NO_FREE_STORE || IoErr() == ERROR_FILE_NOT_OBJECT)
        return segments;
    char path[HOST_NAME_SIZE] = "C:";
    append_text(path, sizeof path, name);
    return path_last_name(name) == name ? LoadSeg(path, 0, 0) : 0;
}

static int32_t run_program(Script *script, const char *name, const char *arguments)
{
    Cli *cli = this_cli();
    Bptr segments = load_command(name), outer = cli->module;
    uint8_t *stack = segments ? AllocVec(4 * cli->default_stack + LINE_SIZE, MEMF_CLEAR) : NULL;
    if (!stack) {
        if (segments)
            dos_fail(ERROR_NO_FREE_STORE);
        UnLoadSeg(segments);
        script->has_failed = true;
        return fail_to_start(name, script->is_startup);
    }
    set_command_name(cli, name);
    cli->module = segments;
    trackdisk_rest();
    host_call(HOST_SEGMENTS, segments);
    cli->return_code = call_program(segments, arguments, stack, script->is_startup);
    UnLoadSeg(cli->module); // a program that stays has cleared it
    cli->module = outer;
    FreeVec(stack);
    return cli->return_code;
}

int32_t shell_run_executable(const char *name)
{
    return run_program(&(Script){.is_startup = true}, name, "");
}

// ---- Lines

static char *skip_spaces(char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

// Within quotes, an asterisk escapes a newline (N), the escape code (E) or the next letter.
static char take_quoted_letter(char **from)
{
    char letter = *(*from)++;
    if (letter != '*' || !**from)
        return letter;
    letter = *(*from)++;
    if (to_upper(letter) == 'N')
        return '\n';
    return to_upper(letter) == 'E' ? '\033' : letter;
}

char *shell_take_word(char **line)
{
    char *from = skip_spaces(*line), *word = from, *to = from;
    if (*from == '"') {
        for (from++; *from && *from != '"';)
            *to++ = take_quoted_letter(&from);
    } else {
        while (*from && *from != ' ' && *from != '\t')
            to = ++from;
    }
    *line = *from ? skip_spaces(from + 1) : from;
    *to = 0;
    return word;
}

static void remove_comment(char *line)
{
    char *end = line;
    for (bool quoted = false; *end && (quoted || *end != ';'); end++)
        quoted ^= *end == '"';
    while (end > line && (uint8_t)end[-1] <= ' ')
        end--;
    *end = 0;
}

bool shell_read_line(Script *script, char line[LINE_SIZE])
{
    size_t length = 0;
    char letter = 0;
    while (script->file && Read(script->file, &letter, 1) == 1 && letter != '\n')
        if (length + 1 < LINE_SIZE)
            line[length++] = letter;
    line[length] = 0;
    remove_comment(line);
    return length || letter == '\n';
}

typedef struct {
    Bptr input, output;
} Streams;

// Gives the files that it has opened, or 0.
static Streams take_redirections(char **line)
{
    Streams opened = {0};
    while (**line == '>' || **line == '<') {
        bool is_output = **line == '>', appends = is_output && (*line)[1] == '>';
        while (**line == '>' || **line == '<')
            ++*line;
        const char *name = shell_take_word(line);
        if (is_output && !opened.output)
            opened.output = Open(name, appends ? MODE_READWRITE : MODE_NEWFILE);
        else if (!is_output && !opened.input)
            opened.input = Open(name, MODE_OLDFILE);
        if (appends)
            Seek(opened.output, 0, OFFSET_END);
    }
    return opened;
}

// A stream of 0 stays as it is. Gives those from before.
static Streams redirect(Streams streams)
{
    Process *process = this_process();
    Streams before = {process->input, process->output};
    process->input = streams.input ? streams.input : before.input;
    process->output = streams.output ? streams.output : before.output;
    return before;
}

static int32_t run_command(Script *script, char *line)
{
    const char *name = shell_take_word(&line);
    if (!*name || *name == '.') // a script's parameters are declared after a dot
        return script->return_code;
    Streams opened = take_redirections(&line), before = redirect(opened);
    Command *command = shell_find_command(path_last_name(name));
    int32_t code = command ? command(script, line) : run_program(script, name, line);
    redirect(before);
    Close(opened.input);
    Close(opened.output);
    return code;
}

static void run_lines(Script *script)
{
    char *line = AllocVec(LINE_SIZE, MEMF_ANY);
    if (!line)
        script->return_code = RETURN_FAIL;
    while (line && !script->finished && shell_read_line(script, line))
        script->return_code = run_command(script, line);
    FreeVec(line);
}

int32_t shell_run_line(char *line)
{
    remove_comment(line);
    return run_command(&(Script){0}, line);
}

// Demos return with anything in D0, so a script goes on whatever the code is.
int32_t shell_run_script(const char *name, bool is_startup)
{
    Script script = {.file = Open(name, MODE_OLDFILE), .is_startup = is_startup};
    if (!script.file)
        return RETURN_FAIL;
    run_lines(&script);
    Close(script.file);
    return script.return_code;
}

// After the commands come any more that `input` has.
int32_t Execute(const char *commands, Bptr input, Bptr output)
{
    Process *process = this_process();
    char *copy = AllocVec(strlen(commands) + 1, MEMF_CLEAR);
    if (!copy || !process || (!process->cli && !process_give_cli(process))) {
        FreeVec(copy);
        return DOS_FALSE;
    }
    memcpy(copy, commands, strlen(commands) + 1);
    Script script = {0};
    Streams before = redirect((Streams){input, output ? output : dos()->console});
    for (char *line = copy, *end; *line && !script.finished; line = end) {
        for (end = line; *end && *end != '\n';)
            end++;
        if (*end)
            *end++ = 0;
        remove_comment(line);
        script.return_code = run_command(&script, line);
    }
    FreeVec(copy);
    script.file = input;
    run_lines(&script);
    redirect(before);
    return script.has_failed ? DOS_FALSE : DOS_TRUE;
}
