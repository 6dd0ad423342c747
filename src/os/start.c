#include "os/start.h"

#include "os/signals.h"
#include "os/stream.h"
#include "util/memory.h"

#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>

#include <shellapi.h>

// Lines end as they do elsewhere, and a console takes UTF-8 and escape sequences.
static void prepare_streams(void)
{
    SetConsoleOutputCP(CP_UTF8);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        _setmode(descriptor, _O_BINARY);
        HANDLE console = (HANDLE)_get_osfhandle(descriptor);
        DWORD mode;
        if (descriptor != STDIN_FILENO && GetConsoleMode(console, &mode))
            SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

// Those that main gets have lost whatever the system's code page lacks.
static char **arguments_in_utf8(void)
{
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = memory_allocate((count + 1) * sizeof *words);
    for (int i = 0; i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        words[i] = memory_allocate(size);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], size, NULL, NULL);
    }
    LocalFree(wide);
    return words;
}
#else
// The next file to be opened would take a closed stream's number, and get its text. The stand-in
// faces the wrong way, so that using the stream still fails.
static void prepare_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}
#endif

// A write for each line would hold up a guest that logs without end. So unless a person is reading,
// text waits until there is progress to show, a message to print or input to wait for.
static void buffer_output(void)
{
#ifdef _WIN32
    int by_the_line = _IONBF; // which Windows lacks
#else
    int by_the_line = _IOLBF;
#endif
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, stream_is_terminal(stdout) ? by_the_line : _IOFBF, sizeof buffer);
}

char **start_program(int argc, char **argv)
{
    prepare_streams();
    buffer_output();
    signals_install();
    // For the libraries that read archives and edit lines. Our own code never asks the locale.
    setlocale(LC_CTYPE, "C.UTF-8");
#ifdef _WIN32
    argv = arguments_in_utf8();
#endif
    return argv + (argc > 0);
}

bool start_was_by_icon(void)
{
#ifdef _WIN32
    DWORD processes[2], mode;
    return GetConsoleProcessList(processes, 2) == 1 &&
           GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) &&
           GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
#else
    return false;
#endif
}
