// The shell command that opens the same run in the debugger.
#include "front/cli/command.h"
#include "util/text.h"

#include <string.h>

static void add_shell_word(StringBuilder *line, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:@+,";
    bool quoted = word[strspn(word, plain)];
    string_add(line, "%s", quoted ? "'" : "");
    for (; *word; word++)
        string_add(line, *word == '\'' ? "'\\''" : "%c", *word);
    string_add(line, "%s", quoted ? "'" : "");
}

static bool is_for_debugger(const Option *option, const char *left_out)
{
    return strcmp(option->name, left_out) != 0 && strcmp(option->name, "json") != 0 &&
           (option_find(debug_command.options, option->name) ||
            option_find(machine_option_table, option->name));
}

char *debug_command_line(const Arguments *arguments, const char *left_out)
{
    StringBuilder line = {0};
    string_add(&line, "ocsemu debug");
    for (size_t i = 0; i < arguments->paths.count; i++) {
        const char *path = arguments->paths.items[i];
        string_add(&line, path[0] == '-' && path[1] ? " ./" : " ");
        add_shell_word(&line, path);
    }
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const Flag *flag = &arguments->flags.items[i];
        if (is_for_debugger(flag->option, left_out)) {
            string_add(&line, " --%s%s", flag->option->name, flag->value ? "=" : "");
            add_shell_word(&line, flag->value ? flag->value : "");
        }
    }
    text_make_printable(line.text);
    return line.text;
}
