// Composes the window's picture: the machine's, and over it the overlays and the captions.
#include "core/machine/annotations.h"
#include "debug/inspect/pictures/chart.h"
#include "debug/inspect/pictures/pictures.h"
#include "formats/caption.h"
#include "formats/framing.h"
#include "front/window/playback.h"
#include "os/clock.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_stopped_for_debugging(const Player *player)
{
    return player->director->is_attended && !debugger_is_running(player->debugger);
}

void scene_draw_machine(const Player *player, Picture *picture)
{
    if (is_stopped_for_debugging(player))
        picture_of_beam(picture, player->debugger->machine, true);
    else
        picture_from_machine(picture, player->debugger->machine);
}

// On its way back the machine is not worth a look, so the last picture stays.
static void update_monitor(Player *player)
{
    enum { MORE_THAN_A_FIELD = 3 * MOST_LINES * LONG_LINE };
    const ocs_machine *machine = player->debugger->machine;
    Moment since = peek_moment(machine) - player->monitor_moment;
    bool is_debugged = is_stopped_for_debugging(player);
    if (player->monitor.rgb &&
        (debugger_is_travelling(player->debugger) || (!since && !is_debugged)))
        return;
    player->monitor_moment = peek_moment(machine);
    scene_draw_machine(player, &player->monitor);
    ocs_field field = ocs_last_field(machine);
    if (is_debugged || !field.interlaced || since < 0 || since > MORE_THAN_A_FIELD)
        deinterlacer_free(&player->deinterlacer);
    if (field.interlaced && !is_debugged)
        deinterlace(&player->deinterlacer, &player->monitor, field.long_field);
}

// ---- What the guest has drawn for its coder

static void draw_guests_text(Picture *picture, const OverlayShape *shape)
{
    for (int i = 0; shape->text[i]; i++)
        for (int dot = 0; dot < FONT_WIDTH * FONT_HEIGHT; dot++)
            if (font_pixel(shape->text[i], dot % FONT_WIDTH, dot / FONT_WIDTH))
                chart_fill(picture, shape->left + i * CHART_LETTER_WIDTH + dot % FONT_WIDTH,
                           shape->top + dot / FONT_WIDTH, 1, 1, shape->rgb);
}

static void draw_guests_shape(Picture *picture, const OverlayShape *shape)
{
    int width = shape->right - shape->left + 1, height = shape->bottom - shape->top + 1;
    if (shape->kind == OVERLAY_TEXT) {
        draw_guests_text(picture, shape);
    } else if (shape->kind == OVERLAY_BOX) {
        chart_fill(picture, shape->left, shape->top, width, height, shape->rgb);
    } else {
        chart_fill(picture, shape->left, shape->top, width, 1, shape->rgb);
        chart_fill(picture, shape->left, shape->bottom, width, 1, shape->rgb);
        chart_fill(picture, shape->left, shape->top, 1, height, shape->rgb);
        chart_fill(picture, shape->right, shape->top, 1, height, shape->rgb);
    }
}

// ---- Our own

static void draw_overlays(Player *player)
{
    Debugger *debugger = player->debugger;
    size_t count;
    const OverlayShape *shapes = annotations_overlay(debugger->machine, &count);
    if (debugger->dma_overlay) {
        picture_overlay_dma(&player->picture, debugger_recall(debugger), debugger->machine);
        meter_draw(&player->director->meter, debugger, &player->picture);
    }
    for (size_t i = 0; i < count; i++)
        draw_guests_shape(&player->picture, &shapes[i]);
}

static void draw_captions(Player *player)
{
    const Director *director = player->director;
    const char *state = director->errand               ? "Skipping"
                        : playback_is_hurrying(player) ? "Warp"
                        : director->is_paused          ? "Paused"
                                                       : NULL;
    if (state && !director->is_attended) {
        char *text =
            string_format("%s: frame %" PRId64, state, MAX(director_frame(director) - 1, 0));
        caption_draw(&player->picture, CAPTION_TOP, text);
        free(text);
    }
    if (seconds_now() < player->notice_ends_at)
        caption_draw(&player->picture, CAPTION_BOTTOM, player->notice.text);
    if (player->controls.listing_keys) {
        char *help = controls_help();
        caption_draw(&player->picture, CAPTION_MIDDLE, help);
        free(help);
    }
}

void scene_draw(Player *player)
{
    update_monitor(player);
    const Picture *monitor = &player->monitor;
    picture_crop(&player->picture, monitor, (Area){0, 0, monitor->width, monitor->height});
    if (!debugger_is_travelling(player->debugger))
        draw_overlays(player);
    draw_captions(player);
}
