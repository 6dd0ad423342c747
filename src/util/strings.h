// What ISO C's <string.h> lacks. Case is that of ASCII, whatever the locale.
#ifndef OCS_UTIL_STRINGS_H
#define OCS_UTIL_STRINGS_H

#include <stdbool.h>
#include <stddef.h>

bool string_starts(const char *text, const char *start);
bool string_ends(const char *text, const char *end);

bool string_equal_any_case(const char *text, const char *other);
bool string_starts_any_case(const char *text, const char *start);
bool string_ends_any_case(const char *text, const char *end);
int string_compare_any_case(const char *text, const char *other, size_t most);

// As a person sorts names: in any case, "disk 9" before "disk 10", "a.adf" before "a (2).adf".
int string_compare_naturally(const char *text, const char *other);

// In the pattern, * is any run of bytes, ? any one, [a-z] one of those and [!a-z] any other.
bool string_matches(const char *pattern, const char *text);

// These end a piece of `*rest` with a zero, return it and move on; NULL when there is no more.
// A field may be empty, and a word may not.
char *string_next_field(char **rest, const char *separators);
char *string_next_word(char **rest, const char *separators);

// The first place where `part` lies in `bytes`, or NULL.
const void *memory_find(const void *bytes, size_t size, const void *part, size_t part_size);

#endif
