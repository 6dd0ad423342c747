// Streams a machine's sound to a WAV file: 16-bit stereo at OCS_SAMPLE_RATE. A pipe cannot be told
// the length afterwards, so its header gives the largest, which readers take as "to the end".
#ifndef OCS_HOST_WAV_H
#define OCS_HOST_WAV_H

#include "ocsemu/ocsemu.h"
#include "os/output.h"

typedef struct {
    Output output; // abandon this to give up
    uint64_t data_size;
} WavWriter;

bool wav_open(WavWriter *wav, const char *path, WriteMode mode, Error *error);
bool wav_write(WavWriter *wav, ocs_sound sound, Error *error);
bool wav_commit(WavWriter *wav, Error *error);

// Reads the samples of a WAV file in the format above, in the host's byte order.
bool wav_load(const char *path, Bytes *samples, Error *error);

#endif
