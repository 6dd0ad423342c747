#include "formats/png_sequence.h"

#include "formats/framing.h"
#include "os/file.h"
#include "os/thread.h"
#include "os/work_queue.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SHOT = 50 }; // so that files keep coming while the picture stands still

// Frames that show one picture, which is compressed once.
typedef struct {
    int64_t first, end;
    Picture picture;
} Shot;

struct PngSequence {
    const char *folder;
    int scale;
    Shot *shot; // may grow yet
    WorkQueue *queue;
    Lock *lock;
    struct {
        Output *items;
        size_t count;
    } replacements;
};

static char *path_of(const char *folder, int64_t number)
{
    return string_format("%s/%06" PRId64 ".png", folder, number);
}

static bool save(PngSequence *sequence, const char *path, Bytes png, Error *error)
{
    if (!path_exists(path))
        return output_save(path, png.data, png.size, error);
    Output output;
    if (!output_open(&output, path, error) || !output_write(&output, png.data, png.size, error) ||
        !output_close(&output, error))
        return false;
    lock_take(sequence->lock);
    LIST_APPEND(&sequence->replacements, output);
    lock_release(sequence->lock);
    return true;
}

static bool write_shot(void *context, void *item, Error *error)
{
    PngSequence *sequence = context;
    Shot *shot = item;
    Picture enlarged = {0};
    if (sequence->scale > 1)
        picture_enlarge(&enlarged, &shot->picture, sequence->scale);
    Bytes png = picture_quick_png(enlarged.rgb ? &enlarged : &shot->picture);
    bool ok = true;
    for (int64_t number = shot->first; ok && number < shot->end; number++) {
        char *path = path_of(sequence->folder, number);
        ok = save(sequence, path, png, error);
        free(path);
    }
    bytes_free(&png);
    picture_free(&enlarged);
    picture_free(&shot->picture);
    free(shot);
    return ok;
}

static bool continues(const Shot *shot, int64_t number, const Picture *picture)
{
    return shot && number == shot->end && number - shot->first < LONGEST_SHOT &&
           picture->width == shot->picture.width && picture->height == shot->picture.height &&
           memcmp(picture->rgb, shot->picture.rgb, picture_size(picture)) == 0;
}

static bool end_shot(PngSequence *sequence, Error *error)
{
    Shot *shot = sequence->shot;
    sequence->shot = NULL;
    return !shot || work_queue_add(sequence->queue, shot, error);
}

PngSequence *png_sequence_open(const char *folder, int scale, Error *error)
{
    char *first = path_of(folder, 0);
    bool ok = path_make_folders(first, error);
    free(first);
    if (!ok)
        return NULL;
    PngSequence *sequence = memory_allocate(sizeof *sequence);
    *sequence = (PngSequence){folder, scale, .lock = lock_create()};
    sequence->queue = work_queue_start(write_shot, sequence);
    return sequence;
}

bool png_sequence_add(PngSequence *sequence, int64_t number, Picture *picture, Error *error)
{
    if (continues(sequence->shot, number, picture)) {
        sequence->shot->end++;
        return true;
    }
    if (!end_shot(sequence, error))
        return false;
    sequence->shot = memory_allocate(sizeof(Shot));
    *sequence->shot = (Shot){number, number + 1, *picture};
    *picture = (Picture){0};
    return true;
}

bool png_sequence_commit(PngSequence *sequence, Error *error)
{
    if (!sequence)
        return true;
    if (!end_shot(sequence, error))
        return false;
    bool ok = work_queue_finish(sequence->queue, error);
    sequence->queue = NULL;
    for (size_t i = 0; ok && i < sequence->replacements.count; i++)
        ok = output_commit(&sequence->replacements.items[i], error);
    return ok;
}

void png_sequence_free(PngSequence *sequence)
{
    if (!sequence)
        return;
    end_shot(sequence, &(Error){0});
    work_queue_finish(sequence->queue, &(Error){0});
    for (size_t i = 0; i < sequence->replacements.count; i++)
        output_abandon(&sequence->replacements.items[i]);
    free(sequence->replacements.items);
    lock_free(sequence->lock);
    free(sequence);
}
