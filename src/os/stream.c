#include "os/stream.h"

#include <unistd.h>
#include <uv.h>

bool stream_is_terminal(FILE *stream)
{
    return uv_guess_handle(fileno(stream)) == UV_TTY;
}

FILE *memory_stream_open(MemoryStream *stream)
{
    *stream = (MemoryStream){0};
#ifdef _WIN32
    if (output_open_scratch(&stream->scratch, &(Error){0}))
        stream->file = fdopen(dup(stream->scratch.descriptor), "w+b");
#else
    stream->file = open_memstream(&stream->text, &stream->length);
#endif
    if (!stream->file)
        memory_exhausted();
    return stream->file;
}

Bytes memory_stream_close(MemoryStream *stream)
{
#ifdef _WIN32
    size_t length = ftell(stream->file);
    stream->text = memory_allocate(length + 1);
    rewind(stream->file);
    stream->length = fread(stream->text, 1, length, stream->file);
#endif
    if (fclose(stream->file) != 0)
        memory_exhausted();
    output_abandon(&stream->scratch);
    return (Bytes){(uint8_t *)stream->text, stream->length};
}
