// A host function that can fail returns false and leaves one line for the user in an Error.
#ifndef OCS_HOST_ERROR_H
#define OCS_HOST_ERROR_H

#include <stdbool.h>

// MinGW's gcc would check for Microsoft's old formats, which lack %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_STYLE, index, (index) + 1)))

typedef struct {
    char text[1024];
} Error;

// The arguments may include the error's own text, to put a name in front of it.
void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);

// For `return FAIL(error, "%s: ...", path);`
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

// Prints "ocsemu: " and one line to standard error, with control codes made harmless.
void report(const char *format, ...) PRINTF_LIKE(1);

// This thread's reports go there instead, until it is given NULL.
typedef void ReportSink(void *context, const char *line);
void report_redirect(ReportSink *sink, void *context);

#endif
