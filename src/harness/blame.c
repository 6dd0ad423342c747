#include "harness/blame.h"

#include "debug/inspect/lineage/lineage.h"
#include "debug/inspect/survey.h"
#include "os/signals.h"

#include <stdlib.h>

enum { MOST_FRAMES_SEARCHED = 500 };

static char *describe_pixel(Debugger *debugger, WrongPixel wrong)
{
    Lineage lineage;
    if (!lineage_begin(debugger, wrong.x, wrong.y / 2, &lineage, &(Error){0}))
        return NULL;
    while (!lineage.complete && lineage.searched_frames < MOST_FRAMES_SEARCHED &&
           !signals_interrupted())
        lineage_advance(debugger, &lineage);
    const PixelView *pixel = &lineage.pixel;
    const LineageStep *drawn = lineage_drawer(&lineage, false),
                      *set = lineage_drawer(&lineage, true);
    StringBuilder text = {0};
    string_add(&text, "the first, at %d %d,", wrong.x, wrong.y);
    if (drawn)
        string_add(&text, " was drawn by %s at %s, and",
                   drawn->origin == ORIGIN_BLIT ? "a blit that was started" : "the CPU",
                   drawn->author.at.text);
    string_add(&text, " %s COLOR%02u", pixel->is_ham ? "is HAM from" : "shows", pixel->color_index);
    if (pixel->color_author.who)
        string_add(&text, ", set by %s", pixel->color_author.name);
    if (set)
        string_add(&text, " from what %s wrote", set->author.at.text);
    free(lineage.items);
    return text.text;
}

static void blame_in(Debugger *debugger, Result *result, const RunSettings *settings)
{
    WrongPixel wrong = result->wrong_pixel;
    Note *note = &result->notes.items[wrong.note];
    while (debugger->emulation->frame <= wrong.frame + 1 && !signals_interrupted())
        debugger_finish_frame(debugger);
    char *story = signals_interrupted() ? NULL : describe_pixel(debugger, wrong), *old = note->text;
    if (!story)
        return;
    note->text = string_format("%s; %s", old, story);
    if (settings->write_page)
        note->page = settings->write_page(settings->page_context, debugger, result);
    free(old);
    free(story);
}

void blame_difference(Result *result, const Test *test, InputScript given,
                      const RunSettings *settings)
{
    MachineOptions options = test->machine;
    options.script = (InputScript){0};
    input_script_merge(&options.script, given);
    input_script_merge(&options.script, test->machine.script);
    Emulation *emulation = emulation_open(test->programs, &options, &(Error){0});
    if (emulation) {
        Debugger *debugger = debugger_attach(emulation, (TextSink){0});
        blame_in(debugger, result, settings);
        debugger_detach(debugger);
        emulation_close(emulation);
    }
    input_script_free(&options.script);
}
