#include "formats/wav.h"

#include "core/base/base.h"
#include "os/file.h"

#include <assert.h>
#include <endian.h>
#include <string.h>

enum { CHANNELS = 2, SAMPLE_BITS = 16, PAIR_BYTES = 4, FORMAT_PCM = 1 };

typedef struct {
    char riff[4];
    uint32_t riff_size;
    char wave[4], format[4];
    uint32_t format_size;
    uint16_t encoding, channels;
    uint32_t pairs_per_second, bytes_per_second;
    uint16_t pair_bytes, sample_bits;
    char data[4];
    uint32_t data_size;
} WavHeader;
static_assert(sizeof(WavHeader) == 44, "the header has no padding");

static bool write_header(WavWriter *wav, uint64_t data_size, Error *error)
{
    WavHeader header = {
        .riff = "RIFF",
        .riff_size = htole32(MIN(data_size + sizeof header - 8, UINT32_MAX)),
        .wave = "WAVE",
        .format = "fmt ",
        .format_size = htole32(16),
        .encoding = htole16(FORMAT_PCM),
        .channels = htole16(CHANNELS),
        .pairs_per_second = htole32(OCS_SAMPLE_RATE),
        .bytes_per_second = htole32(OCS_SAMPLE_RATE * PAIR_BYTES),
        .pair_bytes = htole16(PAIR_BYTES),
        .sample_bits = htole16(SAMPLE_BITS),
        .data = "data",
        .data_size = htole32(MIN(data_size, UINT32_MAX)),
    };
    return output_write(&wav->output, &header, sizeof header, error);
}

bool wav_open(WavWriter *wav, const char *path, Error *error)
{
    wav->data_size = 0;
    return output_open(&wav->output, path, error) && write_header(wav, UINT32_MAX, error);
}

bool wav_write(WavWriter *wav, ocs_sound sound, Error *error)
{
    uint16_t chunk[2048];
    size_t total = sound.count * CHANNELS;
    for (size_t done = 0; done < total; done += COUNT_OF(chunk)) {
        size_t count = MIN(total - done, COUNT_OF(chunk));
        for (size_t i = 0; i < count; i++)
            chunk[i] = htole16(sound.samples[done + i]);
        if (!output_write(&wav->output, chunk, count * sizeof chunk[0], error))
            return false;
    }
    wav->data_size += sound.count * PAIR_BYTES;
    return true;
}

bool wav_commit(WavWriter *wav, Error *error)
{
    if (output_rewind(&wav->output) && !write_header(wav, wav->data_size, error))
        return false;
    return output_commit(&wav->output, error);
}

// ---- Reading

static uint32_t load_le32(const uint8_t *bytes)
{
    return __builtin_bswap32(load_be32(bytes));
}

// The chunk borrows the file's data, and is cut short where the file is.
static Bytes find_chunk(Bytes file, const char *name)
{
    for (size_t at = offsetof(WavHeader, format); at + 8 <= file.size;) {
        size_t size = MIN(load_le32(file.data + at + 4), file.size - at - 8);
        if (memcmp(file.data + at, name, 4) == 0)
            return (Bytes){file.data + at + 8, size};
        at += 8 + size + size % 2;
    }
    return (Bytes){0};
}

static bool has_our_format(Bytes file)
{
    Bytes format = find_chunk(file, "fmt ");
    return format.size >= 16 && memcmp(file.data, "RIFF", 4) == 0 &&
           load_le32(format.data) == (FORMAT_PCM | CHANNELS << 16) &&
           load_le32(format.data + 4) == OCS_SAMPLE_RATE &&
           load_le32(format.data + 12) == (PAIR_BYTES | SAMPLE_BITS << 16);
}

bool wav_load(const char *path, Bytes *samples, Error *error)
{
    Bytes file;
    if (!file_read(path, &file, error))
        return false;
    bool ok = has_our_format(file);
    Bytes data = ok ? find_chunk(file, "data") : (Bytes){0};
    *samples = bytes_copy(data.data, data.size - data.size % PAIR_BYTES);
    uint16_t *sample = (uint16_t *)samples->data;
    for (size_t i = 0; i < samples->size / sizeof *sample; i++)
        sample[i] = le16toh(sample[i]);
    bytes_free(&file);
    return ok || FAIL(error, "%s: not a WAV file in 16-bit stereo at 48 kHz", path);
}
