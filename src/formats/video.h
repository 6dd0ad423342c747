// Makes an MP4, a lossless Matroska file or a GIF with the installed ffmpeg.
//
// The sound, or a GIF's colours, go first, into a temporary file, and the pictures follow through a
// pipe. With a pipe for each, ffmpeg could wait for one while we wait on the other.
#ifndef OCS_FORMATS_VIDEO_H
#define OCS_FORMATS_VIDEO_H

#include "formats/census.h"
#include "formats/deinterlace.h"
#include "os/process.h"

typedef enum { VIDEO_MP4, VIDEO_MKV, VIDEO_GIF } VideoKind;

// All zero is a video that is not open, which may still be committed or abandoned.
typedef struct {
    VideoKind kind;
    bool ntsc;
    Output file, first_part;
    Process *ffmpeg;
    int64_t samples, pictures;
    Area area;
    Deinterlacer deinterlacer;
    Picture smoothed;
} Video;

// The name says which kind. What has no suffix, such as a pipe, is an MP4.
bool video_open(Video *video, const char *path, bool ntsc, Error *error);

// Unless it is a GIF, give all the sound before the start.
bool video_add_sound(Video *video, ocs_sound sound, Error *error);

// The pictures will be this area of the whole. A `scale` of 0 is what suits the kind. Only a GIF
// needs the census.
bool video_start(Video *video, Area area, int scale, const Census *census, Error *error);

// `field` is the picture's newest, and `samples` is how long that lasted.
bool video_add_picture(Video *video, const Picture *picture, ocs_field field, size_t samples,
                       Error *error);

bool video_commit(Video *video, Error *error);
void video_abandon(Video *video);

#endif
