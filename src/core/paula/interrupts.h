// Paula's interrupt controller: INTENA, INTREQ and the level on the CPU's pins.
//
// It is a short timeline of changes, each with the registers as they stand after it. A change may
// be entered ahead of its time and the timeline asked about any moment near the present, so none
// of the delays needs an event of its own.
#ifndef OCS_PAULA_INTERRUPTS_H
#define OCS_PAULA_INTERRUPTS_H

#include "core/base/base.h"

enum {
    INTERRUPT_PIN_DELAY = 3, // from a bit in INTREQ to the CPU's pins
    INTERRUPT_HISTORY = 64,  // changes remembered; a power of two
};

// Changes at the same clock take effect in this order.
typedef enum {
    CHANGE_INTENA,  // a write
    CHANGE_INTREQ,  // a write
    CHANGE_LINES,   // the CIAs' lines, as INT_PORTS and INT_EXTER with a set/clear bit
    CHANGE_REQUEST, // bits that a chip sets
} InterruptCause;

typedef struct {
    Clock at;
    uint16_t value;
    uint8_t cause;
    // The state from `at` on.
    uint8_t level;
    uint16_t intena, intreq;
    uint16_t lines; // INTREQ bits that a CIA holds set
} InterruptChange;

typedef struct {
    InterruptChange changes[INTERRUPT_HISTORY]; // a ring, in time order
    uint8_t newest;
    uint8_t coming_level; // never below any level that the pins show from now on
} Interrupts;

void interrupts_reset(Interrupts *interrupts);

// Returns whether the level changes at `at` or after it.
bool interrupts_enter(Interrupts *interrupts, InterruptCause cause, uint16_t value, Clock at);

// Lets `coming_level` forget what had left the pins by `now`. Returns whether it fell.
bool interrupts_forget_past(Interrupts *interrupts, Clock now);

const InterruptChange *interrupts_state_at(const Interrupts *interrupts, Clock at);
Clock interrupts_next_pin_change(const Interrupts *interrupts, Clock after);

#endif
