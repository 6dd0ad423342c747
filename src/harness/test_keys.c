// The keys of a test file, and how their values are written.
#include "core/base/base.h"
#include "harness/test_file.h"
#include "ocsemu/ocsemu.h"
#include "util/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { TALLEST_PICTURE = 2 * OCS_PAL_FIELD_HEIGHT, ADDRESS_SPACE = 1 << 24 };

static bool parse_program(void *field, const char *text, Error *error)
{
    PathList *programs = field;
    LIST_APPEND(programs, text);
    return option_parse_path(&programs->items[programs->count - 1], text, error);
}

// A reason, or a plain yes or no. "no sprites" is a reason, but "no, fixed" may be either.
static bool parse_expected_failure(void *field, const char *text, Error *error)
{
    size_t length = strcspn(text, " \t,.:;!(-#/");
    char *word = string_format("%.*s", (int)length, text);
    bool expected = true;
    option_parse_switch(&expected, word, &(Error){0});
    free(word);
    const char *rest = text + length + strspn(text + length, " \t");
    if (expected || isalnum((uint8_t)*rest) || (text[length] == '-' && isalpha((uint8_t)rest[1])))
        return option_parse_text(field, text, error);
    return !*rest || *rest == '#' ||
           FAIL(error, "'%s' may be a no or a reason; put a remark after ';'", text);
}

static bool parse_from_zero(void *field, const char *text, Error *error)
{
    return parse_number(text, 0, INT32_MAX, field, error);
}

static bool parse_tolerance(void *field, const char *text, Error *error)
{
    return parse_number(text, 0, UINT8_MAX, field, error);
}

static bool parse_rectangle(void *field, const char *text, Error *error)
{
    char *copy = string_copy(text), *rest = copy;
    int64_t numbers[4] = {0};
    size_t count = 0;
    char *word = string_next_word(&rest, " \t,");
    for (; word && count < COUNT_OF(numbers); word = string_next_word(&rest, " \t,"))
        if (!parse_number(word, 0, INT16_MAX, &numbers[count++], error))
            break;
    bool ok = !word && numbers[2] > 0 && numbers[3] > 0;
    free(copy);
    Rectangle *area = field;
    *area = (Rectangle){(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3]};
    if (!ok)
        return FAIL(error, "'%s' is not X Y WIDTH HEIGHT", text);
    return (area->x + area->width <= OCS_FIELD_WIDTH &&
            area->y + area->height <= TALLEST_PICTURE) ||
           FAIL(error, "'%s', as X Y WIDTH HEIGHT, does not fit in a picture of %d x %d", text,
                OCS_FIELD_WIDTH, TALLEST_PICTURE);
}

static bool parse_ignore(void *field, const char *text, Error *error)
{
    Rectangle area;
    if (!parse_rectangle(&area, text, error))
        return false;
    LIST_APPEND((RectangleList *)field, area);
    return true;
}

static bool parse_rate(void *field, const char *text, Error *error)
{
    char *unit;
    double rate = strtod(text, &unit);
    unit += *unit == ' ';
    if (!(rate >= 0.1 && rate <= 60) || (*unit && !string_equal_any_case(unit, "Hz")))
        return FAIL(error, "'%s' is not a rate from 0.1 to 60, such as 25 or 12.5", text);
    *(int64_t *)field = (int64_t)(rate * 1000 + 0.5);
    return true;
}

static bool parse_sign(void *field, const char *text, Error *error)
{
    static const char *const names[] = {"marks", "bitplanes", "pixels"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *(PictureSign *)field = (PictureSign)i;
        if (string_equal_any_case(text, names[i]))
            return true;
    }
    return FAIL(error, "'%s' is not marks, bitplanes or pixels", text);
}

static bool parse_memory(void *field, const char *text, Error *error)
{
    return (parse_size(text, field, 1, ADDRESS_SPACE) && *(uint32_t *)field > 0) ||
           FAIL(error, "'%s' is not a size such as 300K or 1.5M", text);
}

#define TEST_KEY(key, parser, field)                                                               \
    {                                                                                              \
        .name = (key), .parse = (parser), .offset = offsetof(Test, field)                          \
    }
#define PART_KEY(key, parser, field)                                                               \
    {                                                                                              \
        .name = (key), .parse = (parser), .offset = offsetof(Part, field)                          \
    }

const Option test_keys[] = {
    TEST_KEY("program", parse_program, programs),
    TEST_KEY("check", option_parse_switch, check),
    TEST_KEY("suppress", suppressions_parse_with_reason, suppressions),
    TEST_KEY("suppressions", suppressions_parse_file, suppressions),
    TEST_KEY("expect-failure", parse_expected_failure, expected_failure),
    {0},
};

#define COMPARISON_KEYS                                                                            \
    PART_KEY("tolerance", parse_tolerance, tolerance),                                             \
        PART_KEY("max-pixels", parse_from_zero, max_pixels),                                       \
        PART_KEY("ignore", parse_ignore, ignored),                                                 \
        PART_KEY("sound-tolerance", parse_from_zero, sound_tolerance)

#define WAITING_KEYS                                                                               \
    PART_KEY("after-log", option_parse_text, after_log),                                           \
        PART_KEY("after-symbol", option_parse_text, after_symbol),                                 \
        PART_KEY("timeout", option_parse_count, timeout)

const Option shared_keys[] = {
    PART_KEY("timeout", option_parse_count, timeout),
    COMPARISON_KEYS,
    {0},
};

static const Option checkpoint_keys[] = {
    PART_KEY("frame", parse_from_zero, frame),
    PART_KEY("frames", option_parse_count, frames),
    PART_KEY("every", option_parse_count, every),
    WAITING_KEYS,
    PART_KEY("picture-number", option_parse_count, picture_number),
    PART_KEY("count", parse_sign, sign),
    PART_KEY("area", parse_rectangle, area),
    PART_KEY("picture", option_parse_switch, picture),
    PART_KEY("sound", option_parse_switch, sound),
    COMPARISON_KEYS,
    {0},
};

static const Option budget_keys[] = {
    PART_KEY("frame", parse_from_zero, frame),
    PART_KEY("frames", option_parse_count, frames),
    WAITING_KEYS,
    PART_KEY("min-rate", parse_rate, min_rate),
    PART_KEY("count", parse_sign, sign),
    PART_KEY("area", parse_rectangle, area),
    PART_KEY("max-lines", option_parse_count, max_lines),
    PART_KEY("max-chip", parse_memory, max_chip),
    PART_KEY("max-memory", parse_memory, max_memory),
    {0},
};

static const Option input_keys[] = {WAITING_KEYS, {0}};

const Option *const part_keys[PART_KINDS] = {checkpoint_keys, budget_keys, input_keys};
