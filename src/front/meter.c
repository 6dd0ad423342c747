#include "front/meter.h"

#include "debug/inspect/pictures/chart.h"

#include <stdlib.h>

static int64_t present_frame(const Debugger *debugger)
{
    return debugger->emulation->frame - 1;
}

static float time_of(const RasterTimes *times, int64_t frame)
{
    return frame >= 0 && (size_t)frame < times->count ? times->items[frame] : -1;
}

// ---- Measuring

static void stop_measuring(Meter *meter, Debugger *debugger)
{
    if (meter->profiler)
        observer_group_remove(&debugger->guests, profiler_observer(meter->profiler).context);
    profiler_free(meter->profiler);
    meter->profiler = NULL;
}

// The profiler goes by the machine's count of frames, which a reset turns back.
static void note_last_frame(Meter *meter, const Debugger *debugger)
{
    const Profiler *profiler = meter->profiler;
    int64_t behind = ocs_frame_count(debugger->machine) - present_frame(debugger);
    const FrameProfile *last =
        profiler->frames.count ? &profiler->frames.items[profiler->frames.count - 1] : NULL;
    if (!last || last->is_partial || last->number < behind)
        return;
    size_t frame = (size_t)(last->number - behind);
    while (meter->times.count <= frame)
        LIST_APPEND(&meter->times, -1.0F);
    meter->times.items[frame] = (float)raster_lines(last->load.used);
}

void meter_update(Meter *meter, Debugger *debugger, bool wanted)
{
    enum { MOST_FRAMES_KEPT = 30000 }; // by a profiler, which is then made anew
    if (meter->profiler)
        note_last_frame(meter, debugger);
    if (!wanted || (meter->profiler && meter->profiler->frames.count > MOST_FRAMES_KEPT))
        stop_measuring(meter, debugger);
    if (wanted && !meter->profiler) {
        meter->profiler =
            profiler_create(debugger->machine, &debugger->symbols, &debugger->calls, 0);
        observer_group_add(&debugger->guests, profiler_observer(meter->profiler));
    }
}

void meter_end_build(Meter *meter, Debugger *debugger)
{
    stop_measuring(meter, debugger);
    if (meter->times.count > 0) {
        free(meter->earlier_times.items);
        meter->earlier_times = meter->times;
        meter->times = (RasterTimes){0};
    }
    meter->owes_comparison = meter->earlier_times.count > 0;
}

void meter_free(Meter *meter, Debugger *debugger)
{
    stop_measuring(meter, debugger);
    free(meter->times.items);
    free(meter->earlier_times.items);
}

// ---- Showing

bool meter_compare(Meter *meter, int64_t first, int64_t last, Error *line)
{
    if (!meter->owes_comparison || time_of(&meter->times, last) < 0)
        return false;
    meter->owes_comparison = false;
    double sums[2] = {0}, worst[2] = {0};
    int count = 0;
    for (int64_t frame = first; frame <= last; frame++) {
        float both[2] = {time_of(&meter->earlier_times, frame), time_of(&meter->times, frame)};
        if (both[0] < 0 || both[1] < 0)
            continue;
        count++;
        for (int i = 0; i < 2; i++) {
            sums[i] += both[i];
            worst[i] = MAX(worst[i], both[i]);
        }
    }
    if (count == 0)
        return false;
    error_set(line, "Raster time: %.1f lines, was %.1f (%+.1f)", sums[1] / count, sums[0] / count,
              (sums[1] - sums[0]) / count);
    if (count > 1)
        error_set(line, "%s; worst %.0f, was %.0f", line->text, worst[1], worst[0]);
    return true;
}

void meter_draw(const Meter *meter, const Debugger *debugger, Picture *picture)
{
    enum { FRAMES = 100, BAR_WIDTH = 2, HEIGHT = 64, PADDING = 6 };
    enum { WITH_ROOM = 0x28C888, FULL = 0xF04848, GRID = 0x707884 };
    int lines = goal_beam_limits(debugger->machine).vpos + 1;
    int left = picture->width - CHART_MARGIN - PADDING - FRAMES * BAR_WIDTH;
    int top = CHART_MARGIN + PADDING + CHART_LINE_HEIGHT;
    chart_fill(picture, left - PADDING, CHART_MARGIN, FRAMES * BAR_WIDTH + 2 * PADDING,
               top + HEIGHT + PADDING - CHART_MARGIN, CHART_PAPER);
    chart_fill(picture, left, top, FRAMES * BAR_WIDTH, 1, GRID);
    float used = -1, worst = 0;
    for (int i = 0; i < FRAMES; i++) {
        used = time_of(&meter->times, present_frame(debugger) - FRAMES + i);
        worst = MAX(worst, used);
        int height = MIN((int)(used * HEIGHT / (float)lines + 0.5F), HEIGHT);
        chart_fill(picture, left + i * BAR_WIDTH, top + HEIGHT - height, BAR_WIDTH, MAX(height, 0),
                   used > (float)lines - 2 ? FULL : WITH_ROOM);
    }
    if (used < 0)
        chart_text(picture, left, CHART_MARGIN + PADDING, "Raster time: from the next frame");
    else
        chart_text(picture, left, CHART_MARGIN + PADDING, "%3.0f of %d lines, worst %.0f", used,
                   lines, worst);
}
