#include "util/error.h"

#include "util/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, const char *format, ...)
{
    Error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    *error = formatted;
}

static _Thread_local struct {
    ReportSink *sink;
    void *context;
} redirection;

void report_redirect(ReportSink *sink, void *context)
{
    redirection.sink = sink;
    redirection.context = context;
}

void report(const char *format, ...)
{
    char line[2 * sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    if (redirection.sink) {
        redirection.sink(redirection.context, line);
        return;
    }
    fflush(stdout);
    fprintf(stderr, "ocsemu: %s\n", line);
}
