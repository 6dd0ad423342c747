// A NAME.test file, once it is read: a program, a machine, and parts that each begin at some frame.
// docs/testing.md lists the keys. To add one, give it a field here and a row in test_keys.c.
#ifndef OCS_HARNESS_TEST_FILE_H
#define OCS_HARNESS_TEST_FILE_H

#include "debug/hazards/suppressions.h"
#include "formats/ini_file.h"
#include "os/file.h"
#include "session/machine_options.h"

#define TEST_SUFFIX ".test"

// In a golden's pixels.
typedef struct {
    int x, y, width, height;
} Rectangle;

typedef struct {
    Rectangle *items;
    size_t count;
} RectangleList;

typedef enum { PART_CHECKPOINT, PART_BUDGET, PART_INPUT, PART_KINDS } PartKind;
typedef enum { COUNT_MARKS, COUNT_BITPLANES, COUNT_PIXELS } PictureSign;

// One [section] of the file.
typedef struct {
    PartKind kind;
    const char *name;
    const IniEntry *heading;

    // It covers `frames` frames, from `frame` frames after what it waits for, or after the start.
    const char *after_log, *after_symbol;
    int64_t frame, frames, timeout;

    // A checkpoint's.
    bool picture, sound;
    int64_t every, tolerance, max_pixels, sound_tolerance;
    RectangleList ignored;
    int64_t picture_number; // or 0. With one, `frames` and `every` count pictures
    bool prefers_marks;     // to its `sign`, once the program has made one

    // A budget's. Zero is no limit.
    int64_t min_rate; // in pictures per 1000 seconds
    PictureSign sign; // this and the area are also for a picture_number
    Rectangle area;
    uint32_t max_chip, max_memory;
    int64_t max_lines;

    // An input's.
    InputScript script;
} Part;

typedef struct {
    Part *items;
    size_t count;
} PartList;

typedef struct {
    const char *path; // borrowed
    char *stem;       // the path without its suffix: the folder of its goldens
    PathList programs;
    MachineOptions machine;
    bool check; // for hazards
    Suppressions suppressions;
    const char *expected_failure;
    PartList parts;

    // What the strings above point into.
    IniFile file;
    StringList paths;
} Test;

// What the command line adds to every test.
typedef struct {
    const MachineOptions *machine; // where the file does not say otherwise
    const char *program_folder;    // is searched first for programs and symbols, or NULL
} TestDefaults;

// On failure the test must still be freed.
bool test_read(Test *test, const char *path, TestDefaults defaults, Error *error);
void test_free(Test *test);

bool is_test_name(const char *path);

// The path without its suffix, or NULL if it is not a test's. The caller frees it.
char *test_stem(const char *path);

bool test_key_names_file(const Option *key);

// The entry that set `key` in a part, or above all parts if `part` is NULL. NULL if there is none.
const IniEntry *test_find_entry(const Test *test, const Part *part, const char *key);

// ---- test_keys.c

extern const Option test_keys[];   // describe a Test
extern const Option shared_keys[]; // describe a Part, and may also stand above all parts
extern const Option *const part_keys[PART_KINDS];

#endif
