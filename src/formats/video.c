#include "formats/video.h"

#include "core/base/base.h"
#include "util/path.h"
#include "util/strings.h"

#include <stdlib.h>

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
    const char *suffix = path_suffix(path);
    *video = (Video){.is_gif = string_equal_any_case(suffix, ".gif"), .ntsc = ntsc};
    if (*suffix && !video->is_gif && !string_equal_any_case(suffix, ".mp4"))
        return FAIL(error, "%s: a video's name ends in .mp4 or .gif", path);
    return output_open_scratch(&video->sound, error) && output_open(&video->file, path, error);
}

bool video_add_sound(Video *video, ocs_sound sound, Error *error)
{
    return output_write(&video->sound, sound.samples, 2 * sizeof *sound.samples * sound.count,
                        error);
}

// ---- ffmpeg

// A GIF counts in hundredths of a second, and browsers show no more than 50 pictures a second.
#define GIF_OUTPUT                                                                                 \
    "-filter_complex fps=50,split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];" \
    "[b][p]paletteuse=new=1:dither=none -f gif"
#define MP4_OUTPUT                                                                                 \
    "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 "  \
    "-pix_fmt yuv420p -crf 16 -preset veryfast -b:a 192k -f mp4"

// Takes over the text.
static void add_words(StringList *words, char *text)
{
    for (char *rest = text, *word; (word = string_next_word(&rest, " "));)
        string_list_add(words, string_copy(word));
    free(text);
}

static bool start_ffmpeg(Video *video, const Picture *picture, Error *error)
{
    Rate rate = field_rate(video);
    StringList words = {0};
    add_words(&words, string_format("ffmpeg -v error -nostdin -y -f rawvideo -pixel_format rgb24 "
                                    "-video_size %dx%d -framerate %d/%d -i pipe:0",
                                    picture->width, picture->height, (int)rate.numerator,
                                    (int)rate.denominator));
    if (!video->is_gif) {
        add_words(&words, string_format("-f s16%s -ar %d -ac 2 -i",
                                        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "be" : "le",
                                        OCS_SAMPLE_RATE));
        string_list_add(&words, string_format("file:%s", video->sound.temporary));
    }
    add_words(&words, string_copy(video->is_gif ? GIF_OUTPUT : MP4_OUTPUT));
    if (video->file.temporary)
        string_list_add(&words, string_format("file:%s", video->file.temporary));
    else
        add_words(&words, string_copy(video->is_gif ? "pipe:1"
                                                    : "-movflags frag_keyframe+empty_moov pipe:1"));
    string_list_add(&words, NULL);
    video->ffmpeg = process_start((const char *const *)words.items, &video->file, error);
    string_list_free(&words);
    return video->ffmpeg;
}

static bool await_ffmpeg(Video *video, Error *error)
{
    Process *ffmpeg = video->ffmpeg;
    video->ffmpeg = NULL;
    return process_finish(ffmpeg, NULL, error) ||
           FAIL(error, "ffmpeg cannot write %s: %s", video->file.name, error->text);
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
        if (!process_write(video->ffmpeg, picture->rgb, picture_size(picture))) {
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
    process_abandon(video->ffmpeg);
    output_abandon(&video->file);
    output_abandon(&video->sound);
    *video = (Video){0};
}
