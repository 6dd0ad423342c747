// Makes an MP4 or a GIF with the installed ffmpeg.
//
// The sound goes first, into a temporary file, and the pictures follow through a pipe. With a pipe
// for each, ffmpeg could wait for one while we wait on the other.
#ifndef OCS_HOST_VIDEO_H
#define OCS_HOST_VIDEO_H

#include "formats/picture.h"
#include "os/process.h"

// All zero is a video that is not open, which may still be committed or abandoned.
typedef struct {
    Output file, sound;
    bool is_gif, ntsc;
    Process *ffmpeg;
    int64_t fields, samples, pictures;
} Video;

// The name says which kind. What has no suffix, such as a pipe, is an MP4.
bool video_open(Video *video, const char *path, bool ntsc, Error *error);

// Unless it is a GIF, give all the sound before the first picture.
bool video_add_sound(Video *video, ocs_sound sound, Error *error);

// `samples` is how long the field lasted.
bool video_add_picture(Video *video, const Picture *picture, size_t samples, Error *error);

bool video_commit(Video *video, Error *error);
void video_abandon(Video *video);

#endif
