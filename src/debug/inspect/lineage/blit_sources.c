// Bits are numbered from 0 at the right of a word, and inputs as in a minterm: A is 4, C is 1.
#include "debug/inspect/lineage/transcript.h"

enum { INPUT_C = 1, INPUT_B = 2, INPUT_A = 4, WORD_BITS = 16 };

// One channel's share in one bit of D.
typedef struct {
    const Transfer *fetch; // NULL if it is a constant
    unsigned bit, value;
} Input;

typedef struct {
    Input a, b, c;
} Inputs;

// A shift takes some bits from the word before, or zeros at the blit's start.
static const BlitWord *unshift(const Transcript *transcript, const BlitWord *word, unsigned bltcon,
                               unsigned *bit)
{
    unsigned shift = bltcon >> 12;
    unsigned place = word->bltcon1 & BLTCON1_DESC ? *bit - shift : *bit + shift;
    *bit = place % WORD_BITS;
    if (place < WORD_BITS)
        return word;
    return word->begins_blit || word == transcript->words.items ? NULL : word - 1;
}

static Inputs inputs_of(const Transcript *transcript, const BlitWord *word, unsigned bit)
{
    Inputs inputs = {.a = {.bit = bit},
                     .b = {.bit = bit, .value = word->b_held >> bit & 1},
                     .c = {word->c.size ? &word->c : NULL, bit, word->c_held >> bit & 1}};
    const BlitWord *a = unshift(transcript, word, word->bltcon0, &inputs.a.bit);
    const BlitWord *b = unshift(transcript, word, word->bltcon1, &inputs.b.bit);
    if (a && a->a_mask >> inputs.a.bit & 1)
        inputs.a = (Input){a->a.size ? &a->a : NULL, inputs.a.bit, a->a_held >> inputs.a.bit & 1};
    if (b && b->b.size)
        inputs.b.fetch = &b->b;
    return inputs;
}

static unsigned row_of(Inputs inputs)
{
    return inputs.a.value * INPUT_A | inputs.b.value * INPUT_B | inputs.c.value * INPUT_C;
}

// The fetched inputs that could each have changed the result alone; failing those, in pairs; and
// failing those, all together.
static unsigned inputs_that_matter(uint8_t minterm, Inputs inputs)
{
    unsigned row = row_of(inputs), found = 0;
    unsigned fetched = (inputs.a.fetch ? INPUT_A : 0) | (inputs.b.fetch ? INPUT_B : 0) |
                       (inputs.c.fetch ? INPUT_C : 0);
    for (int count = 1; count <= 3 && !found; count++)
        for (unsigned flips = 1; flips < 8; flips++)
            if (__builtin_popcount(flips) == count && !(flips & ~fetched) &&
                (minterm >> row ^ minterm >> (row ^ flips)) & 1)
                found |= flips;
    return found;
}

static void add(Ingredients *ingredients, const char *channel, Input input)
{
    ingredients->items[ingredients->count++] =
        (Ingredient){.bit = 8 * input.fetch->address + WORD_BITS - 1 - input.bit,
                     .value = input.value,
                     .read_at = input.fetch->clock,
                     .channel = channel};
}

// A fill sets the bits to the left of an edge, so a set bit comes from the nearest edge at or
// before it in its row. False if there is none, and it is the carry that the row began with.
static bool find_edge(const Transcript *transcript, const BlitWord **word, unsigned *bit)
{
    while (!((*word)->bltcon0 >> row_of(inputs_of(transcript, *word, *bit)) & 1)) {
        if (*bit == 0 && ((*word)->begins_row || *word == transcript->words.items))
            return false;
        *word -= *bit == 0;
        *bit = (*bit - 1) % WORD_BITS;
    }
    return true;
}

Ingredients blit_sources(const Transcript *transcript, const Write *write, BitAddress address)
{
    const BlitWord *word = &transcript->words.items[write->maker];
    unsigned bit = WORD_BITS - 1 - address % WORD_BITS;
    Ingredients ingredients = {0};
    if (word->bltcon1 & BLTCON1_LINE) {
        if (word->c.size && !(word->a_mask >> bit & 1) &&
            (word->c_held >> bit & 1) == transfer_bit(&write->transfer, address))
            add(&ingredients, "C", (Input){&word->c, bit, word->c_held >> bit & 1});
        return ingredients;
    }
    bool is_filled =
        word->bltcon1 & (BLTCON1_IFE | BLTCON1_EFE) && transfer_bit(&write->transfer, address);
    if (is_filled && !find_edge(transcript, &word, &bit))
        return ingredients;
    Inputs inputs = inputs_of(transcript, word, bit);
    unsigned matter = inputs_that_matter((uint8_t)word->bltcon0, inputs);
    if (matter & INPUT_A && inputs.a.fetch)
        add(&ingredients, is_filled ? "The edge in A" : "A", inputs.a);
    if (matter & INPUT_B && inputs.b.fetch)
        add(&ingredients, is_filled ? "The edge in B" : "B", inputs.b);
    if (matter & INPUT_C && inputs.c.fetch)
        add(&ingredients, is_filled ? "The edge in C" : "C", inputs.c);
    return ingredients;
}
