#include "formats/png_sequence.h"

#include "formats/framing.h"
#include "os/file.h"
#include "os/thread.h"
#include "os/work_queue.h"

#include <inttypes.h>
#include <stdlib.h>

struct PngSequence {
    const char *folder;
    int scale;
    WorkQueue *queue;
    Lock *lock;
    struct {
        Output *items;
        size_t count;
    } replacements;
};

typedef struct {
    int64_t number;
    Picture picture;
} Frame;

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

static bool write_frame(void *context, void *item, Error *error)
{
    PngSequence *sequence = context;
    Frame *frame = item;
    Picture enlarged = {0};
    if (sequence->scale > 1)
        picture_enlarge(&enlarged, &frame->picture, sequence->scale);
    Bytes png = picture_quick_png(enlarged.rgb ? &enlarged : &frame->picture);
    char *path = path_of(sequence->folder, frame->number);
    bool ok = save(sequence, path, png, error);
    free(path);
    bytes_free(&png);
    picture_free(&enlarged);
    picture_free(&frame->picture);
    free(frame);
    return ok;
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
    sequence->queue = work_queue_start(write_frame, sequence);
    return sequence;
}

bool png_sequence_add(PngSequence *sequence, int64_t number, Picture *picture, Error *error)
{
    Frame *frame = memory_allocate(sizeof *frame);
    *frame = (Frame){number, *picture};
    *picture = (Picture){0};
    return work_queue_add(sequence->queue, frame, error);
}

bool png_sequence_commit(PngSequence *sequence, Error *error)
{
    if (!sequence)
        return true;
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
    work_queue_finish(sequence->queue, &(Error){0});
    for (size_t i = 0; i < sequence->replacements.count; i++)
        output_abandon(&sequence->replacements.items[i]);
    free(sequence->replacements.items);
    lock_free(sequence->lock);
    free(sequence);
}
