#include "front/console/command.h"

#include "util/path.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t";

static size_t word_length(const char *text)
{
    size_t length = 0;
    char quote = '\0';
    for (int depth = 0; text[length] && (quote || depth > 0 || !strchr(spaces, text[length]));
         length++) {
        char letter = text[length];
        if (quote)
            quote = letter == quote ? '\0' : quote;
        else if (length == 0 && (letter == '"' || letter == '\''))
            quote = letter;
        else
            depth += (letter == '(' || letter == '[') - (letter == ')' || letter == ']');
    }
    return length;
}

static char *after_word(char *text)
{
    text += word_length(text);
    return text + strspn(text, spaces);
}

static bool begins_with_word(const char *text, const char *word)
{
    return word_length(text) == strlen(word) && string_starts_any_case(text, word);
}

// A symbol may be called "hits" or "print", but then nothing follows it, or no number or text does.
static bool begins_break_option(const Call *call)
{
    char first = *after_word(call->rest);
    return strstr(call->command->arguments, "[if EXPR]") &&
           ((next_word_is(call, "hits") && first && strchr("0123456789$!", first)) ||
            (next_word_is(call, "print") && (first == '"' || first == '\'')));
}

bool has_argument(const Call *call)
{
    return call->rest[0] && !next_word_is(call, "if") && !begins_break_option(call);
}

bool next_word_is(const Call *call, const char *word)
{
    return begins_with_word(call->rest, word);
}

bool accept_word(Call *call, const char *word)
{
    bool found = next_word_is(call, word);
    call->rest = found ? after_word(call->rest) : call->rest;
    return found;
}

bool complain_of_usage(Call *call)
{
    const ConsoleCommand *command = call->command;
    const char *name = command->name[0] ? command->name : command->letters;
    const char *gap = command->arguments[0] ? " " : "";
    if (call->rest[0])
        return FAIL(call->error, "unexpected '%.40s'; usage: %s%s%s", call->rest, name, gap,
                    command->arguments);
    return FAIL(call->error, "an argument is missing; usage: %s%s%s", name, gap,
                command->arguments);
}

bool no_more_arguments(Call *call)
{
    return !call->rest[0] || complain_of_usage(call);
}

bool take_word(Call *call, char **word)
{
    char *start = *word = call->rest;
    size_t length = word_length(start);
    if (length == 0)
        return complain_of_usage(call);
    call->rest = after_word(start);
    start[length] = '\0';
    if (start[0] != '"' && start[0] != '\'')
        return true;
    if (length < 2 || start[length - 1] != start[0])
        return FAIL(call->error, "the closing quote is missing from %.40s", start);
    start[length - 1] = '\0';
    *word = start + 1;
    return true;
}

static bool take_in_radix(Call *call, Radix radix, uint32_t *value)
{
    char *word;
    return take_word(call, &word) &&
           expression_evaluate(debugger_scope(call->debugger), word, radix, value, call->error);
}

bool take_value(Call *call, uint32_t *value)
{
    return take_in_radix(call, HEXADECIMAL, value);
}

bool take_address(Call *call, uint32_t *address)
{
    if (!take_value(call, address))
        return false;
    *address &= ADDRESS_MASK;
    return true;
}

bool take_number(Call *call, uint32_t least, uint32_t most, uint32_t *number)
{
    return take_in_radix(call, DECIMAL, number) &&
           ((*number >= least && *number <= most) ||
            FAIL(call->error, "%d is not between %u and %u", (int32_t)*number, least, most));
}

bool take_optional_number(Call *call, uint32_t least, uint32_t most, uint32_t *number)
{
    return !has_argument(call) || take_number(call, least, most, number);
}

bool take_place(Call *call, char **text)
{
    *text = call->rest;
    if (!has_argument(call))
        return complain_of_usage(call);
    char *end = call->rest;
    for (; has_argument(call); call->rest = after_word(call->rest))
        end = call->rest + word_length(call->rest);
    *end = '\0';
    return true;
}

bool take_expression(Call *call, uint32_t *value)
{
    char *text;
    return take_place(call, &text) && expression_evaluate(debugger_scope(call->debugger), text,
                                                          HEXADECIMAL, value, call->error);
}

bool take_path(Call *call, char **path)
{
    if (!take_word(call, path))
        return false;
    char *with_slashes = path_with_slashes(*path);
    memcpy(*path, with_slashes, strlen(*path));
    free(with_slashes);
    return true;
}
