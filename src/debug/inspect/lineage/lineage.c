#include "debug/inspect/lineage/lineage.h"

#include "debug/inspect/lineage/transcript.h"
#include "debug/inspect/minterm.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 200, DEEPEST = 16, MOST_PASSED_OVER = 50, MOST_COPIES = 500 };
enum {
    LONGEST_SPAN = 200 * FRAME_CLOCKS,
    // A transcript begins this long before the writes that it explains, so that it has their
    // sources.
    LEAD_CLOCKS = FRAME_CLOCKS / 2,
    TAIL_CLOCKS = SHORT_LINE, // and goes on until their instruction has ended
};

const char *origin_name(Origin origin)
{
    static const char *const names[] = {"sought", "blit",    "cpu",     "disk",
                                        "host",   "ancient", "unsought"};
    return names[origin];
}

// ---- Steps

static unsigned depth_of(const Lineage *lineage, int index)
{
    return index < 0 ? 0 : 1 + depth_of(lineage, lineage->items[index].parent);
}

static void conclude(LineageStep *step, Origin origin)
{
    static const char *const texts[] = {
        [ORIGIN_SOUGHT] = "is being sought",
        [ORIGIN_BLIT] = "was written by a blit",
        [ORIGIN_CPU] = "was written by the CPU",
        [ORIGIN_DISK] = "was read from the disk",
        [ORIGIN_HOST] = "came from a file or the debugger",
        [ORIGIN_ANCIENT] = "has been there from the start",
        [ORIGIN_UNSOUGHT] = "is not followed further",
    };
    step->origin = origin;
    step->text[0] = '\0';
    APPEND(step->text, "%s", texts[origin]);
    if (origin >= ORIGIN_BLIT && origin <= ORIGIN_HOST)
        APPEND(step->text, " in frame %lld at beam %d %d", (long long)step->beam.frame,
               step->beam.vpos, step->beam.hpos);
    if (step->passed_over > 0)
        APPEND(step->text, ", and %u later write%s left it so", step->passed_over,
               step->passed_over == 1 ? "" : "s");
}

static LineageStep new_step(const Debugger *debugger, const Lineage *lineage, int parent,
                            Ingredient ingredient)
{
    LineageStep step = {.parent = parent,
                        .at = view_address(debugger, ingredient.bit / 16 * 2),
                        .bit = 15 - ingredient.bit % 16,
                        .value = ingredient.value,
                        .whole_word = parent >= 0 && lineage->items[parent].whole_word,
                        .same_as = -1,
                        .bit_address = ingredient.bit,
                        .before = ingredient.read_at};
    PageKind page = debugger->machine->memory.kind[page_of(step.at.address)];
    bool is_chips = page == PAGE_CUSTOM || page == PAGE_CIA;
    bool is_far = lineage->count >= MOST_STEPS || depth_of(lineage, parent) >= DEEPEST;
    conclude(&step, is_chips || is_far ? ORIGIN_UNSOUGHT : ORIGIN_SOUGHT);
    return step;
}

static LineageStep *add_step(const Debugger *debugger, Lineage *lineage, int parent,
                             Ingredient ingredient)
{
    LineageStep step = new_step(debugger, lineage, parent, ingredient);
    LIST_APPEND(lineage, step);
    return &lineage->items[lineage->count - 1];
}

static void describe_blit(const Debugger *debugger, const TranscribedBlit *blit, LineageStep *step)
{
    step->author = view_author(debugger, &blit->starter);
    APPEND(step->detail, "%s, %s, D = %s", blit->job.uses, blit->job.text,
           minterm_formula(blit->job.minterm).text);
}

static void describe_store(const Debugger *debugger, const Executed *store, Ingredients ingredients,
                           LineageStep *step)
{
    step->author =
        view_author(debugger, &(Writer){WRITER_CPU, store->pc, step->beam, step->written});
    APPEND(step->detail, "%s",
           store->is_exception ? "an exception" : disassemble_bytes(store->bytes, store->pc).text);
    const Executed *maker = ingredients.computer ? ingredients.computer : ingredients.constant;
    if (maker && maker != store && ingredients.count == 0)
        APPEND(step->detail, ", %s at %s", ingredients.computer ? "worked out" : "a constant",
               view_address(debugger, maker->pc).text);
}

static void explain(const Debugger *debugger, Lineage *lineage, size_t index,
                    const Transcript *transcript, const Write *write, Ingredients ingredients)
{
    LineageStep *step = &lineage->items[index];
    step->beam = write->beam;
    step->written = write->transfer.clock;
    conclude(step, write->origin);
    if (write->origin == ORIGIN_BLIT)
        describe_blit(debugger,
                      &transcript->blits.items[transcript->words.items[write->maker].blit], step);
    else if (write->origin == ORIGIN_CPU)
        describe_store(debugger, &transcript->instructions.items[write->maker], ingredients, step);
    for (size_t i = 0; i < ingredients.count; i++) {
        Ingredient ingredient = ingredients.items[i];
        LineageStep *child = add_step(debugger, lineage, (int)index, ingredient);
        if (ingredient.channel)
            APPEND(child->role, "%s", ingredient.channel);
        else if (ingredient.pc == lineage->items[index].author.at.address)
            APPEND(child->role, "Its source");
        else
            APPEND(child->role, "Loaded at %s", view_address(debugger, ingredient.pc).text);
    }
}

// ---- Searching

static Ingredients ingredients_of(const Transcript *transcript, const Write *write, BitAddress bit)
{
    if (write->origin == ORIGIN_BLIT)
        return blit_sources(transcript, write, bit);
    return write->origin == ORIGIN_CPU ? cpu_sources(transcript, write, bit) : (Ingredients){0};
}

// The ingredient that is the very bit, with the value that it has kept, or NULL.
static const Ingredient *find_itself(const Ingredients *ingredients, const LineageStep *step)
{
    for (size_t i = 0; i < ingredients->count; i++)
        if (ingredients->items[i].bit == step->bit_address &&
            ingredients->items[i].value == step->value)
            return &ingredients->items[i];
    return NULL;
}

// A depacker copies what it has copied, many times over, in a loop that may be unrolled.
static bool repeats_parents_copy(const Lineage *lineage, const LineageStep *step,
                                 const Executed *store, const Ingredients *ingredients)
{
    enum { LOOP_BYTES = 64 };
    if (step->parent < 0 || step->copies == MOST_COPIES || ingredients->count != 1 ||
        ingredients->items[0].pc != store->pc)
        return false;
    const LineageStep *parent = &lineage->items[step->parent];
    return abs((int)(store->pc - parent->author.at.address)) <= LOOP_BYTES &&
           strcmp(parent->detail, disassemble_bytes(store->bytes, store->pc).text) == 0;
}

static void pass_copy(const Debugger *debugger, const Lineage *lineage, LineageStep *step,
                      Ingredient source)
{
    unsigned copies = step->copies + 1;
    *step = new_step(debugger, lineage, step->parent, source);
    step->copies = copies;
    APPEND(step->role, "Its source, through %u more such %s", copies,
           copies == 1 ? "copy" : "copies");
}

static void seek(const Debugger *debugger, Lineage *lineage, size_t index,
                 const Transcript *transcript, Clock from)
{
    LineageStep *step = &lineage->items[index];
    for (size_t i = transcript->writes.count; i-- > 0 && step->origin == ORIGIN_SOUGHT;) {
        const Write *write = &transcript->writes.items[i];
        if (write->transfer.clock >= step->before || write->transfer.clock < from ||
            !transfer_covers(&write->transfer, step->bit_address))
            continue;
        Ingredients ingredients = ingredients_of(transcript, write, step->bit_address);
        const Ingredient *itself = find_itself(&ingredients, step);
        if (!itself && write->origin == ORIGIN_CPU &&
            repeats_parents_copy(lineage, step, &transcript->instructions.items[write->maker],
                                 &ingredients)) {
            pass_copy(debugger, lineage, step, ingredients.items[0]);
            continue;
        }
        if (!itself || step->passed_over == MOST_PASSED_OVER) {
            explain(debugger, lineage, index, transcript, write,
                    itself ? (Ingredients){0} : ingredients);
            return;
        }
        step->passed_over++;
        step->before = itself->read_at;
    }
    step->before = MIN(step->before, from);
}

// The clock before which something is still sought, or -1. Nothing is sought from `limit` on.
static Clock narrow_search(Lineage *lineage, Clock limit, Clock beginning)
{
    Clock latest = -1;
    for (LineageStep *step = lineage->items; step < lineage->items + lineage->count; step++) {
        if (step->origin != ORIGIN_SOUGHT)
            continue;
        step->before = MIN(step->before, limit);
        if (step->before <= beginning)
            conclude(step, ORIGIN_ANCIENT);
        else
            latest = MAX(latest, step->before);
    }
    return latest;
}

// ---- Folding what repeats

static int next_child(const Lineage *lineage, int parent, int after)
{
    for (int i = MAX(parent, after) + 1; i < (int)lineage->count; i++)
        if (lineage->items[i].parent == parent)
            return i;
    return -1;
}

static bool have_same_writes(const Lineage *lineage, int first, int second)
{
    const LineageStep *one = &lineage->items[first], *other = &lineage->items[second];
    if (one->origin != other->origin || one->written != other->written ||
        one->at.address != other->at.address)
        return false;
    for (int i = -1, j = -1;;) {
        i = next_child(lineage, first, i);
        j = next_child(lineage, second, j);
        if (i < 0 || j < 0 || !have_same_writes(lineage, i, j))
            return i < 0 && j < 0;
    }
}

// In the order of reading, so that a repeat comes after what it repeats.
static void fold(Lineage *lineage, int parent, int *seen, size_t *seen_count)
{
    for (int i = -1; (i = next_child(lineage, parent, i)) >= 0;) {
        LineageStep *step = &lineage->items[i];
        for (size_t j = 0; j < *seen_count && step->same_as < 0 && step->written; j++)
            step->same_as = have_same_writes(lineage, seen[j], i) ? seen[j] : -1;
        if (step->same_as < 0) {
            seen[(*seen_count)++] = i;
            fold(lineage, i, seen, seen_count);
        }
    }
}

void lineage_advance(Debugger *debugger, Lineage *lineage)
{
    Moment present = debugger_leave_present(debugger);
    Clock beginning = history_start(debugger) / 2;
    Clock latest = narrow_search(lineage, CLOCK_NEVER, beginning);
    Clock from = MAX(latest - lineage->span, beginning), written = -1;
    if (latest >= 0)
        written =
            find_last_write(debugger, 2 * from, MIN(2 * (latest + TAIL_CLOCKS), present), lineage);
    lineage->span = written < 0 ? MIN(4 * lineage->span, LONGEST_SPAN) : FRAME_CLOCKS;
    if (written >= 0) {
        from = MAX(written - FRAME_CLOCKS, beginning);
        Transcript transcript = transcribe(debugger, 2 * MAX(from - LEAD_CLOCKS, beginning),
                                           MIN(2 * (written + TAIL_CLOCKS), present));
        for (size_t i = 0; i < lineage->count; i++)
            if (lineage->items[i].origin == ORIGIN_SOUGHT)
                seek(debugger, lineage, i, &transcript, from);
        transcript_free(&transcript);
    }
    lineage->searched_frames = (present / 2 - from) / FRAME_CLOCKS;
    lineage->complete = narrow_search(lineage, from, beginning) < 0;
    if (lineage->complete) {
        int *seen = memory_allocate(lineage->count * sizeof *seen);
        fold(lineage, -1, seen, &(size_t){0});
        free(seen);
    }
    debugger_return_to_present(debugger, present);
}

// ---- In one word

static const LineageStep *best_child(const Lineage *lineage, int parent, bool of_color, Clock since)
{
    const LineageStep *best = NULL;
    for (int i = -1; (i = next_child(lineage, parent, i)) >= 0;) {
        const LineageStep *step = &lineage->items[i];
        if (step->author.who && step->whole_word == of_color && step->written >= since &&
            (!best || step->value > best->value))
            best = step;
    }
    return best;
}

const LineageStep *lineage_drawer(const Lineage *lineage, bool of_color)
{
    enum { PICTURE_CLOCKS = 4 * FRAME_CLOCKS };
    const LineageStep *step = best_child(lineage, -1, of_color, 0), *earlier;
    Clock since = step ? step->written - PICTURE_CLOCKS : 0;
    while (step && step->origin == ORIGIN_BLIT &&
           (earlier = best_child(lineage, (int)(step - lineage->items), of_color, since)))
        step = earlier;
    return step;
}

// ---- Where it begins

static LineageStep *add_root(const Debugger *debugger, Lineage *lineage, uint32_t address,
                             unsigned bit, unsigned value, Clock read_at)
{
    return add_step(
        debugger, lineage, -1,
        (Ingredient){.bit = 8 * address + 15 - bit, .value = value, .read_at = read_at});
}

static void add_sprite(const Debugger *debugger, Lineage *lineage, const PixelSprite *sprite)
{
    for (size_t i = 0; i < sprite->word_count; i++) {
        const PixelWord *word = &sprite->words[i];
        LineageStep *step =
            add_root(debugger, lineage, word->from.address, word->bit, word->value, word->clock);
        APPEND(step->role, "Sprite %u", word->number);
    }
}

// What the copper sets comes from the second word of its instruction.
static void add_color(Debugger *debugger, Lineage *lineage, const PixelView *pixel)
{
    const Author *author = &pixel->color_author;
    if (!author->who || strcmp(author->who, "copper") != 0)
        return;
    unsigned bit = pixel->color_value ? (unsigned)__builtin_ctz(pixel->color_value) : 0;
    LineageStep *step = add_root(debugger, lineage, author->at.address + 2, bit,
                                 pixel->color_value != 0, author->clock + 1);
    step->whole_word = true;
    APPEND(step->role, "COLOR%02u", pixel->color_index);
}

bool lineage_begin(Debugger *debugger, uint32_t x, uint32_t y, Lineage *lineage, Error *error)
{
    *lineage = (Lineage){.span = 2 * FRAME_CLOCKS};
    const PixelView *pixel = &lineage->pixel;
    if (!view_pixel(debugger, x, y, &lineage->pixel, error))
        return false;
    if (pixel->sprite.in_front)
        add_sprite(debugger, lineage, &pixel->sprite);
    for (size_t i = 0; i < pixel->plane_count && !pixel->sprite.in_front; i++) {
        const PixelWord *word = &pixel->planes[i];
        if (!word->fetched)
            continue;
        LineageStep *step =
            add_root(debugger, lineage, word->from.address, word->bit, word->value, word->clock);
        APPEND(step->role, "Plane %u", word->number);
    }
    add_color(debugger, lineage, pixel);
    lineage->complete = lineage->count == 0;
    return true;
}
