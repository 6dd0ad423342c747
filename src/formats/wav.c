#include "formats/wav.h"

#include "core/base/base.h"
#include "os/file.h"

#include <string.h>

enum { CHANNELS = 2, SAMPLE_BITS = 16, PAIR_BYTES = 4, FORMAT_PCM = 1 };
enum { FIRST_CHUNK = 12, FORMAT_BYTES = 16, HEADER_BYTES = 44 };

// The two longs that are each two words.
enum {
    ENCODING_AND_CHANNELS = FORMAT_PCM | CHANNELS << 16,
    PAIR_AND_SAMPLE_SIZE = PAIR_BYTES | SAMPLE_BITS << 16,
};

static void store_le32(uint8_t *bytes, uint64_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(MIN(value, UINT32_MAX) >> 8 * i);
}

static bool write_header(WavWriter *wav, uint64_t data_size, Error *error)
{
    uint8_t header[HEADER_BYTES + 1] = "RIFF....WAVEfmt ....................data....";
    store_le32(header + 4, data_size + HEADER_BYTES - 8);
    store_le32(header + 16, FORMAT_BYTES);
    store_le32(header + 20, ENCODING_AND_CHANNELS);
    store_le32(header + 24, OCS_SAMPLE_RATE);
    store_le32(header + 28, OCS_SAMPLE_RATE * PAIR_BYTES);
    store_le32(header + 32, PAIR_AND_SAMPLE_SIZE);
    store_le32(header + 40, data_size);
    return output_write(&wav->output, header, HEADER_BYTES, error);
}

bool wav_open(WavWriter *wav, const char *path, WriteMode mode, Error *error)
{
    wav->data_size = 0;
    return output_open_as(&wav->output, path, mode, error) && write_header(wav, UINT32_MAX, error);
}

bool wav_write(WavWriter *wav, ocs_sound sound, Error *error)
{
    uint8_t chunk[2048][2];
    size_t total = sound.count * CHANNELS;
    for (size_t done = 0; done < total; done += COUNT_OF(chunk)) {
        size_t count = MIN(total - done, COUNT_OF(chunk));
        for (size_t i = 0; i < count; i++) {
            chunk[i][0] = (uint8_t)sound.samples[done + i];
            chunk[i][1] = (uint8_t)(sound.samples[done + i] >> 8);
        }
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
    for (size_t at = FIRST_CHUNK; at + 8 <= file.size;) {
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
    return format.size >= FORMAT_BYTES && memcmp(file.data, "RIFF", 4) == 0 &&
           load_le32(format.data) == ENCODING_AND_CHANNELS &&
           load_le32(format.data + 4) == OCS_SAMPLE_RATE &&
           load_le32(format.data + 12) == PAIR_AND_SAMPLE_SIZE;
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
        sample[i] = (uint16_t)(samples->data[2 * i] | samples->data[2 * i + 1] << 8);
    bytes_free(&file);
    return ok || FAIL(error, "%s: not a WAV file in 16-bit stereo at 48 kHz", path);
}
