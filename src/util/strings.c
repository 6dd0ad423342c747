#include "util/strings.h"

#include <stdint.h>
#include <string.h>

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (uint8_t)letter;
}

// The last `length` bytes, or all if there are fewer.
static const char *tail(const char *text, size_t length)
{
    size_t whole = strlen(text);
    return whole > length ? text + whole - length : text;
}

bool string_starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool string_ends(const char *text, const char *end)
{
    return strcmp(tail(text, strlen(end)), end) == 0;
}

int string_compare_any_case(const char *text, const char *other, size_t most)
{
    for (size_t i = 0; i < most; i++)
        if (!text[i] || lower_case(text[i]) != lower_case(other[i]))
            return lower_case(text[i]) - lower_case(other[i]);
    return 0;
}

bool string_equal_any_case(const char *text, const char *other)
{
    return string_compare_any_case(text, other, SIZE_MAX) == 0;
}

bool string_starts_any_case(const char *text, const char *start)
{
    return string_compare_any_case(text, start, strlen(start)) == 0;
}

bool string_ends_any_case(const char *text, const char *end)
{
    return string_equal_any_case(tail(text, strlen(end)), end);
}

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

// Moves past both numbers.
static int compare_numbers(const char **text, const char **other)
{
    const char *a = *text + strspn(*text, "0"), *b = *other + strspn(*other, "0");
    size_t a_digits = count_digits(a), b_digits = count_digits(b);
    *text = a + a_digits;
    *other = b + b_digits;
    return a_digits != b_digits ? (int)a_digits - (int)b_digits : strncmp(a, b, a_digits);
}

static int natural_rank(char letter)
{
    return letter == '.' ? 1 : lower_case(letter);
}

int string_compare_naturally(const char *text, const char *other)
{
    int order = 0;
    for (const char *a = text, *b = other; !order && (*a || *b);)
        order = count_digits(a) && count_digits(b) ? compare_numbers(&a, &b)
                                                   : natural_rank(*a++) - natural_rank(*b++);
    return order ? order : strcmp(text, other);
}

// What follows the pattern's first item, if that fits the byte, and otherwise NULL.
static const char *match_one(const char *pattern, uint8_t byte)
{
    bool negated = pattern[0] == '[' && (pattern[1] == '!' || pattern[1] == '^');
    const char *item = pattern + 1 + negated;
    const char *end = pattern[0] == '[' && *item ? strchr(item + 1, ']') : NULL;
    if (!end)
        return *pattern == '?' || (uint8_t)*pattern == byte ? pattern + 1 : NULL;
    bool found = false;
    while (item < end) {
        const char *last = item[1] == '-' && item + 2 < end ? item + 2 : item;
        found |= byte >= (uint8_t)*item && byte <= (uint8_t)*last;
        item = last + 1;
    }
    return found != negated ? end + 1 : NULL;
}

// Only the last star ever needs to take more.
bool string_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        const char *next = match_one(pattern, (uint8_t)*text);
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (next) {
            pattern = next;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

char *string_next_field(char **rest, const char *separators)
{
    char *field = *rest;
    if (field && (*rest = strpbrk(field, separators)))
        *(*rest)++ = '\0';
    return field;
}

char *string_next_word(char **rest, const char *separators)
{
    char *word = string_next_field(rest, separators);
    while (word && !*word)
        word = string_next_field(rest, separators);
    return word;
}

const void *memory_find(const void *bytes, size_t size, const void *part, size_t part_size)
{
    for (const uint8_t *at = bytes; size >= part_size && size > 0; at++, size--)
        if (memcmp(at, part, part_size) == 0)
            return at;
    return NULL;
}
