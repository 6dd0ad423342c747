// A handler that changes a register, or leaves its request set. An RTE counts as the return from an
// interrupt only if it goes back to the same instruction on the same two stacks; any other is a
// switch of tasks.
#include "debug/hazards/families.h"

static void close_interrupt(OpenInterrupts *open, OpenInterrupt *item)
{
    memmove(item, item + 1, (size_t)(open->items + --open->count - item) * sizeof *item);
}

static OpenInterrupt *find_by_stack(OpenInterrupts *open, uint32_t ssp)
{
    for (unsigned i = open->count; i-- > 0;)
        if (open->items[i].ssp == ssp)
            return &open->items[i];
    return NULL;
}

static uint16_t requests_of_level(ocs_machine *machine, unsigned vector)
{
    static const uint16_t bits[] = {0, 0x0007, 0x0008, 0x0070, 0x0780, 0x1800, 0x2000, 0};
    return peek_custom(machine, INTREQR) & bits[vector - M68K_VECTOR_SPURIOUS];
}

// A CIA renews its request until its ICR is read.
void handler_clear_requests(Checker *checker, uint16_t bits)
{
    ocs_machine *machine = checker->machine;
    OpenInterrupts *open = &checker->known->interrupts;
    uint16_t held = (machine->peripherals.cias[CIA_A].irq ? INT_PORTS : 0) |
                    (machine->peripherals.cias[CIA_B].irq ? INT_EXTER : 0);
    for (OpenInterrupt *item = open->items; item < open->items + open->count; item++) {
        uint16_t cleared = bits & requests_of_level(machine, item->vector);
        item->has_served |= cleared & ~held;
        item->has_tried |= cleared & held;
    }
}

void handler_read_cia(Checker *checker, uint32_t address)
{
    enum { ICR = 13, NOT_CIA_A = 0x1000, NOT_CIA_B = 0x2000, LEVEL_2 = M68K_VECTOR_SPURIOUS + 2 };
    OpenInterrupts *open = &checker->known->interrupts;
    for (OpenInterrupt *item = open->items; item < open->items + open->count; item++)
        item->has_read_icr |= (address >> 8 & 15) == ICR &&
                              !(address & (item->vector == LEVEL_2 ? NOT_CIA_A : NOT_CIA_B));
}

void handler_enter(Checker *checker, unsigned vector)
{
    ocs_machine *machine = checker->machine;
    OpenInterrupts *open = &checker->known->interrupts;
    OpenInterrupt entered = {.ssp = peek_stack_pointer(machine, true),
                             .usp = peek_stack_pointer(machine, false),
                             .pc = m68k_next_pc(&machine->cpu) & ADDRESS_MASK,
                             .handler = peek_memory(machine, 4 * vector, 4) & ADDRESS_MASK,
                             .vector = vector,
                             .requests = requests_of_level(machine, vector)};
    memcpy(entered.r, machine->cpu.r, sizeof entered.r);
    OpenInterrupt *abandoned = find_by_stack(open, entered.ssp);
    if (abandoned || open->count == MOST_OPEN_INTERRUPTS)
        close_interrupt(open, abandoned ? abandoned : open->items);
    open->items[open->count++] = entered;
}

static AddressText name_registers(unsigned registers)
{
    AddressText names = {""};
    for (unsigned n = 0, length = 0; n < A7; n++) {
        const char *gap = registers >> (n + 1) ? ", " : " and ";
        if (registers >> n & 1)
            length += snprintf(names.text + length, sizeof names.text - length, "%s%c%u",
                               length ? gap : "", n < 8 ? 'D' : 'A', n % 8);
    }
    return names;
}

static void compare_registers(Checker *checker, const OpenInterrupt *entered)
{
    Hazard hazard = hazard_of_cpu(checker, HAZARD_INTERRUPT_REGISTER, entered->handler);
    for (unsigned n = 0; n < A7; n++)
        hazard.registers |= (checker->machine->cpu.r[n] != entered->r[n]) << n;
    if (hazard.registers)
        RAISE(checker, &hazard, "The level %u handler at %s returns with %s changed.",
              entered->vector - M68K_VECTOR_SPURIOUS,
              checker_describe(checker, entered->handler).text,
              name_registers(hazard.registers).text);
}

// A handler may serve one request at a time, and a new one may come while it runs.
static void check_requests(Checker *checker, const OpenInterrupt *entered)
{
    static const char *const names[] = {"TBE",   "DSKBLK", "SOFT",   "PORTS", "COPER",
                                        "VERTB", "BLIT",   "AUD0",   "AUD1",  "AUD2",
                                        "AUD3",  "RBF",    "DSKSYN", "EXTER"};
    if (entered->has_served || (entered->has_tried && entered->has_read_icr))
        return;
    unsigned level = entered->vector - M68K_VECTOR_SPURIOUS;
    uint16_t enabled = peek_custom(checker->machine, INTENAR);
    uint16_t left =
        entered->requests & enabled & requests_of_level(checker->machine, entered->vector);
    Hazard hazard = hazard_of_cpu(checker, HAZARD_INTERRUPT_STORM, entered->handler);
    if (left && enabled & INT_INTEN && checker->machine->cpu.interrupt_mask < level)
        RAISE(checker, &hazard, "The level %u handler at %s returns with %s still requested%s.",
              level, checker_describe(checker, entered->handler).text, names[__builtin_ctz(left)],
              entered->has_tried ? ", since it has not read the CIA's ICR" : "");
}

void handler_return(Checker *checker, uint32_t pc)
{
    const ocs_machine *machine = checker->machine;
    OpenInterrupts *open = &checker->known->interrupts;
    OpenInterrupt *entered = find_by_stack(open, peek_stack_pointer(machine, true));
    if (!entered)
        return;
    if (entered->pc == pc && entered->usp == peek_stack_pointer(machine, false)) {
        compare_registers(checker, entered);
        check_requests(checker, entered);
    }
    close_interrupt(open, entered);
}
