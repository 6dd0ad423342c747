// An 8520 CIA: two ports, two timers, a time-of-day counter, a shift register and an interrupt pin.
//
// The chip acts on each tick of the E clock, but only ticks on which something happens are
// computed. Bring it up to date with cia_run before any other call; `deadline` is the first
// moment at which the interrupt pin could change.
#ifndef OCS_CIA_CIA_H
#define OCS_CIA_CIA_H

#include "core/base/base.h"
#include "core/cia/tod.h"

enum { E_CLOCK_PERIOD = 5 };

// clang-format off
enum {
    CIA_PRA, CIA_PRB, CIA_DDRA, CIA_DDRB, CIA_TALO, CIA_TAHI, CIA_TBLO, CIA_TBHI,
    CIA_TODLO, CIA_TODMID, CIA_TODHI, CIA_SDR = 12, CIA_ICR, CIA_CRA, CIA_CRB,
};
enum { ICR_TA = 0x01, ICR_TB = 0x02, ICR_ALRM = 0x04, ICR_SP = 0x08, ICR_FLG = 0x10, ICR_IR = 0x80 };
enum {
    CR_START = 0x01, CR_PBON = 0x02, CR_TOGGLE = 0x04, CR_ONE_SHOT = 0x08, CR_LOAD = 0x10,
    CR_COUNT_CNT = 0x20, CRA_SPMODE = 0x40, CRB_COUNT_TA = 0x40, CRB_ALARM = 0x80,
};
// clang-format on

typedef struct {
    Clock loaded_at, underflowed_at;
    uint16_t counter, latch;
    uint8_t control;
    uint8_t pulses;    // counts on their way to the counter, one bit for each tick of delay
    bool counts_ticks; // started, with the E clock as its input
    bool was_one_shot; // at the last tick
    bool toggle;
    bool outlasts_underflow; // a one-shot that the next underflow does not stop
} CiaTimer;

typedef struct {
    Clock clock; // of the last tick
    Clock deadline;
    Clock icr_read_at;
    uint64_t agenda; // what is due on each of the next ticks
    CiaTimer timers[2];
    Tod tod;
    uint8_t port[2], direction[2];
    uint8_t icr, icr_mask, icr_seen;
    uint8_t sdr, shifter;
    uint8_t shift_count; // bits received, or half bits left to send
    bool sdr_full;
    bool cnt;
    bool irq; // the interrupt pin is active
} Cia;

// `tick` is the time of an E-clock tick, the last one so far.
void cia_reset(Cia *cia, unsigned tod_read_lag, Clock tick);

// Returns true if it stopped early because `irq` changed, at `clock`. Then call it again.
bool cia_run(Cia *cia, Clock now);

uint8_t cia_read(Cia *cia, unsigned reg);
void cia_write(Cia *cia, unsigned reg, uint8_t value);

// What the CIA puts on a port, with inputs high. The owner adds what the outside pulls low.
uint8_t cia_port_pins(const Cia *cia, unsigned port);

void cia_pulse_flag(Cia *cia);
void cia_set_cnt(Cia *cia, bool cnt, bool sp);

// Announces the next pulse on the TOD pin. This needs no cia_run, unless `deadline` has passed.
void cia_expect_tod_pulse(Cia *cia, Clock at);

// Puts an E-clock tick at `now`, starts the running timers afresh, runs the TOD counter from
// `tod_count` and drops the flags of masked sources.
void cia_rephase(Cia *cia, uint32_t tod_count, Clock now);

#endif
