#include "core/cia/cia.h"

enum { TIMER_A, TIMER_B };

// The agenda has one byte of these for each of the next eight ticks.
enum {
    DO_LOAD_A = 0x01, // timer B's is the next bit
    DO_RAISE_IRQ = 0x04,
    DO_RELEASE_IRQ = 0x08,
    DO_CLEAR_ICR = 0x10,
    DO_FLAG_ALARM = 0x20,
    DO_FLAG_SERIAL = 0x40,
};
#define ON_EVERY_TICK(what) ((what)*0x0101010101010101ULL)

// A count moves up one bit of `pulses` each tick. An empty counter underflows when a count is
// next, which is one tick before that count would arrive.
enum { PULSE_ENTERING = 1, PULSE_NEXT = 2, PULSE_ARRIVING = 4, ALL_PULSES = 7 };

enum { ICR_SOURCES = 0x1F, ICR_SET = 0x80, PB6 = 0x40, SERIAL_HALF_BITS = 16 };

static void plan(Cia *cia, unsigned what, unsigned ticks_ahead)
{
    cia->agenda |= (uint64_t)what << 8 * (ticks_ahead - 1);
}

static bool icr_was_read(const Cia *cia, unsigned ticks_ago)
{
    return cia->clock - cia->icr_read_at == ticks_ago * E_CLOCK_PERIOD;
}

static void flag(Cia *cia, uint8_t source, unsigned irq_delay)
{
    cia->icr |= source;
    if (cia->icr_mask & source)
        plan(cia, DO_RAISE_IRQ, irq_delay);
}

// ---- One tick

static void follow_underflow(CiaTimer *timer, Clock clock)
{
    // Underflows on adjacent ticks are one long pulse, with one edge (measured/cia_test).
    timer->toggle ^= timer->underflowed_at != clock - E_CLOCK_PERIOD;
    timer->underflowed_at = clock;
    if ((timer->was_one_shot || timer->control & CR_ONE_SHOT) && !timer->outlasts_underflow) {
        timer->control &= ~CR_START;
        timer->counts_ticks = false;
        timer->pulses = 0;
    }
    timer->outlasts_underflow = false;
}

static bool tick_timer(CiaTimer *timer, bool load, Clock clock)
{
    timer->counter -= (timer->pulses & PULSE_ARRIVING) != 0;
    bool underflow = timer->counter == 0 && timer->pulses & PULSE_NEXT;
    if (underflow)
        follow_underflow(timer, clock);
    if (underflow || load) {
        timer->counter = timer->latch;
        timer->loaded_at = clock;
        timer->pulses &= ~PULSE_NEXT;
    }
    timer->pulses = (timer->pulses << 1 & ALL_PULSES) | timer->counts_ticks;
    timer->was_one_shot = timer->control & CR_ONE_SHOT;
    return underflow;
}

static bool counts_timer_a(const Cia *cia)
{
    uint8_t crb = cia->timers[TIMER_B].control;
    return crb & CR_START && crb & CRB_COUNT_TA && (cia->cnt || !(crb & CR_COUNT_CNT));
}

// Timer A's underflows are the edges of the outgoing serial clock.
static void shift_out(Cia *cia)
{
    if (!cia->shift_count && cia->sdr_full) {
        cia->sdr_full = false;
        cia->shift_count = SERIAL_HALF_BITS;
    }
    if (cia->shift_count && --cia->shift_count == 1)
        plan(cia, DO_FLAG_SERIAL, 4);
}

// Returns the ICR bits of the timers that underflow.
static uint8_t tick_timers(Cia *cia, unsigned due)
{
    bool a = tick_timer(&cia->timers[TIMER_A], due & DO_LOAD_A, cia->clock);
    if (a && counts_timer_a(cia))
        cia->timers[TIMER_B].pulses |= PULSE_ENTERING;
    if (a && cia->timers[TIMER_A].control & CRA_SPMODE)
        shift_out(cia);
    bool b = tick_timer(&cia->timers[TIMER_B], due & DO_LOAD_A << 1, cia->clock);
    return (a ? ICR_TA : 0) | (b ? ICR_TB : 0);
}

static void tick(Cia *cia)
{
    unsigned due = (uint8_t)cia->agenda;
    cia->agenda >>= 8;
    cia->clock += E_CLOCK_PERIOD;

    uint8_t underflows = tick_timers(cia, due);
    cia->icr |= underflows;
    cia->icr_seen &= ~underflows;
    // Just after a read of ICR the pin is still being released, so it lags by a tick
    // (the_pin_lags_after_a_read_of_icr).
    if (underflows & cia->icr_mask && icr_was_read(cia, 1))
        plan(cia, DO_RAISE_IRQ, 1);
    else if (underflows & cia->icr_mask)
        due |= DO_RAISE_IRQ;

    if (due & DO_CLEAR_ICR)
        cia->icr &= ~(cia->icr_seen | ICR_IR);
    if (due & DO_FLAG_ALARM)
        flag(cia, ICR_ALRM, 1);
    if (due & DO_FLAG_SERIAL)
        flag(cia, ICR_SP, 1);
    if (due & DO_RAISE_IRQ) {
        cia->icr |= ICR_IR;
        cia->irq = true;
    }
    if (due & DO_RELEASE_IRQ)
        cia->irq = false;
}

// ---- Running

// The coming ticks on which the timer does nothing but count down, or nothing at all.
static Clock dull_ticks(const CiaTimer *timer)
{
    bool steady = timer->pulses == (timer->counts_ticks ? ALL_PULSES : 0) &&
                  timer->was_one_shot == ((timer->control & CR_ONE_SHOT) != 0);
    if (!steady)
        return 0;
    return timer->counts_ticks ? (uint16_t)(timer->counter - 1) : CLOCK_NEVER / E_CLOCK_PERIOD;
}

static Clock next_busy_tick(const Cia *cia)
{
    Clock a = dull_ticks(&cia->timers[TIMER_A]), b = dull_ticks(&cia->timers[TIMER_B]);
    return cia->clock + (cia->agenda ? 1 : MIN(a, b) + 1) * E_CLOCK_PERIOD;
}

static void skip_dull_ticks(Cia *cia, Clock until)
{
    uint64_t ticks = (uint64_t)(until - cia->clock) / E_CLOCK_PERIOD;
    cia->clock += (Clock)ticks * E_CLOCK_PERIOD;
    for (unsigned i = 0; i < COUNT_OF(cia->timers); i++)
        if (cia->timers[i].counts_ticks)
            cia->timers[i].counter -= (uint16_t)ticks;
}

static bool pin_could_change(const Cia *cia)
{
    if (cia->agenda & ON_EVERY_TICK(DO_RAISE_IRQ | DO_RELEASE_IRQ))
        return true;
    return cia->icr_mask && !cia->irq;
}

static void update_deadline(Cia *cia)
{
    cia->deadline = pin_could_change(cia) ? MIN(next_busy_tick(cia), CLOCK_NEVER) : CLOCK_NEVER;
    if (tod_nears_alarm(&cia->tod))
        cia->deadline = MIN(cia->deadline, cia->tod.tick_at);
}

// Returns true if it stopped at a change of the pin.
static bool run_ticks(Cia *cia, Clock until)
{
    while (cia->clock + E_CLOCK_PERIOD <= until) {
        Clock busy_at = next_busy_tick(cia);
        skip_dull_ticks(cia, MIN(until, busy_at - 1));
        if (busy_at > until)
            break;
        bool irq = cia->irq;
        tick(cia);
        if (cia->irq != irq)
            return true;
    }
    return false;
}

bool cia_run(Cia *cia, Clock now)
{
    if (cia->tod.tick_at <= now) {
        if (run_ticks(cia, cia->tod.tick_at))
            return true;
        if (tod_tick(&cia->tod))
            plan(cia, DO_FLAG_ALARM, 1);
    }
    bool pin_changed = run_ticks(cia, now);
    update_deadline(cia);
    return pin_changed;
}

void cia_reset(Cia *cia, unsigned tod_read_lag, Clock tick)
{
    const CiaTimer timer = {.loaded_at = -CLOCK_NEVER,
                            .underflowed_at = -CLOCK_NEVER,
                            .counter = 0xFFFF,
                            .latch = 0xFFFF};
    *cia = (Cia){
        .clock = tick,
        .deadline = CLOCK_NEVER,
        .icr_read_at = -CLOCK_NEVER,
        .timers = {timer, timer},
        .tod = {.tick_at = CLOCK_NEVER, .read_lag = (uint16_t)tod_read_lag, .matching = true},
        .cnt = true,
    };
}

void cia_rephase(Cia *cia, uint32_t tod_count, Clock now)
{
    cia->clock = now;
    cia->icr &= cia->icr_mask | ICR_IR;
    for (unsigned i = 0; i < COUNT_OF(cia->timers); i++)
        if (cia->timers[i].control & CR_START)
            cia->timers[i].counter = cia->timers[i].latch;
    cia->tod.count = cia->tod.previous = tod_count;
    cia->tod.matching = tod_count == cia->tod.alarm;
    cia->tod.running = true;
    update_deadline(cia);
}

// ---- Pins

uint8_t cia_port_pins(const Cia *cia, unsigned port)
{
    uint8_t pins = cia->port[port] | ~cia->direction[port];
    for (unsigned i = 0; port == CIA_PRB && i < COUNT_OF(cia->timers); i++) {
        const CiaTimer *timer = &cia->timers[i];
        bool high =
            timer->control & CR_TOGGLE ? timer->toggle : timer->underflowed_at == cia->clock;
        if (timer->control & CR_PBON)
            pins = high ? pins | PB6 << i : pins & ~(PB6 << i);
    }
    return pins;
}

void cia_pulse_flag(Cia *cia)
{
    flag(cia, ICR_FLG, 2);
    update_deadline(cia);
}

static void shift_in(Cia *cia, bool bit)
{
    cia->shifter = (uint8_t)(cia->shifter << 1 | bit);
    if (++cia->shift_count < 8)
        return;
    cia->shift_count = 0;
    cia->sdr = cia->shifter;
    plan(cia, DO_FLAG_SERIAL, 3);
}

void cia_set_cnt(Cia *cia, bool cnt, bool sp)
{
    bool rises = cnt && !cia->cnt;
    cia->cnt = cnt;
    if (!rises)
        return;
    CiaTimer *a = &cia->timers[TIMER_A], *b = &cia->timers[TIMER_B];
    const uint8_t counting = CR_START | CR_COUNT_CNT;
    if ((a->control & counting) == counting)
        a->pulses |= PULSE_ENTERING;
    if ((b->control & (counting | CRB_COUNT_TA)) == counting)
        b->pulses |= PULSE_ENTERING;
    if (!(a->control & CRA_SPMODE))
        shift_in(cia, sp);
    update_deadline(cia);
}

void cia_expect_tod_pulse(Cia *cia, Clock at)
{
    // The last pulse cannot set off the alarm, or it would have been a deadline.
    if (cia->tod.tick_at != CLOCK_NEVER)
        tod_tick(&cia->tod);
    cia->tod.tick_at = at;
    if (tod_nears_alarm(&cia->tod))
        cia->deadline = MIN(cia->deadline, at);
}

// ---- Registers

// The flags take two ticks to clear, and a timer that underflows meanwhile keeps its own.
static uint8_t read_icr(Cia *cia)
{
    if (cia->agenda & DO_RAISE_IRQ && cia->icr & ICR_SOURCES)
        cia->icr |= ICR_IR;
    cia->agenda &= ~ON_EVERY_TICK(DO_RAISE_IRQ);
    if (cia->irq)
        plan(cia, DO_RELEASE_IRQ, 1);
    plan(cia, DO_CLEAR_ICR, 2);
    cia->icr_read_at = cia->clock;
    cia->icr_seen = cia->icr;
    update_deadline(cia);
    return cia->icr;
}

uint8_t cia_read(Cia *cia, unsigned reg)
{
    switch (reg) {
    case CIA_PRA:
    case CIA_PRB: return cia_port_pins(cia, reg);
    case CIA_DDRA:
    case CIA_DDRB: return cia->direction[reg - CIA_DDRA];
    case CIA_TALO:
    case CIA_TBLO: return (uint8_t)cia->timers[reg == CIA_TBLO].counter;
    case CIA_TAHI:
    case CIA_TBHI: return cia->timers[reg == CIA_TBHI].counter >> 8;
    case CIA_TODLO:
    case CIA_TODMID:
    case CIA_TODHI:
        return tod_read(&cia->tod, reg - CIA_TODLO, !(cia->timers[TIMER_B].control & CRB_ALARM),
                        cia->clock);
    case CIA_SDR: return cia->sdr;
    case CIA_ICR: return read_icr(cia);
    case CIA_CRA: return cia->timers[TIMER_A].control & ~CRB_ALARM;
    case CIA_CRB: return cia->timers[TIMER_B].control;
    default: return 0xFF;
    }
}

static void write_control(Cia *cia, unsigned which, uint8_t value)
{
    CiaTimer *timer = &cia->timers[which];
    if (which == TIMER_A && (value ^ timer->control) & CRA_SPMODE) {
        cia->shift_count = 0;
        cia->sdr_full = false;
    }
    if (value & ~timer->control & CR_START)
        timer->toggle = true;
    if (value & CR_LOAD)
        plan(cia, DO_LOAD_A << which, 2);
    uint8_t other_inputs = which == TIMER_A ? CR_COUNT_CNT : CR_COUNT_CNT | CRB_COUNT_TA;
    timer->counts_ticks = value & CR_START && !(value & other_inputs);
    timer->pulses = (timer->pulses & ~PULSE_ENTERING) | timer->counts_ticks;
    timer->control = value & ~CR_LOAD;
    timer->outlasts_underflow = false;
}

// A byte that is written on the tick of a load goes through to the counter.
static void write_latch(Cia *cia, unsigned which, uint16_t mask, uint16_t value)
{
    CiaTimer *timer = &cia->timers[which];
    timer->latch = (timer->latch & ~mask) | value;
    if (timer->loaded_at == cia->clock)
        timer->counter = (timer->counter & ~mask) | value;
}

static void write_latch_high(Cia *cia, unsigned which, uint8_t value)
{
    CiaTimer *timer = &cia->timers[which];
    write_latch(cia, which, 0xFF00, (uint16_t)(value << 8));
    if (timer->control & CR_ONE_SHOT) { // unlike a 6526 (writing_the_high_byte_starts_a_one_shot)
        write_control(cia, which, timer->control | CR_START | CR_LOAD);
        // Started this way with nothing to count, it underflows twice (measured/cia_test).
        timer->outlasts_underflow = timer->latch == 0;
    } else if (!(timer->control & CR_START)) {
        plan(cia, DO_LOAD_A << which, 2);
    }
}

static void write_tod(Cia *cia, unsigned byte, uint8_t value)
{
    bool alarm = cia->timers[TIMER_B].control & CRB_ALARM ? tod_write_alarm(&cia->tod, byte, value)
                                                          : tod_write_count(&cia->tod, byte, value);
    if (alarm)
        plan(cia, DO_FLAG_ALARM, 1);
}

static void write_icr(Cia *cia, uint8_t value)
{
    cia->icr_mask =
        (value & ICR_SET ? cia->icr_mask | value : cia->icr_mask & ~value) & ICR_SOURCES;
    if (cia->icr & cia->icr_mask && !cia->irq && !icr_was_read(cia, 1))
        plan(cia, DO_RAISE_IRQ, 1);
}

void cia_write(Cia *cia, unsigned reg, uint8_t value)
{
    switch (reg) {
    case CIA_PRA:
    case CIA_PRB: cia->port[reg] = value; break;
    case CIA_DDRA:
    case CIA_DDRB: cia->direction[reg - CIA_DDRA] = value; break;
    case CIA_TALO:
    case CIA_TBLO: write_latch(cia, reg == CIA_TBLO, 0x00FF, value); break;
    case CIA_TAHI:
    case CIA_TBHI: write_latch_high(cia, reg == CIA_TBHI, value); break;
    case CIA_TODLO:
    case CIA_TODMID:
    case CIA_TODHI: write_tod(cia, reg - CIA_TODLO, value); break;
    case CIA_SDR:
        cia->sdr = value;
        cia->sdr_full = true;
        break;
    case CIA_ICR: write_icr(cia, value); break;
    case CIA_CRA:
    case CIA_CRB: write_control(cia, reg == CIA_CRB, value); break;
    default: break;
    }
    update_deadline(cia);
}
