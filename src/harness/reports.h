// A suite's results as files: a page for people, and JUnit XML for CI.
#ifndef OCS_HARNESS_REPORTS_H
#define OCS_HARNESS_REPORTS_H

#include "harness/suite.h"

// One page that needs no other file: pictures, sound, style and script are all inside.
void report_write_html(FILE *stream, const Suite *suite);
void report_write_junit(FILE *stream, const Suite *suite);

// One line each.
void result_print_json(FILE *stream, const Result *result);
void suite_print_json(FILE *stream, const Suite *suite);

// Like fputs for the format, but each %s is text that is escaped for HTML and XML.
void markup(FILE *stream, const char *format, ...) PRINTF_LIKE(2);

#endif
