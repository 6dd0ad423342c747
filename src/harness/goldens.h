// Where a checkpoint's files lie, and which goldens no checkpoint uses.
//
//     NAME/start.png            [checkpoint start]
//     NAME/start.wav            its sound
//     NAME/zoom/007.png         frame 7 of a run, [checkpoint zoom]
//     NAME/start.actual.png     what a failure showed instead
//     NAME/start.diff.png
#ifndef OCS_HARNESS_GOLDENS_H
#define OCS_HARNESS_GOLDENS_H

#include "harness/test_file.h"
#include "os/guard.h"

// `folder` is the test's stem, or stands in for it. The caller frees the path.
char *golden_picture_path(const char *folder, const Part *part, int64_t offset, const char *suffix);
char *golden_sound_path(const char *folder, const Part *part, const char *suffix);

void goldens_list_unused(const Test *test, StringList *unused);

// For a folder whose test may be gone: adds the PNG files that are as wide as a golden.
void goldens_list_orphans(const char *folder, StringList *unused);

// Whether a test lies beside the folder, and has its goldens there.
bool goldens_have_test(const char *folder);

// Keeps every output off the goldens of any test.
GuardRule golden_guard_rule;

// Whether the file is a PNG of a golden's size. It is enough that its beginning is whole.
bool golden_picture_fits(const char *path);

// The paths of what a folder holds, in order, without hidden names.
bool folder_paths(const char *folder, StringList *paths, Error *error);

#endif
