// Tries the sums of products, shortest first. There are only 27 products, and four always do.
#include "debug/inspect/minterm.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { INPUTS = 3, PRODUCTS = 27, MOST_TERMS = 4 };
typedef enum { PLAIN, INVERTED, ABSENT } Use;

static const uint8_t input_minterms[INPUTS] = {0xF0, 0xCC, 0xAA};

static Use use_of(unsigned product, unsigned input)
{
    static const unsigned weights[INPUTS] = {9, 3, 1};
    return product / weights[input] % 3;
}

static uint8_t minterm_of_product(unsigned product)
{
    uint8_t minterm = 0xFF;
    for (unsigned input = 0; input < INPUTS; input++)
        if (use_of(product, input) != ABSENT)
            minterm &= input_minterms[input] ^ (use_of(product, input) == INVERTED ? 0xFF : 0);
    return minterm;
}

static void append(Formula *formula, const char *text)
{
    size_t length = strlen(formula->text);
    snprintf(formula->text + length, sizeof formula->text - length, "%s", text);
}

static Formula with_product(Formula formula, unsigned product)
{
    static const char *const names[INPUTS][3] = {{"A", "~A", ""}, {"B", "~B", ""}, {"C", "~C", ""}};
    append(&formula, formula.text[0] ? " | " : "");
    for (unsigned input = 0; input < INPUTS; input++)
        append(&formula, names[input][use_of(product, input)]);
    return formula;
}

static void keep_shorter(Formula *best, Formula other)
{
    if (!best->text[0] || strlen(other.text) < strlen(best->text))
        *best = other;
}

static void try_sums(Formula *best, uint8_t wanted, Formula sum, uint8_t covered, unsigned product,
                     unsigned terms_left)
{
    if (covered == wanted) {
        keep_shorter(best, sum);
        return;
    }
    for (; terms_left > 0 && product < PRODUCTS; product++) {
        uint8_t minterm = minterm_of_product(product);
        if (!(minterm & ~wanted) && minterm & ~covered)
            try_sums(best, wanted, with_product(sum, product), covered | minterm, product + 1,
                     terms_left - 1);
    }
}

static void try_parities(Formula *best, uint8_t wanted)
{
    static const struct {
        uint8_t minterm;
        Formula plain, inverted;
    } parities[] = {
        {0x3C, {"A ^ B"}, {"~A ^ B"}},   {0x5A, {"A ^ C"}, {"~A ^ C"}},
        {0x66, {"B ^ C"}, {"~B ^ C"}},   {0x96, {"A ^ B ^ C"}, {"~A ^ B ^ C"}},
        {0x6A, {"AB ^ C"}, {"AB ^ ~C"}},
    };
    for (size_t i = 0; i < sizeof parities / sizeof *parities; i++) {
        if (wanted == parities[i].minterm)
            keep_shorter(best, parities[i].plain);
        if ((wanted ^ parities[i].minterm) == 0xFF)
            keep_shorter(best, parities[i].inverted);
    }
}

Formula minterm_formula(uint8_t minterm)
{
    if (minterm == 0 || minterm == 0xFF)
        return minterm ? (Formula){"1"} : (Formula){"0"};
    Formula best = {""};
    try_sums(&best, minterm, (Formula){""}, 0, 0, MOST_TERMS);
    try_parities(&best, minterm);
    return best;
}
