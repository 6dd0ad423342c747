// Cuts the running totals into frames and pictures.
#include "debug/profile/accounts.h"

enum { DISPLAY_SAMPLE_LINES = 64, LOADER_FRAMES = 50 };

OpenShare *periods_new_share(Accounts *accounts, uint32_t routine)
{
    while (accounts->shares.count <= routine)
        TABLE_ADD(&accounts->shares, (OpenShare){0});
    TABLE_ADD(&accounts->sharers, routine);
    accounts->shares.items[routine].is_listed = true;
    return &accounts->shares.items[routine];
}

static void take_shares(Profiler *profiler, bool keep, bool with_main)
{
    Accounts *accounts = profiler->accounts;
    for (size_t i = 0; i < accounts->sharers.count; i++) {
        uint32_t routine = accounts->sharers.items[i];
        OpenShare *share = &accounts->shares.items[routine];
        if (keep)
            TABLE_ADD(&profiler->shares,
                      (Share){routine, share->in_interrupts + (with_main ? share->in_main : 0),
                              share->blitter});
        *share = (OpenShare){0};
    }
    accounts->sharers.count = 0;
}

// ---- Pictures

static int64_t present_frame(const Profiler *profiler)
{
    const Accounts *accounts = profiler->accounts;
    return accounts->machine->awaits_program ? 0 : accounts->frame.number;
}

static void open_picture(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    accounts->picture =
        (TimedPicture){.frame = present_frame(profiler),
                       .last_frame = present_frame(profiler),
                       .vpos = (int)((profiler->now - accounts->frame.start) / SHORT_LINE),
                       .start = profiler->now,
                       .load = profiler->total,
                       .beat = (uint8_t)accounts->rhythm.opening.kind,
                       .place = accounts->rhythm.opening.place};
    if (accounts->frame.is_partial)
        accounts->picture.vpos = accounts->machine->agnus.beam.vpos;
}

static void note_verdict(Profiler *profiler, size_t which)
{
    const TimedPicture *picture = &profiler->pictures.items[which];
    if (picture->beat && (profiler->worst == NO_ITEM ||
                          picture_is_worse(picture, &profiler->pictures.items[profiler->worst])))
        profiler->worst = which;
}

static void mark_late_frames(Profiler *profiler, const TimedPicture *picture, size_t *end)
{
    FrameProfile *frames = profiler->frames.items;
    while (*end > 0 && frames[*end - 1].number > picture->last_frame)
        --*end;
    for (size_t i = *end; picture->late && i > 0 && frames[i - 1].number >= picture->frame; i--)
        frames[i - 1].late = true;
}

// The system's own interrupts, as while it loads, make no pictures.
static bool program_has_interrupted(const Profiler *profiler)
{
    const Accounts *accounts = profiler->accounts;
    for (size_t i = 0; i < accounts->sharers.count; i++) {
        uint32_t routine = accounts->sharers.items[i];
        if (routine >= ROOT_COUNT && accounts->shares.items[routine].in_interrupts &&
            !profiler->tree.routines.items[routine].is_in_rom)
            return true;
    }
    return rom_is_program(accounts->machine);
}

static void close_picture(Profiler *profiler, bool is_whole)
{
    Accounts *accounts = profiler->accounts;
    TimedPicture picture = accounts->picture;
    picture.load = load_since(&profiler->total, &picture.load);
    is_whole &= picture.beat != BEAT_INTERRUPT || program_has_interrupted(profiler);
    bool with_main = !is_whole || picture.beat != BEAT_INTERRUPT;
    picture.used = picture.load.used - (with_main ? 0 : picture.load.in_main);
    picture.pace = picture.frames = picture_frames(&picture, profiler->frame_clocks);
    if (!is_whole ||
        !is_one_picture(&picture, TABLE_END(&profiler->pictures) - 1, profiler->frame_clocks))
        picture.beat = BEAT_NONE;
    picture.last_frame = MIN(picture.frame + picture.frames - 1, present_frame(profiler));
    picture.first_share = profiler->shares.count;
    take_shares(profiler, profiler->detail & KEEP_SHARES, with_main);
    picture.share_count = profiler->shares.count - picture.first_share;
    TABLE_ADD(&profiler->pictures, picture);

    size_t count = profiler->pictures.count, end = profiler->frames.count;
    TimedPicture *pictures = profiler->pictures.items;
    for (size_t i = count; i-- > 0 && count - i <= 1 + MOST_PENDING_SWAPS;) {
        picture_judge(pictures, count, i, profiler->frame_clocks);
        note_verdict(profiler, i);
        mark_late_frames(profiler, &pictures[i], &end);
    }
}

void periods_hear(Profiler *profiler, BeatKind kind, uint32_t place, bool waited)
{
    Accounts *accounts = profiler->accounts;
    if (kind == BEAT_SWAP) {
        Clock shown = profiler->now - accounts->rhythm.last_swap + profiler->frame_clocks / 2;
        accounts->picture.swaps++;
        accounts->picture.longest_shown =
            MAX(accounts->picture.longest_shown, (uint32_t)(shown / profiler->frame_clocks));
    }
    Cut cut = rhythm_hear(&accounts->rhythm, (Beat){kind, place, profiler->now, waited});
    if (cut == CUT_NONE)
        return;
    close_picture(profiler, cut == CUT_PICTURE);
    open_picture(profiler);
}

bool periods_disk_is_busy(const Profiler *profiler)
{
    const Accounts *accounts = profiler->accounts;
    return accounts->disk_touched &&
           profiler->now - accounts->disk_touched <
               (drive_is_busy(accounts->machine) ? LOADER_FRAMES : 2) * profiler->frame_clocks;
}

// ---- Frames

static void open_frame(Profiler *profiler, int64_t number, bool is_partial)
{
    profiler->accounts->frame = (FrameProfile){.number = number,
                                               .start = profiler->now,
                                               .load = profiler->total,
                                               .is_partial = is_partial};
}

static void close_frame(Profiler *profiler)
{
    FrameProfile frame = profiler->accounts->frame;
    frame.load = load_since(&profiler->total, &frame.load);
    TABLE_ADD(&profiler->frames, frame);
}

// An interlaced display alternates between two places. A list that is started by a strobe brings
// its planes a frame before it is seen here.
static bool display_has_swapped(Accounts *accounts)
{
    const Agnus *agnus = &accounts->machine->agnus;
    Display *display = &accounts->display, *earlier = accounts->earlier_displays;
    const Display *like = &earlier[agnus->beam.interlace];
    display->has_new_planes = display->planes != like->planes;
    bool swapped = display->has_new_planes ||
                   (display->copper_list != like->copper_list && !earlier[0].has_new_planes);
    earlier[1] = earlier[0];
    earlier[0] = *display;
    *display = (Display){.copper_list = agnus->copper.location[0]};
    return swapped;
}

static bool main_stands_back(const Profiler *profiler, const Load *frame)
{
    return periods_disk_is_busy(profiler) ||
           3 * (cost_busy(&frame->cpu) - frame->in_main) > cost_total(&frame->cpu) ||
           profiler->accounts->levels[ROOT_MAIN].waits_since;
}

static void end_frame(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    const ocs_machine *machine = accounts->machine;
    if (!accounts->frame.is_partial)
        accounts->rhythm.frame_clocks = profiler->frame_clocks =
            MAX(profiler->now - accounts->frame.start, MOST_LINES / 2 * SHORT_LINE);
    accounts->frame.number = machine->frame;
    close_frame(profiler);
    if (main_stands_back(profiler, &TABLE_END(&profiler->frames)[-1].load))
        accounts->rhythm.main_stood_back = profiler->now;
    open_frame(profiler, machine->awaits_program ? 0 : machine->frame + 1, false);
    if (display_has_swapped(accounts) && !accounts->awaits_program)
        periods_hear(profiler, BEAT_SWAP, ROOT_COPPER, true);
}

void periods_end_line(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    Agnus *agnus = &accounts->machine->agnus;
    if (profiler->detail & KEEP_SLOTS)
        for (int hpos = 0; hpos < beam_line_length(&agnus->beam); hpos++)
            accounts->frame.slots[slot_owner_group(agnus->owner[hpos])]++;
    if (agnus->beam.vpos % DISPLAY_SAMPLE_LINES == DISPLAY_SAMPLE_LINES - 1) {
        bitplanes_fetch(agnus, agnus->clock);
        uint32_t plane = agnus->dma_enabled & DMACON_BPLEN ? agnus->bitplanes.pointer[0] : 0;
        accounts->display.planes = accounts->display.planes * 31 + hash_number(plane);
    }
    if (agnus->beam.vpos >= beam_last_line(&agnus->beam))
        end_frame(profiler);
}

// ---- Both

static void find_worst(Profiler *profiler)
{
    profiler->worst = NO_ITEM;
    for (size_t i = 0; i < profiler->pictures.count; i++)
        note_verdict(profiler, i);
}

void periods_begin(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    const ocs_machine *machine = accounts->machine;
    const Beam *beam = &machine->agnus.beam;
    Clock now = profiler->now;
    while (profiler->frames.count && TABLE_END(&profiler->frames)[-1].number >= machine->frame)
        profiler->frames.count--;
    while (profiler->pictures.count && TABLE_END(&profiler->pictures)[-1].start >= now)
        profiler->pictures.count--;
    while (profiler->turns.count && TABLE_END(&profiler->turns)[-1].clock > now)
        profiler->turns.count--;
    while (profiler->blit_runs.count && TABLE_END(&profiler->blit_runs)[-1].end > now)
        profiler->blit_runs.count--;
    find_worst(profiler);
    take_shares(profiler, false, false);
    profiler->frame_clocks = (Clock)(beam_long_frame_last_line(beam) + 1) * SHORT_LINE;
    rhythm_start(&accounts->rhythm, now, profiler->frame_clocks);
    open_frame(profiler, machine->awaits_program ? 0 : machine->frame,
               !machine->awaits_program && (beam->vpos != 0 || now != beam->line_start));
    open_picture(profiler);
}

void periods_close(Profiler *profiler)
{
    Accounts *accounts = profiler->accounts;
    if (profiler->now > accounts->picture.start)
        close_picture(profiler, false);
    if (profiler->now > accounts->frame.start) {
        accounts->frame.is_partial = true;
        close_frame(profiler);
    }
    open_frame(profiler, accounts->frame.number, true);
    open_picture(profiler);
    profiler_review(profiler);
}

void profiler_review(Profiler *profiler)
{
    TimedPicture *pictures = profiler->pictures.items;
    size_t count = profiler->pictures.count, end = profiler->frames.count;
    for (size_t i = 0; i < profiler->frames.count; i++)
        profiler->frames.items[i].late = false;
    for (size_t i = count; i-- > 0;) {
        picture_judge(pictures, count, i, profiler->frame_clocks);
        mark_late_frames(profiler, &pictures[i], &end);
    }
    find_worst(profiler);
}

const Routine *profiler_busiest_routine(const Profiler *profiler)
{
    const Accounts *accounts = profiler->accounts;
    const Routine *busiest = NULL;
    uint32_t most = 0;
    for (size_t i = 0; i < accounts->shares.count; i++) {
        const OpenShare *share = &accounts->shares.items[i];
        if (share->in_main + share->in_interrupts > most) {
            most = share->in_main + share->in_interrupts;
            busiest = &profiler->tree.routines.items[i];
        }
    }
    return busiest;
}

int64_t profiler_worst_frame(const Profiler *profiler)
{
    if (profiler->worst != NO_ITEM)
        return profiler->pictures.items[profiler->worst].frame;
    const FrameProfile *worst = profiler->frames.items;
    for (size_t i = 0; i < profiler->frames.count; i++)
        if (profiler->frames.items[i].load.used > worst->load.used)
            worst = &profiler->frames.items[i];
    return profiler->frames.count ? worst->number : -1;
}
