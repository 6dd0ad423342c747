// The blitter. It steps through a short list of cycles for each word, one in each slot that it
// could have. An idle cycle needs such a slot too, but leaves it to the CPU.
//
//     start      two idle cycles
//     each word  A or idle; B, C and D where used; an idle one if neither C nor D is, or to fill
//     a line     idle, C, idle, D; with B: idle, B, C, idle, a wasted slot, D
//     end        BBUSY clears; two slots later come the interrupt and the last D
//
// D writes the word before the one being fetched. Registers are live: writing one changes a blit
// that runs. The cycle itself is in blitter_cycle.h, for the bus loop to inline.
#ifndef OCS_AGNUS_BLITTER_H
#define OCS_AGNUS_BLITTER_H

#include "core/agnus/slots.h"

// In the order of their registers.
typedef enum { CHANNEL_C, CHANNEL_B, CHANNEL_A, CHANNEL_D, CHANNEL_COUNT } BlitterChannel;

typedef enum {
    CYCLE_IDLE,
    CYCLE_A,
    CYCLE_B,
    CYCLE_C,
    CYCLE_D,
    CYCLE_OTHER, // those from here on are seldom run, or do much anyway
    CYCLE_LAST_D = CYCLE_OTHER,
    CYCLE_LINE_B,
    CYCLE_LINE_C,
    CYCLE_LINE_WASTED,
    CYCLE_LINE_DOT,
    CYCLE_ENDS_WORD = 0x80, // a flag
} BlitterCycle;

enum { FIRST_WORD_CYCLE = 2, LAST_D_CYCLE = 8 };

typedef struct {
    Clock end_due;        // when the pipeline has drained, or CLOCK_NEVER
    Clock bzero_falls_at; // when DMACONR shows `nonzero`
    uint32_t pointer[CHANNEL_COUNT];
    int16_t modulo[CHANNEL_COUNT];
    uint16_t bltcon0, bltcon1, first_word_mask, last_word_mask;
    uint16_t width, height;
    uint16_t column, row; // of the word being fetched
    uint16_t a, b, c, d;  // the data registers
    uint16_t previous_a, previous_b, shifted_b;
    uint16_t nonzero; // 0 for as long as D has produced only zeros
    uint8_t running;  // until the last D; the copper waits for this
    uint8_t busy;     // BBUSY
    uint8_t frozen;   // it has lost its place in the list, and is busy until the next start
    uint8_t wants_slots;
    uint8_t line_mode;
    uint8_t d_waiting;  // `d` has yet to be written
    uint8_t d_ends_row; // and the modulo follows it
    uint8_t fill_carry;
    uint8_t row_has_dot; // for SING
    uint8_t next_cycle;

    // Derived from BLTCON0 and BLTCON1.
    uint8_t cycles[LAST_D_CYCLE + 1];
    int32_t direction;   // 1, or -1 when descending
    uint16_t minterm[8]; // as a polynomial: term n is the product of A, B, C by the bits of n
} Blitter;

void blitter_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now);
void blitter_update_demand(Agnus *agnus);
void blitter_drain(Agnus *agnus, Clock now);

// Takes a write to BLTSIZE, BLTSIZV or BLTSIZH, and starts nothing.
void blitter_set_size(Blitter *blitter, unsigned reg, uint16_t value);
void blitter_step_to_next_dot(Blitter *blitter);

// Builds the derived fields anew.
void blitter_decode(Blitter *blitter);

#endif
