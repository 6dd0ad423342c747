// One list of fields serves to save, to load and to hash. On loading, each field is checked
// against its range, so that no file can put the machine in a state that harms the host.
#ifndef OCS_MACHINE_STATE_STREAM_H
#define OCS_MACHINE_STATE_STREAM_H

#include "core/machine/machine.h"

typedef enum { STREAM_SAVE, STREAM_LOAD, STREAM_HASH } StreamMode;

typedef struct {
    StreamMode mode;
    uint32_t version; // of the format, once the header has been passed
    uint8_t *out;
    const uint8_t *in;
    size_t size, position;
    size_t chunk_start; // of the open chunk's contents
    size_t chunk_end;   // when loading
    uint64_t hash;
    Clock now; // the machine's clock, once it has been passed
    bool failed;
    bool lacks_roms, lacks_pictures; // as a snapshot may
} Stream;

uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t count);

void stream_begin_chunk(Stream *stream, const char tag[4]);
void stream_end_chunk(Stream *stream);
void stream_bytes(Stream *stream, void *bytes, size_t count);

// Big-endian, in `size` bytes. What is out of range fails the stream and is loaded as `least`.
int64_t stream_integer(Stream *stream, int64_t value, size_t size, bool is_signed, int64_t least,
                       int64_t most);
Clock stream_deadline(Stream *stream, Clock value, Clock lag);

static inline void stream_require(Stream *stream, bool condition)
{
    stream->failed |= stream->mode == STREAM_LOAD && !condition;
}

enum { LAST_CLOCK_BITS = 56 }; // six centuries
#define LAST_CLOCK ((Clock)1 << LAST_CLOCK_BITS)

// These use the variable `stream`.
#define IS_SIGNED(field)                                                                           \
    _Generic((field), int8_t                                                                       \
             : true, int16_t                                                                       \
             : true, int32_t                                                                       \
             : true, int64_t                                                                       \
             : true, default                                                                       \
             : false)
#define RANGED(field, least, most)                                                                 \
    ((field) =                                                                                     \
         stream_integer(stream, (int64_t)(field), sizeof(field), IS_SIGNED(field), least, most))
#define FIELD(field) RANGED(field, INT64_MIN, INT64_MAX)
#define FLAG(field)  RANGED(field, 0, 1)
#define ARRAY(array)                                                                               \
    for (size_t element = 0; element < COUNT_OF(array); element++)                                 \
    FIELD((array)[element])
// A moment that is only compared with, or CLOCK_NEVER either way.
#define MOMENT(field) RANGED(field, -CLOCK_NEVER, CLOCK_NEVER)
// A moment that something will run up to or from: at most `lag` ago, or CLOCK_NEVER.
#define DEADLINE(field, lag) ((field) = stream_deadline(stream, field, lag))

// The lists.
void stream_cpu(Stream *stream, ocs_machine *machine);
void stream_agnus(Stream *stream, Agnus *agnus);
void stream_denise(Stream *stream, Denise *denise, const Agnus *agnus);
void stream_paula(Stream *stream, Paula *paula);
void stream_peripherals(Stream *stream, Peripherals *peripherals);
void stream_disk(Stream *stream, Disk *disk);
void stream_mixer(Stream *stream, Mixer *mixer);
void stream_host_port(Stream *stream, HostPort *port);
void stream_annotations(Stream *stream, HostPort *port);

#endif
