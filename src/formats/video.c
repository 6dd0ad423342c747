#include "formats/video.h"

#include "core/base/base.h"
#include "util/path.h"
#include "util/strings.h"

#include <stdlib.h>

// Fields a second, without interlace.
static Ratio field_rate(const Video *video)
{
    return video->ntsc ? (Ratio){2 * OCS_NTSC_CLOCK_HZ, 263 * 455}
                       : (Ratio){OCS_PAL_CLOCK_HZ, 313 * 227};
}

bool video_open(Video *video, const char *path, bool ntsc, Error *error)
{
    static const char *const suffixes[] = {
        [VIDEO_MP4] = ".mp4", [VIDEO_MKV] = ".mkv", [VIDEO_GIF] = ".gif"};
    const char *suffix = path_suffix(path);
    *video = (Video){.ntsc = ntsc};
    while (*suffix && !string_equal_any_case(suffix, suffixes[video->kind]))
        if (++video->kind == COUNT_OF(suffixes))
            return FAIL(error, "%s: a video's name ends in .mp4, .mkv or .gif", path);
    Process *trial = process_start((const char *[]){"ffmpeg", "-version", NULL}, NULL, error);
    process_abandon(trial);
    return trial && output_open(&video->file, path, error) &&
           output_open_scratch(&video->first_part, error);
}

bool video_add_sound(Video *video, ocs_sound sound, Error *error)
{
    size_t size = sound.count * 2 * sizeof *sound.samples;
    return output_write(&video->first_part, sound.samples, size, error);
}

// ---- ffmpeg's arguments

// The words may hold no user's text, since they are split at spaces.
PRINTF_LIKE(2) static void add(StringList *words, const char *format, ...)
{
    StringBuilder line = {0};
    va_list arguments;
    va_start(arguments, format);
    string_add_list(&line, format, arguments);
    va_end(arguments);
    for (char *rest = line.text, *word; (word = string_next_word(&rest, " "));)
        string_list_add(words, string_copy(word));
    free(line.text);
}

static void add_first_part(StringList *words, const Video *video)
{
    add(words, "-i");
    string_list_add(words, string_format("file:%s", video->first_part.temporary));
}

static void add_sound(StringList *words, const Video *video)
{
    add(words, "-f s16%s -ar %d -ac 2", __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "be" : "le",
        OCS_SAMPLE_RATE);
    add_first_part(words, video);
}

#define RESIZE    "scale=%d:%d:flags=neighbor,setsar=r=%d/%d:max=1000"
#define RAW_VIDEO "-f rawvideo -pixel_format rgb24 -video_size %dx%d"

// At twice the size each pixel has a colour sample of its own, although those are halved.
static void add_mp4(StringList *words, const Video *video, Area area, int scale)
{
    Ratio aspect = pixel_aspect(video->ntsc);
    scale = scale ? scale : 2;
    add_sound(words, video);
    add(words,
        "-vf scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv444p," RESIZE
        ",format=yuv444p,pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=flags=area,format=yuv420p",
        area.width * scale, area.height * scale, aspect.numerator, aspect.denominator);
    add(words, "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
               "-chroma_sample_location center -crf 16 -preset veryfast -b:a 256k -f mp4");
    add(words, "-movflags %s", video->file.temporary ? "+faststart" : "frag_keyframe+empty_moov");
}

static void add_mkv(StringList *words, const Video *video, Area area, int scale)
{
    enum { LEAST_TO_SHARE = 16 };
    Ratio aspect = pixel_aspect(video->ntsc);
    scale = scale ? scale : 1;
    add_sound(words, video);
    add(words, "-vf " RESIZE " -pix_fmt bgr0 -c:v ffv1 -c:a flac -f matroska", area.width * scale,
        area.height * scale, aspect.numerator, aspect.denominator);
    // Version 3 shares a picture among threads, and refuses one that is too small for that.
    add(words, "-level %d", MIN(area.width, area.height) >= LEAST_TO_SHARE ? 3 : 1);
}

// A GIF counts in hundredths of a second, and browsers show no more than 50 pictures a second. With
// one palette for all of it, a picture need hold only what has changed.
static bool add_gif(StringList *words, Video *video, Area area, int scale, const Census *census,
                    Error *error)
{
    enum { MOST_CHANGES_AT_FULL_RATE = 20000000 }; // about 4 MB
    Picture colours = {0};
    census_sample_colours(census, &colours);
    add(words, RAW_VIDEO, colours.width, colours.height);
    add_first_part(words, video);
    bool ok = output_write(&video->first_part, colours.rgb, picture_size(&colours), error);
    picture_free(&colours);

    bool halved =
        !scale && !census->has_fine_detail && (area.x | area.y | area.width | area.height) % 2 == 0;
    int halves = halved ? 1 : 2 * MAX(scale, 1);
    Ratio aspect = pixel_aspect(video->ntsc);
    add(words,
        "-filter_complex [1]palettegen[colours];[0]fps=%d," RESIZE
        "[pictures];[pictures][colours]paletteuse=dither=none:diff_mode=rectangle -f gif",
        !scale && census->changed_pixels > MOST_CHANGES_AT_FULL_RATE ? 25 : 50,
        area.width * halves / 2, area.height * halves / 2, aspect.numerator, aspect.denominator);
    return ok;
}

// ---- Running it

bool video_start(Video *video, Area area, int scale, const Census *census, Error *error)
{
    Ratio rate = field_rate(video);
    StringList words = {0};
    video->area = area;
    add(&words, "ffmpeg -v error -nostdin -y " RAW_VIDEO " -framerate %d/%d -i pipe:0", area.width,
        area.height, rate.numerator, rate.denominator);
    bool ok = true;
    switch (video->kind) {
    case VIDEO_MP4: add_mp4(&words, video, area, scale); break;
    case VIDEO_MKV: add_mkv(&words, video, area, scale); break;
    case VIDEO_GIF: ok = add_gif(&words, video, area, scale, census, error); break;
    }
    const char *file = video->file.temporary;
    string_list_add(&words, file ? string_format("file:%s", file) : string_copy("pipe:1"));
    string_list_add(&words, NULL);
    if (ok)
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

// Players would show the comb, and an upload's encoder would smear it. What is lossless keeps it.
static const Picture *without_comb(Video *video, const Picture *picture, ocs_field field)
{
    if (!field.interlaced || video->kind == VIDEO_MKV || picture->height < 2) {
        deinterlacer_free(&video->deinterlacer);
        return picture;
    }
    picture_crop(&video->smoothed, picture, (Area){0, 0, picture->width, picture->height});
    deinterlace(&video->deinterlacer, &video->smoothed, field.long_field != video->area.y % 2);
    return &video->smoothed;
}

// Interlaced fields are a little shorter, so now and then one is left out to stay with the sound.
bool video_add_picture(Video *video, const Picture *picture, ocs_field field, size_t samples,
                       Error *error)
{
    picture = without_comb(video, picture, field);
    Ratio rate = field_rate(video);
    video->samples += (int64_t)samples;
    int64_t unit = (int64_t)rate.denominator * OCS_SAMPLE_RATE;
    int64_t due = MAX((video->samples * rate.numerator + unit / 2) / unit, 1);
    for (; video->pictures < due; video->pictures++)
        if (!process_write(video->ffmpeg, picture->rgb, picture_size(picture)))
            return await_ffmpeg(video, error) && FAIL(error, "ffmpeg has ended too soon");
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
    output_abandon(&video->first_part);
    deinterlacer_free(&video->deinterlacer);
    picture_free(&video->smoothed);
    *video = (Video){0};
}
