#include "front/console/command.h"

#include <string.h>
#include <strings.h>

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
    return word_length(text) == strlen(word) && strncasecmp(text, word, strlen(word)) == 0;
}

bool has_argument(const Call *call)
{
    return call->rest[0] && !next_word_is(call, "if");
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

bool take_expression(Call *call, uint32_t *value)
{
    char *start = call->rest;
    if (!has_argument(call))
        return complain_of_usage(call);
    while (has_argument(call))
        call->rest = after_word(call->rest);
    if (call->rest[0])
        call->rest[-1] = '\0';
    return expression_evaluate(debugger_scope(call->debugger), start, HEXADECIMAL, value,
                               call->error);
}

bool take_condition(Call *call, char **condition)
{
    *condition = NULL;
    if (!accept_word(call, "if"))
        return no_more_arguments(call);
    *condition = call->rest;
    return expression_check(debugger_scope(call->debugger), *condition, call->error);
}
