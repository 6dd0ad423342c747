#include "session/recording.h"

#include "core/base/base.h"
#include "formats/ini_file.h"
#include "ocsemu/ocsemu.h"
#include "os/stream.h"
#include "util/strings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, KEY_CODES = 0x68, MOST_WORDS = 7, MOST_MOUSE_COUNTS = 1 << 20 };

// clang-format off
static const char *const key_names[KEY_CODES] = {
    [0x00] = "backquote", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "minus", "equals",
             "backslash",
    [0x0F] = "pad-0", "q", "w", "e", "r", "t", "y", "u", "i", "o", "p", "left-bracket",
             "right-bracket",
    [0x1D] = "pad-1", "pad-2", "pad-3", "a", "s", "d", "f", "g", "h", "j", "k", "l", "semicolon",
             "quote",
    [0x2D] = "pad-4", "pad-5", "pad-6",
    [0x31] = "z", "x", "c", "v", "b", "n", "m", "comma", "period", "slash",
    [0x3C] = "pad-period", "pad-7", "pad-8", "pad-9", "space", "backspace", "tab", "enter",
             "return", "esc", "del",
    [0x4A] = "pad-minus",
    [0x4C] = "up", "down", "right", "left", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9",
             "f10",
    [0x5F] = "help", "left-shift", "right-shift", "caps-lock", "ctrl", "left-alt", "right-alt",
             "left-amiga", "right-amiga",
};
// clang-format on

// By bit number.
static const char *const button_names[] = {"left", "right", "middle", NULL};
static const char *const joystick_names[] = {"up", "down", "left", "right", "fire", "fire2", NULL};

static bool changes_nothing(InputEvent event)
{
    return event.kind >= INPUT_MOUSE_X && event.kind <= INPUT_MOUSE_RELEASE && event.value == 0;
}

// ---- Reading

typedef struct {
    InputScript *script;
    int64_t frame;
    char *words[MOST_WORDS + 1]; // after the verb, up to a NULL
} Line;

static void add(const Line *line, int64_t delay, InputKind kind, int64_t value)
{
    InputEvent event = {line->frame + delay, kind, (int32_t)value};
    if (!changes_nothing(event))
        LIST_APPEND(line->script, event);
}

static bool parse_key(const Line *line, int64_t *code, Error *error)
{
    const char *name = line->words[0];
    for (*code = 0; *code < KEY_CODES; ++*code)
        if (key_names[*code] && string_equal_any_case(name, key_names[*code]))
            return true;
    // A bare number could be taken for the key that bears it.
    bool raw = name[0] == '$' || string_starts_any_case(name, "0x");
    return (raw && parse_number(name, 0, 0x7F, code, error)) ||
           FAIL(error, "'%s' is not a key, such as a, space, esc or f1, or a code up to $7F", name);
}

static bool parse_bits(const Line *line, const char *const *names, int64_t *bits)
{
    *bits = 0;
    for (char *const *word = line->words; *word; word++) {
        int bit = 0;
        while (names[bit] && !string_equal_any_case(*word, names[bit]))
            bit++;
        if (!names[bit])
            return false;
        *bits |= 1 << bit;
    }
    return true;
}

static bool parse_buttons(const Line *line, int64_t *buttons, Error *error)
{
    if (!parse_bits(line, button_names, buttons))
        return FAIL(error, "the buttons are left, right and middle");
    *buttons = *buttons ? *buttons : OCS_MOUSE_LEFT;
    return true;
}

static bool parse_joystick(const Line *line, int64_t *held, Error *error)
{
    *held = 0;
    return (string_equal_any_case(line->words[0], "none") && !line->words[1]) ||
           parse_bits(line, joystick_names, held) ||
           FAIL(error, "a joystick holds up, down, left, right, fire and fire2, or none");
}

static bool parse_disk(const Line *line, int64_t *disk, Error *error)
{
    *disk = INPUT_NEXT_DISK;
    return string_equal_any_case(line->words[0], "next") ||
           parse_number(line->words[0], 1, INT32_MAX, disk, error);
}

static bool parse_move(const Line *line, int64_t *right, Error *error)
{
    int64_t down;
    if (!parse_number(line->words[0], -MOST_MOUSE_COUNTS, MOST_MOUSE_COUNTS, right, error) ||
        !parse_number(line->words[1], -MOST_MOUSE_COUNTS, MOST_MOUSE_COUNTS, &down, error))
        return false;
    add(line, 0, INPUT_MOUSE_Y, down);
    return true;
}

typedef struct {
    const char *name, *arguments;
    size_t least_words, most_words;
    bool (*parse)(const Line *line, int64_t *value, Error *error);
    InputKind kind;
    InputKind release; // follows as a finger would, unless it is the same as `kind`
} Verb;

static const Verb verbs[] = {
    {"key-down", "KEY", 1, 1, parse_key, INPUT_KEY_DOWN, INPUT_KEY_DOWN},
    {"key-up", "KEY", 1, 1, parse_key, INPUT_KEY_UP, INPUT_KEY_UP},
    {"key", "KEY", 1, 1, parse_key, INPUT_KEY_DOWN, INPUT_KEY_UP},
    {"mouse-move", "RIGHT DOWN", 2, 2, parse_move, INPUT_MOUSE_X, INPUT_MOUSE_X},
    {"mouse-down", "[BUTTON...]", 0, 3, parse_buttons, INPUT_MOUSE_PRESS, INPUT_MOUSE_PRESS},
    {"mouse-up", "[BUTTON...]", 0, 3, parse_buttons, INPUT_MOUSE_RELEASE, INPUT_MOUSE_RELEASE},
    {"click", "[BUTTON...]", 0, 3, parse_buttons, INPUT_MOUSE_PRESS, INPUT_MOUSE_RELEASE},
    {"joystick", "HELD... or none", 1, 6, parse_joystick, INPUT_JOYSTICK, INPUT_JOYSTICK},
    {"disk", "NUMBER or next", 1, 1, parse_disk, INPUT_DISK, INPUT_DISK},
    {"reset", "alone", 0, 0, NULL, INPUT_RESET, INPUT_RESET},
};

static bool parse_action(Line *line, char *action, Error *error)
{
    char *rest = action;
    const char *name = string_next_word(&rest, " \t,");
    const Verb *verb = verbs;
    while (verb < verbs + COUNT_OF(verbs) && (!name || !string_equal_any_case(name, verb->name)))
        verb++;
    if (verb == verbs + COUNT_OF(verbs))
        return FAIL(error,
                    "'%s' is not key, key-down, key-up, click, mouse-down, mouse-up, mouse-move, "
                    "joystick, disk or reset",
                    name ? name : "");
    size_t count = 0;
    while (count < MOST_WORDS && (line->words[count] = string_next_word(&rest, " \t,")))
        count++;
    if (count < verb->least_words || count > verb->most_words)
        return FAIL(error, "expected %s %s", verb->name, verb->arguments);
    int64_t value = 0;
    if (verb->parse && !verb->parse(line, &value, error))
        return false;
    add(line, 0, verb->kind, value);
    if (verb->release != verb->kind)
        add(line, INPUT_TAP_FRAMES, verb->release, value);
    return true;
}

bool recording_append_line(InputScript *script, const char *frame, const char *action, Error *error)
{
    Line line = {.script = script};
    char *words = string_copy(action);
    bool ok =
        parse_number(frame, 0, INT32_MAX, &line.frame, error) && parse_action(&line, words, error);
    free(words);
    return ok;
}

static bool parse_entry(InputScript *script, const IniEntry *entry, bool first, Error *error)
{
    int64_t version;
    if (!entry->key)
        return FAIL(error, "a recording has no headings");
    if (!first)
        return recording_append_line(script, entry->key, entry->bare, error);
    if (!string_equal_any_case(entry->key, "version"))
        return FAIL(error, "a recording begins with 'version = %d'", VERSION);
    return parse_number(entry->bare, 1, INT32_MAX, &version, error) &&
           (version <= VERSION || FAIL(error, "this recording needs a newer ocsemu"));
}

bool recording_parse_file(void *field, const char *text, Error *error)
{
    IniFile file;
    bool ok = ini_file_read(&file, text, error) &&
              (file.count > 0 || FAIL(error, "%s: the recording is empty", text));
    for (size_t i = 0; ok && i < file.count; i++)
        ok = parse_entry(field, &file.items[i], i == 0, error) ||
             ini_blame(text, &file.items[i], error);
    input_script_sort(field);
    ini_file_free(&file);
    return ok;
}

// ---- Writing

static void write_key(FILE *stream, const char *verb, int32_t code)
{
    if (code < KEY_CODES && key_names[code])
        fprintf(stream, "%s %s", verb, key_names[code]);
    else
        fprintf(stream, "%s $%02X", verb, code);
}

static void write_bits(FILE *stream, const char *verb, const char *const *names, int32_t bits)
{
    fprintf(stream, "%s%s", verb, bits ? "" : " none");
    for (int bit = 0; names[bit]; bit++)
        if (bits >> bit & 1)
            fprintf(stream, " %s", names[bit]);
}

static void write_action(FILE *stream, InputKind kind, int32_t value)
{
    switch (kind) {
    case INPUT_KEY_DOWN: write_key(stream, "key-down", value); break;
    case INPUT_KEY_UP: write_key(stream, "key-up", value); break;
    case INPUT_MOUSE_X: fprintf(stream, "mouse-move %d 0", value); break;
    case INPUT_MOUSE_Y: fprintf(stream, "mouse-move 0 %d", value); break;
    case INPUT_MOUSE_PRESS: write_bits(stream, "mouse-down", button_names, value); break;
    case INPUT_MOUSE_RELEASE: write_bits(stream, "mouse-up", button_names, value); break;
    case INPUT_JOYSTICK: write_bits(stream, "joystick", joystick_names, value); break;
    case INPUT_DISK:
        fprintf(stream, value == INPUT_NEXT_DISK ? "disk next" : "disk %d", value);
        break;
    case INPUT_RESET: fputs("reset", stream); break;
    }
}

bool recording_write(const InputScript *script, Output *output, Error *error)
{
    MemoryStream memory;
    FILE *stream = memory_stream_open(&memory);
    fprintf(stream, "; Input recorded by ocsemu: FRAME = ACTION\nversion = %d\n", VERSION);
    for (size_t i = 0; i < script->count; i++) {
        InputEvent event = script->items[i];
        if (changes_nothing(event))
            continue;
        fprintf(stream, "%" PRId64 " = ", event.frame);
        write_action(stream, event.kind, event.value);
        putc('\n', stream);
    }
    Bytes text = memory_stream_close(&memory);
    bool ok = output_write(output, text.data, text.size, error);
    bytes_free(&text);
    return ok;
}
