#include "front/cli/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Command *command;
    Arguments *arguments;
    char **next;
} Parser;

static bool is_long_flag(const char *word)
{
    return strncmp(word, "--", 2) == 0;
}

// `value` is what followed an equals sign, or NULL.
static bool set_flag(Parser *parser, const char *flag, const char *value, Error *error)
{
    const char *name = is_long_flag(flag) ? flag + 2 : flag;
    const Option *own = option_find(parser->command->options, name);
    const Option *option = own ? own : option_find(machine_option_table, name);
    if (!option || (!own && parser->command->needs_no_machine))
        return FAIL(error, "unknown flag %s; see 'ocsemu %s --help'", flag, parser->command->name);
    if (!value && option->argument && (!*parser->next || is_long_flag(*parser->next)))
        return FAIL(error, "%s needs a value: %s %s", flag, flag, option->argument);
    Flag given = {option, value || !option->argument ? value : *parser->next++};
    LIST_APPEND(&parser->arguments->flags, given);
    value = given.value ? given.value : "yes";
    void *settings = own ? parser->arguments->settings : &parser->arguments->machine;
    return option_set(option, settings, value, error) || FAIL(error, "%s: %s", flag, error->text);
}

static bool parse_flag(Parser *parser, const char *word, Error *error)
{
    size_t length = strcspn(word, "=");
    char *flag = string_format("%.*s", (int)length, word);
    bool ok = set_flag(parser, flag, word[length] ? word + length + 1 : NULL, error);
    free(flag);
    return ok;
}

bool command_parse(const Command *command, char **words, Arguments *arguments, Error *error)
{
    *arguments = (Arguments){
        .machine = machine_options_default(),
        .settings = memory_allocate(command->settings_size),
    };
    Parser parser = {command, arguments, words};
    bool flags_ended = false;
    while (*parser.next) {
        const char *word = *parser.next++;
        if (flags_ended || word[0] != '-' || !word[1])
            LIST_APPEND(&arguments->paths, word);
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            arguments->help = true;
        else if (!parse_flag(&parser, word, error))
            return false;
    }
    return true;
}

void arguments_free(const Command *command, Arguments *arguments)
{
    if (command->free_settings)
        command->free_settings(arguments->settings);
    free(arguments->flags.items);
    free(arguments->paths.items);
    free(arguments->settings);
    machine_options_free(&arguments->machine);
}

static void print_options(const char *heading, const Option *table)
{
    enum { HELP_COLUMN = 26 };
    printf("\n%s\n", heading);
    for (const Option *option = table; option->name; option++) {
        int width = printf("  --%s %s", option->name, option->argument ? option->argument : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}

void command_print_help(const Command *command)
{
    printf("Usage: ocsemu %s %s\n\n%s.\n", command->name, command->usage, command->summary);
    print_options("Flags:", command->options);
    if (!command->needs_no_machine)
        print_options("Machine flags:", machine_option_table);
}
