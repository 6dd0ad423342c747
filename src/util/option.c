#include "util/option.h"

#include "core/base/base.h"
#include "util/strings.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

const Option *option_find(const Option *table, const char *name)
{
    for (const Option *option = table; option->name; option++)
        if (string_equal_any_case(option->name, name))
            return option;
    return NULL;
}

bool option_set(const Option *option, void *settings, const char *text, Error *error)
{
    return option->parse((char *)settings + option->offset, text, error);
}

bool parse_number(const char *text, int64_t least, int64_t most, int64_t *number, Error *error)
{
    bool dollar = text[0] == '$';
    bool hexadecimal = dollar || string_starts_any_case(text, "0x");
    char *end;
    int64_t value = strtoll(text + dollar, &end, hexadecimal ? 16 : 10);
    if (end == text + dollar || *end || isspace((uint8_t)text[0]) || value < least || value > most)
        return FAIL(error, "'%s' is not a whole number from %" PRId64 " to %" PRId64, text, least,
                    most);
    *number = value;
    return true;
}

bool option_parse_switch(void *field, const char *text, Error *error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (string_equal_any_case(text, words[i])) {
            *(bool *)field = i % 2;
            return true;
        }
    }
    return FAIL(error, "'%s' is neither yes nor no", text);
}

bool option_parse_text(void *field, const char *text, Error *error)
{
    *(const char **)field = text;
    return text[0] || FAIL(error, "the value is empty");
}

bool option_parse_path(void *field, const char *text, Error *error)
{
    return option_parse_text(field, text, error) || FAIL(error, "the file name is empty");
}

bool option_parse_count(void *field, const char *text, Error *error)
{
    return parse_number(text, 1, INT32_MAX, field, error);
}
