#include "os/protocol_streams.h"

#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#ifdef _WIN32
static const char nothing[] = "NUL";

static int copy_privately(int descriptor)
{
    int copy = dup(descriptor);
    if (copy >= 0)
        SetHandleInformation((HANDLE)_get_osfhandle(copy), HANDLE_FLAG_INHERIT, 0);
    return copy;
}
#else
static const char nothing[] = "/dev/null";

static int copy_privately(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}
#endif

bool protocol_streams_take(Channel **input, FILE **output, Error *error)
{
    int from = copy_privately(STDIN_FILENO), to = copy_privately(STDOUT_FILENO);
    *output = from < 0 || to < 0 ? NULL : fdopen(to, "wb");
    if (!*output)
        return FAIL(error, "standard input or output is closed");
    int empty = open(nothing, O_RDONLY);
    dup2(empty, STDIN_FILENO);
    close(empty);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    *input = channel_adopt(from);
    return true;
}
