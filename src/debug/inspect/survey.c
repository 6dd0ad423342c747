#include "debug/inspect/survey.h"

#include "debug/profile/summary.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LOG_LINES = 5000, LONGEST_MARKED_LINE = 300 };

static SurveyMark *add_mark(Survey *survey, const char *kind, const char *title, const char *text)
{
    SurveyMark mark = {.kind = kind,
                       .title = title,
                       .beam = peek_beam(survey->debugger->machine),
                       .text = string_copy(text)};
    LIST_APPEND(&survey->marks, mark);
    return &survey->marks.items[survey->marks.count - 1];
}

// ---- The guest's log, which comes in pieces

static void add_to_log(Survey *survey, const char *text, size_t length)
{
    if (!survey->log_line_is_open && ++survey->log_lines <= MOST_LOG_LINES + 1)
        add_mark(survey, "log", "Log line",
                 survey->log_lines > MOST_LOG_LINES ? "(The rest of the log is left out.)" : "");
    if (survey->log_lines > MOST_LOG_LINES)
        return;
    SurveyMark *line = &survey->marks.items[survey->marks.count - 1];
    while (strcmp(line->kind, "log") != 0)
        line--;
    if (strlen(line->text) < LONGEST_MARKED_LINE) {
        char *longer = string_format("%s%.*s", line->text, (int)length, text);
        free(line->text);
        line->text = longer;
    }
}

static void note_text(void *context, TextSource source, const char *text)
{
    Survey *survey = context;
    while (*text && survey->is_running && source == TEXT_FROM_GUEST) {
        size_t length = strcspn(text, "\n");
        if (length > 0)
            add_to_log(survey, text, length);
        survey->log_line_is_open = !text[length];
        text += length + !survey->log_line_is_open;
    }
}

TextSink survey_sink(Survey *survey)
{
    return (TextSink){note_text, survey};
}

// ---- Running

// The survey, which may be NULL, gets a mark if the program ends.
static void finish_frame(Debugger *debugger, Survey *survey)
{
    // Runs this short would keep the bus trace, which is slow. A replay of nothing drops it.
    Moment now = peek_moment(debugger->machine);
    debugger_replay(debugger, now, now, (Observer){0});
    for (int64_t before = debugger->live_frames; debugger->live_frames == before;) {
        debugger_run(debugger, goal_frames(1));
        if (survey && (debugger->stop.kind == STOP_EXITED || debugger->stop.kind == STOP_CRASHED))
            add_mark(survey, "end", "The end",
                     stop_describe(&debugger->stop, &debugger->symbols).text);
    }
}

void debugger_finish_frame(Debugger *debugger)
{
    finish_frame(debugger, NULL);
}

void survey_begin(Survey *survey, Debugger *debugger, const Suppressions *suppressions)
{
    static const Suppressions none;
    *survey = (Survey){.debugger = debugger,
                       .findings = {.suppressions = suppressions ? suppressions : &none,
                                    .symbols = &debugger->symbols}};
    survey->checker =
        checker_create(debugger->emulation, &debugger->symbols, findings_add, &survey->findings);
    debugger_prime_checker(debugger, survey->checker);
    survey->profiler =
        profiler_create(debugger->machine, &debugger->symbols, &debugger->calls, KEEP_SHARES);
    survey->profiler_observer = profiler_observer(survey->profiler);
}

static void mark_findings(Survey *survey)
{
    for (; survey->findings_marked < survey->findings.count; survey->findings_marked++) {
        const Finding *finding = &survey->findings.items[survey->findings_marked];
        const Hazard *hazard = &finding->first;
        char *text = string_format("%s %s %s", finding->what.text, hazard_consequence(hazard->kind),
                                   hazard_remedy(hazard->kind));
        SurveyMark *mark = add_mark(survey, "finding", hazard_name(hazard->kind), text);
        mark->beam = hazard->beam;
        mark->has_place = true;
        mark->at = view_address(survey->debugger, hazard->culprit.pc);
        free(text);
    }
}

void survey_run_frame(Survey *survey)
{
    Debugger *debugger = survey->debugger;
    ObserverGroup others = debugger->guests;
    observer_group_add(&debugger->guests, survey->profiler_observer);
    observer_group_add(&debugger->guests, checker_observer(survey->checker));
    survey->is_running = true;
    finish_frame(debugger, survey);
    survey->is_running = false;
    debugger->guests = others;
    mark_findings(survey);
}

static void free_marks(SurveyMarks *marks)
{
    for (size_t i = 0; i < marks->count; i++)
        free(marks->items[i].text);
    free(marks->items);
}

void survey_free(Survey *survey)
{
    free_marks(&survey->marks);
    findings_free(&survey->findings);
    checker_free(survey->checker);
    profiler_free(survey->profiler);
    *survey = (Survey){0};
}

static SurveyMark mark_late_picture(const Profiler *profiler, size_t index)
{
    PictureStory story = picture_story(profiler, index);
    const TimedPicture *picture = story.picture;
    StringBuilder text = {0};
    string_add(&text, "It takes %.0f raster lines, where those around it take %.0f.",
               raster_lines(picture->load.used), raster_lines(story.usual));
    for (const Growth *growth = story.growths; growth < story.growths + story.growth_count;
         growth++)
        string_add(&text, " %s%s: %.0f lines, not %.0f.", growth->of_blits ? "The blits of " : "",
                   routine_name(growth->routine), raster_lines(growth->clocks),
                   raster_lines(growth->usual));
    SurveyMark mark = {.kind = "late",
                       .title = "Late picture",
                       .beam = {picture->frame, MOST_LINES, 0},
                       .text = text.text,
                       .has_place = story.growth_count > 0};
    if (mark.has_place) {
        const Routine *routine = story.growths[0].routine;
        mark.at = (NamedAddress){routine->address & ADDRESS_MASK,
                                 routine->symbol,
                                 0,
                                 routine->source,
                                 routine->line,
                                 ""};
        APPEND(mark.at.text, "%s", routine_name(routine));
    }
    return mark;
}

SurveyView view_survey(Survey *survey)
{
    profiler_review(survey->profiler);
    SurveyView view = {.marks = survey->marks,
                       .worst = MAX(profiler_worst_frame(survey->profiler), 0)};
    for (size_t i = 0; i < survey->profiler->frames.count; i++) {
        const FrameProfile *frame = &survey->profiler->frames.items[i];
        uint32_t none = 0, lines = (uint32_t)((frame->load.used + SHORT_LINE / 2) / SHORT_LINE);
        while ((int64_t)view.lines.count < frame->number)
            LIST_APPEND(&view.lines, none);
        LIST_APPEND(&view.lines, lines);
        if (frame->late)
            LIST_APPEND(&view.late, (uint32_t)frame->number);
    }
    for (size_t i = 0; i < survey->profiler->pictures.count; i++) {
        if (!survey->profiler->pictures.items[i].late)
            continue;
        SurveyMark mark = mark_late_picture(survey->profiler, i);
        LIST_APPEND(&view.late_pictures, mark);
    }
    return view;
}

void survey_view_free(SurveyView *view)
{
    free(view->lines.items);
    free(view->late.items);
    free_marks(&view->late_pictures);
}
