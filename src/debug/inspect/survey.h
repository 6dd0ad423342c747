// A whole run in brief: the raster lines of each frame, and marks for what happened.
//
//     Survey survey = {0};
//     Debugger *debugger = debugger_attach(emulation, survey_sink(&survey));
//     survey_begin(&survey, debugger, NULL);
//     while (...)
//         survey_run_frame(&survey);
//     SurveyView view = view_survey(&survey);
#ifndef OCS_DEBUG_INSPECT_SURVEY_H
#define OCS_DEBUG_INSPECT_SURVEY_H

#include "debug/hazards/findings.h"
#include "debug/inspect/place.h"
#include "debug/profile/profiler.h"

typedef struct {
    const char *kind; // "late", "finding", "log" or "end"
    const char *title;
    BeamPlace beam;
    char *text;
    bool has_place;
    NamedAddress at;
} SurveyMark;

typedef struct {
    SurveyMark *items;
    size_t count;
} SurveyMarks;

// All zero has not begun.
typedef struct {
    Debugger *debugger;
    Profiler *profiler;
    Observer profiler_observer;
    Checker *checker;
    Findings findings;
    SurveyMarks marks;
    size_t findings_marked, log_lines;
    bool is_running, log_line_is_open;
} Survey;

typedef struct {
    uint32_t *items;
    size_t count;
} NumberList;

typedef struct {
    NumberList lines; // by frame, from 0
    NumberList late;  // frames
    int64_t worst;
    SurveyMarks marks; // borrowed
    SurveyMarks late_pictures;
} SurveyView;

TextSink survey_sink(Survey *survey);

// The machine must be at the start of its history. `suppressions` may be NULL.
void survey_begin(Survey *survey, Debugger *debugger, const Suppressions *suppressions);

// The machine may go elsewhere between two calls, if it comes back.
void survey_run_frame(Survey *survey);
void survey_free(Survey *survey);

SurveyView view_survey(Survey *survey);
void survey_view_free(SurveyView *view);

// Runs on to the end of this frame, whatever would stop it.
void debugger_finish_frame(Debugger *debugger);

#endif
