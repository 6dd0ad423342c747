#include "formats/video.h"

#include "core/base/base.h"
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

// Fields a second, without interlace.
typedef struct {
    int64_t numerator, denominator;
} Rate;

static Rate field_rate(const Video *video)
{
    return video->ntsc ? (Rate){2 * OCS_NTSC_CLOCK_HZ, 263 * 455}
                       : (Rate){OCS_PAL_CLOCK_HZ, 313 * 227};
}

bool video_open(Video *video, const char *path, bool ntsc, Error *error)
{
    const char *suffix = strrchr(path_name(path), '.');
    *video = (Video){.is_gif = suffix && strcasecmp(suffix, ".gif") == 0, .ntsc = ntsc};
    if (suffix && !video->is_gif && strcasecmp(suffix, ".mp4") != 0)
        return FAIL(error, "%s: a video's name ends in .mp4 or .gif", path);
    video->sound = tmpfile();
    if (!video->sound)
        return FAIL(error, "cannot make a temporary file for ffmpeg: %m");
    return output_open(&video->file, path, error);
}

bool video_add_sound(Video *video, ocs_sound sound, Error *error)
{
    size_t written = fwrite(sound.samples, 2 * sizeof *sound.samples, sound.count, video->sound);
    return (written == sound.count && fflush(video->sound) == 0) ||
           FAIL(error, "cannot write a temporary file for ffmpeg: %m");
}

// ---- ffmpeg

// A GIF counts in hundredths of a second, and browsers show no more than 50 pictures a second.
#define GIF_OUTPUT                                                                                 \
    "-filter_complex fps=50,split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];" \
    "[b][p]paletteuse=new=1:dither=none -f gif"
#define MP4_OUTPUT                                                                                 \
    "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 "  \
    "-pix_fmt yuv420p -crf 16 -preset veryfast -b:a 192k -f mp4"

// It holds no user's text: ffmpeg gets its files as descriptors.
static char *command_line(const Video *video, const Picture *picture)
{
    Rate rate = field_rate(video);
    const char *destination = "file:/dev/stdout";
    if (!video->file.temporary)
        destination = video->is_gif ? "pipe:1" : "-movflags frag_keyframe+empty_moov pipe:1";
    char *sound = string_format("-f s16%s -ar %d -ac 2 -i file:/dev/fd/%d " MP4_OUTPUT,
                                __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "be" : "le",
                                OCS_SAMPLE_RATE, fileno(video->sound));
    char *line =
        string_format("ffmpeg -v error -nostdin -y -f rawvideo -pixel_format rgb24 "
                      "-video_size %dx%d -framerate %d/%d -i pipe:0 %s %s",
                      picture->width, picture->height, (int)rate.numerator, (int)rate.denominator,
                      video->is_gif ? GIF_OUTPUT : sound, destination);
    free(sound);
    return line;
}

static int spawn_ffmpeg(Video *video, const Picture *picture, int input, int complaints)
{
    char *line = command_line(video, picture), *rest = line;
    char *words[64] = {0};
    for (size_t i = 0; rest && i + 1 < COUNT_OF(words); i++)
        words[i] = strsep(&rest, " ");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, video->file.descriptor, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
    int failure = posix_spawnp(&video->ffmpeg, "ffmpeg", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(line);
    return failure;
}

// Its complaints wait in a pipe, since a full disk would swallow them. What does not fit is
// dropped.
static bool start_ffmpeg(Video *video, const Picture *picture, Error *error)
{
    int ends[2], complaints[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || pipe2(complaints, O_CLOEXEC | O_NONBLOCK) != 0)
        return FAIL(error, "cannot run ffmpeg: %m");
    video->pipe = (Output){.name = "to ffmpeg", .descriptor = ends[1]};
    video->complaints = fdopen(complaints[0], "r");
    int failure = spawn_ffmpeg(video, picture, ends[0], complaints[1]);
    close(ends[0]);
    close(complaints[1]);
    if (failure == 0)
        return true;
    video->ffmpeg = 0;
    if (failure == ENOENT)
        return FAIL(error, "--video needs ffmpeg, which is not installed (apt install ffmpeg)");
    return FAIL(error, "cannot run ffmpeg: %s", strerror(failure));
}

// Some versions of ffmpeg complain of a full disk and still exit with 0.
static bool await_ffmpeg(Video *video, Error *error)
{
    output_abandon(&video->pipe);
    int status = 0;
    while (waitpid(video->ffmpeg, &status, 0) < 0 && errno == EINTR)
        continue;
    video->ffmpeg = 0;
    char complaint[200] = "it was stopped";
    bool complained = fgets(complaint, sizeof complaint, video->complaints) != NULL;
    return (status == 0 && !complained) ||
           FAIL(error, "ffmpeg cannot write %s: %.*s", video->file.name,
                (int)strcspn(complaint, "\n"), complaint);
}

// ---- Pictures

// Interlaced fields are a little shorter, so now and then one is left out to stay with the sound.
bool video_add_picture(Video *video, const Picture *picture, size_t samples, Error *error)
{
    if (video->fields++ == 0 && !start_ffmpeg(video, picture, error))
        return false;
    Rate rate = field_rate(video);
    video->samples += (int64_t)samples;
    int64_t unit = rate.denominator * OCS_SAMPLE_RATE;
    int64_t due = MAX((video->samples * rate.numerator + unit / 2) / unit, 1);
    for (; video->pictures < due; video->pictures++) {
        if (!output_write(&video->pipe, picture->rgb, picture_size(picture), error)) {
            await_ffmpeg(video, error);
            return false;
        }
    }
    return true;
}

bool video_commit(Video *video, Error *error)
{
    return (!video->ffmpeg || await_ffmpeg(video, error)) && output_commit(&video->file, error);
}

void video_abandon(Video *video)
{
    if (video->ffmpeg) {
        kill(video->ffmpeg, SIGKILL);
        await_ffmpeg(video, &(Error){0});
    }
    output_abandon(&video->pipe);
    output_abandon(&video->file);
    if (video->sound)
        fclose(video->sound);
    if (video->complaints)
        fclose(video->complaints);
    *video = (Video){0};
}
