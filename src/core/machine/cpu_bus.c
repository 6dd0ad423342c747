// The CPU's bus cycles. One lasts two colour clocks and moves its data in the second, or as soon
// after it as the chip bus or the E clock allows.
#include "core/agnus/bus_loop.h"
#include "core/base/register_table.h"
#include "core/m68k/bus.h"
#include "core/machine/machine.h"

static ocs_machine *machine_of(M68k *cpu)
{
    return (ocs_machine *)cpu;
}

static Clock wanted_slot(const ocs_machine *machine)
{
    return (machine->cpu.clock >> 1) + 1;
}

static Clock end_cycle(ocs_machine *machine, Clock slot)
{
    machine->cpu.clock = 2 * (slot + 1);
    return slot;
}

// The common case: nothing is due, the blitter rests, and the plan says which slot is free.
ALWAYS_INLINE bool take_quiet_slot(ocs_machine *machine)
{
    Agnus *agnus = &machine->agnus;
    Clock slot = wanted_slot(machine);
    if (agnus->blitter.wants_slots || slot >= agnus->next_event)
        return false;
    uint8_t *owner = &agnus->owner[slot - agnus->beam.line_start];
    for (; UNLIKELY(*owner); owner++)
        if (++slot == agnus->next_event || UNLIKELY(machine->observer.cpu_wait))
            return false;
    *owner = OWNER_CPU;
    agnus->clock = end_cycle(machine, slot) + 1;
    return true;
}

ALWAYS_INLINE void run_until_slot(ocs_machine *machine)
{
    while (UNLIKELY(!run_bus(&machine->agnus, wanted_slot(machine), true)))
        machine_attend(machine);
    end_cycle(machine, machine->agnus.clock - 1);
}

static void begin_wait(ocs_machine *machine, bool is_for_e_clock)
{
    machine->wait = (CpuWait){wanted_slot(machine), is_for_e_clock};
}

static void end_wait(ocs_machine *machine)
{
    if (machine->observer.cpu_wait)
        observer_tell_wait(machine, machine->agnus.clock - 1);
    machine->wait.since = CLOCK_NEVER;
}

static NEVER_INLINE void compete_for_slot(ocs_machine *machine)
{
    if (UNLIKELY(machine->observer.cpu_wait))
        begin_wait(machine, false);
    run_until_slot(machine);
    if (UNLIKELY(machine->wait.since != CLOCK_NEVER))
        end_wait(machine);
}

ALWAYS_INLINE Clock take_chip_slot(ocs_machine *machine)
{
    if (!take_quiet_slot(machine))
        compete_for_slot(machine);
    return machine->agnus.clock - 1;
}

// A cycle that leaves the chip bus alone.
ALWAYS_INLINE Clock pass_time(ocs_machine *machine, Clock slot)
{
    machine_pass_time(machine, slot + 1);
    return end_cycle(machine, slot);
}

static Clock wait_for_e_clock(ocs_machine *machine)
{
    static const uint8_t wait_by_phase[E_CLOCK_PERIOD] = {6, 5, 4, 3, 7};
    Clock slot = wanted_slot(machine);
    slot += wait_by_phase[peripherals_e_clock_phase(&machine->peripherals, slot)];
    begin_wait(machine, true);
    pass_time(machine, slot);
    end_wait(machine);
    return slot;
}

// What nothing drives keeps the last word that was on the bus, which is mostly a prefetch.
static uint16_t floating_bus(const ocs_machine *machine)
{
    return machine->cpu.irc;
}

// ---- The CIAs. A is on the low half of the bus while A12 is low; B on the high while A13 is.

static bool selects_cia(uint32_t address, unsigned which)
{
    return !(address & 0x1000 << which);
}

static NEVER_INLINE uint16_t read_cias(ocs_machine *machine, uint32_t address)
{
    Clock now = wait_for_e_clock(machine);
    uint16_t word = floating_bus(machine);
    for (unsigned which = CIA_A; which <= CIA_B; which++) {
        if (selects_cia(address, which)) {
            uint8_t byte =
                peripherals_read_cia(&machine->peripherals, which, address >> 8 & 15, now);
            word = (uint16_t)((word & 0xFF00 >> 8 * which) | byte << 8 * which);
        }
    }
    machine_plan(machine);
    return word;
}

static NEVER_INLINE void write_cias(ocs_machine *machine, uint32_t address, uint16_t word,
                                    bool is_byte)
{
    Clock now = wait_for_e_clock(machine);
    for (unsigned which = CIA_A; which <= CIA_B; which++)
        if (selects_cia(address, which))
            peripherals_write_cia(&machine->peripherals, which, address >> 8 & 15,
                                  (uint8_t)(word >> 8 * which), now);
    if (address >= PRINTF_PORT_START && address < PRINTF_PORT_END)
        printf_port_write(machine, address, is_byte ? word & 0xFF : word, is_byte);
    if (machine->memory.overlay != peripherals_overlay(&machine->peripherals)) {
        machine->memory.overlay ^= 1;
        memory_map(machine);
    }
    machine_plan(machine);
}

// ---- The custom registers

ALWAYS_INLINE void write_custom(ocs_machine *machine, unsigned reg, uint16_t value, Clock now)
{
    if (reg == JOYTEST)
        peripherals_write_joytest(&machine->peripherals, value, now);
    else
        agnus_write(&machine->agnus, reg, value, now);
}

// The chips cannot tell a read from a write: the register takes what was on the bus (bus_test).
static NEVER_INLINE uint16_t read_write_only(ocs_machine *machine, unsigned reg, Clock now)
{
    uint16_t word = floating_bus(machine);
    bool after_dma = agnus_previous_dma_word(&machine->agnus, &word, now);
    write_custom(machine, reg, word, now);
    return after_dma ? word : 0xFFFF;
}

static uint16_t read_custom(ocs_machine *machine, unsigned reg, Clock now)
{
    if (!(register_info(reg)->flags & REGISTER_READABLE))
        return read_write_only(machine, reg, now);
    if (reg <= VHPOSR || reg == CLXDAT)
        return agnus_read(&machine->agnus, reg, now);
    uint16_t value = peripherals_read_custom(&machine->peripherals, reg, now);
    machine_plan(machine);
    return value;
}

// ---- Any address

static uint16_t read_any(ocs_machine *machine, uint32_t address)
{
    const Memory *memory = &machine->memory;
    unsigned page = page_of(address);
    PageKind kind = memory->kind[page];
    if (kind == PAGE_CUSTOM)
        return read_custom(machine, address & 0x1FE, take_chip_slot(machine));
    if (kind == PAGE_CIA)
        return read_cias(machine, address);
    const uint8_t *bytes = memory->bytes[page];
    if (kind == PAGE_CHIP || kind == PAGE_SLOW)
        take_chip_slot(machine);
    else
        pass_time(machine, wanted_slot(machine));
    if (bytes)
        return load_be16(bytes + (address & (PAGE_BYTES - 2)));
    if (kind == PAGE_HOST_PORT)
        return host_port_read(machine, address & (ADDRESS_MASK - 1));
    return kind == PAGE_AUTOCONFIG ? autoconfig_read(machine, address) : floating_bus(machine);
}

ALWAYS_INLINE void store(uint8_t *bytes, uint16_t word, bool is_byte)
{
    if (is_byte)
        *bytes = (uint8_t)word;
    else
        store_be16(bytes, word);
}

// In the slot that the CPU has just taken.
ALWAYS_INLINE void store_in_slot(ocs_machine *machine, uint8_t *bytes, uint16_t word, bool is_byte)
{
    uint32_t offset = (uint32_t)(bytes - machine->memory.chip);
    if (offset <= machine->agnus.wiring.address_mask + 1)
        agnus_before_ram_write(&machine->agnus, offset, machine->agnus.clock - 1);
    store(bytes, word, is_byte);
}

// The host may change registers, which no replay would: so the journal's stretch ends here too.
static void call_host(ocs_machine *machine, uint32_t address, uint16_t word)
{
    host_port_write(machine, address, word);
    machine_want_instruction(machine);
}

// A byte is on both halves of `word`, and a custom register takes both.
ALWAYS_INLINE void write_any(ocs_machine *machine, uint32_t address, uint16_t word, bool is_byte)
{
    uint8_t *page = machine->memory.bytes[page_of(address)];
    PageKind kind = machine->memory.kind[page_of(address)];
    switch (kind) {
    case PAGE_CUSTOM: write_custom(machine, address & 0x1FE, word, take_chip_slot(machine)); return;
    case PAGE_CIA: write_cias(machine, address, word, is_byte); return;
    case PAGE_CHIP:
    case PAGE_SLOW:
        take_chip_slot(machine);
        store_in_slot(machine, page + address % PAGE_BYTES, word, is_byte);
        return;
    default: break;
    }
    pass_time(machine, wanted_slot(machine));
    if (kind == PAGE_FAST)
        store(page + address % PAGE_BYTES, word, is_byte);
    else if (kind == PAGE_AUTOCONFIG)
        autoconfig_write(machine, address);
    else if (kind == PAGE_HOST_PORT && !is_byte)
        call_host(machine, address, word);
}

// ---- The journal and the observer

// If so, the call must not be made, and the journal has its answer.
ALWAYS_INLINE bool is_replayed(ocs_machine *machine)
{
    return UNLIKELY(machine->journal.mode != JOURNAL_NOTING) &&
           journal_answers(&machine->journal, &machine->cpu);
}

ALWAYS_INLINE void tell_of_access(ocs_machine *machine, CpuAccess access)
{
    const Observer *observer = &machine->observer;
    if (observer->cpu_access)
        observer->cpu_access(observer->context, access);
    if (access.kind != ACCESS_FETCH && observer->data_access)
        observer->data_access(observer->context, access);
    if (machine->marks)
        observer_check_marks(machine, access);
}

// ---- What the CPU calls. All but the quiet path is apart, so that this has no registers to save.
// A replay never takes it, since no slot is quiet when one begins.

ALWAYS_INLINE uint16_t load(const uint8_t *bytes, uint8_t size)
{
    return size == 1 ? *bytes : load_be16(bytes);
}

ALWAYS_INLINE uint16_t read_slowly(ocs_machine *machine, uint32_t address, uint8_t size,
                                   AccessKind kind)
{
    uint16_t value;
    address &= ADDRESS_MASK;
    PageKind page = machine->memory.kind[page_of(address)];
    if ((page == PAGE_CHIP || page == PAGE_SLOW) && take_quiet_slot(machine)) {
        value = load(machine->memory.bytes[page_of(address)] + address % PAGE_BYTES, size);
    } else if (is_replayed(machine)) {
        return machine->journal.answer;
    } else {
        uint16_t word = read_any(machine, address);
        value = size == 2 ? word : address & 1 ? word & 0xFF : word >> 8;
    }
    journal_note(&machine->journal, value);
    if (UNLIKELY(machine->memory.watched))
        tell_of_access(machine, (CpuAccess){address, value, size, kind});
    return value;
}

static NEVER_INLINE uint16_t fetch_slowly(ocs_machine *machine, uint32_t address)
{
    return read_slowly(machine, address, 2, ACCESS_FETCH);
}

static NEVER_INLINE uint16_t read_data_slowly(ocs_machine *machine, uint32_t address, uint8_t size)
{
    return read_slowly(machine, address, size, ACCESS_READ);
}

static NEVER_INLINE void write_slowly(ocs_machine *machine, uint32_t address, uint16_t value,
                                      uint8_t size)
{
    address &= ADDRESS_MASK;
    if (is_replayed(machine))
        return;
    write_any(machine, address, size == 1 ? value * 0x101 : value, size == 1);
    journal_note(&machine->journal, value);
    if (UNLIKELY(machine->memory.watched))
        tell_of_access(machine, (CpuAccess){address, value, size, ACCESS_WRITE});
}

static NEVER_INLINE uint16_t read_contended(ocs_machine *machine, const uint8_t *bytes,
                                            uint8_t size)
{
    if (is_replayed(machine))
        return machine->journal.answer;
    compete_for_slot(machine);
    return journal_note(&machine->journal, load(bytes, size));
}

// Most contended cycles are these, so they have a copy of the bus loop to themselves.
static NEVER_INLINE uint16_t read_word_contended(ocs_machine *machine, const uint8_t *bytes)
{
    if (UNLIKELY(machine->journal.mode != JOURNAL_NOTING || machine->observer.cpu_wait))
        return read_contended(machine, bytes, 2);
    run_until_slot(machine);
    return journal_note(&machine->journal, load_be16(bytes));
}

static NEVER_INLINE void write_contended(ocs_machine *machine, uint8_t *bytes, uint16_t value,
                                         uint8_t size)
{
    if (is_replayed(machine))
        return;
    compete_for_slot(machine);
    store_in_slot(machine, bytes, journal_note(&machine->journal, value), size == 1);
}

ALWAYS_INLINE uint16_t read(M68k *cpu, uint32_t address, uint8_t size, AccessKind kind)
{
    ocs_machine *machine = machine_of(cpu);
    const uint8_t *page = machine->memory.shortcut[kind][page_of(address)];
    if (!page)
        return kind == ACCESS_FETCH ? fetch_slowly(machine, address)
                                    : read_data_slowly(machine, address, size);
    const uint8_t *bytes = page + address % PAGE_BYTES;
    if (take_quiet_slot(machine))
        return journal_note(&machine->journal, load(bytes, size));
    return size == 1 ? read_contended(machine, bytes, 1) : read_word_contended(machine, bytes);
}

ALWAYS_INLINE void write(M68k *cpu, uint32_t address, uint16_t value, uint8_t size)
{
    ocs_machine *machine = machine_of(cpu);
    uint8_t *page = machine->memory.shortcut[ACCESS_WRITE][page_of(address)];
    if (!page)
        write_slowly(machine, address, value, size);
    else if (take_quiet_slot(machine))
        store_in_slot(machine, page + address % PAGE_BYTES, journal_note(&machine->journal, value),
                      size == 1);
    else
        write_contended(machine, page + address % PAGE_BYTES, value, size);
}

uint16_t m68k_bus_fetch(M68k *cpu, uint32_t address)
{
    return read(cpu, address, 2, ACCESS_FETCH);
}

uint16_t m68k_bus_read_word(M68k *cpu, uint32_t address)
{
    return read(cpu, address, 2, ACCESS_READ);
}

uint8_t m68k_bus_read_byte(M68k *cpu, uint32_t address)
{
    return (uint8_t)read(cpu, address, 1, ACCESS_READ);
}

void m68k_bus_write_word(M68k *cpu, uint32_t address, uint16_t value)
{
    write(cpu, address, value, 2);
}

void m68k_bus_write_byte(M68k *cpu, uint32_t address, uint8_t value)
{
    write(cpu, address, value, 1);
}

unsigned m68k_bus_interrupt_level(M68k *cpu, int64_t clock)
{
    ocs_machine *machine = machine_of(cpu);
    if (is_replayed(machine))
        return machine->journal.answer;
    return journal_note(&machine->journal,
                        (uint16_t)paula_interrupt_level(&machine->paula, clock >> 1));
}

unsigned m68k_bus_coming_interrupt_level(M68k *cpu)
{
    return paula_coming_interrupt_level(&machine_of(cpu)->paula);
}

// Nothing answers the acknowledge cycle but the ROM, whose last bytes are the vector numbers.
uint8_t m68k_bus_acknowledge(M68k *cpu, unsigned level)
{
    return (uint8_t)read(cpu, 0xFFFFF1 + 2 * level, 1, ACCESS_READ);
}

// It needs no place in the journal: if the run ends here, the STOP is taken back.
void m68k_bus_stop(M68k *cpu)
{
    if (!is_replayed(machine_of(cpu)))
        machine_run_chips(machine_of(cpu), cpu->clock >> 1);
}

void m68k_bus_reset(M68k *cpu)
{
    ocs_machine *machine = machine_of(cpu);
    if (is_replayed(machine))
        return;
    journal_note(&machine->journal, 0);
    machine_reset_chips(machine);
}

void m68k_bus_exception(M68k *cpu, unsigned vector)
{
    ocs_machine *machine = machine_of(cpu);
    if (is_replayed(machine))
        return;
    if (machine->journal.step == STEP_INSTRUCTION)
        machine_run_chips(machine, cpu->clock >> 1); // until then, it may yet be taken back
    journal_note(&machine->journal, 0);
    if (vector < M68K_VECTOR_SPURIOUS || vector >= M68K_VECTOR_TRAP_0)
        machine->host_port.exception_pc = cpu->instruction_pc;
    if (machine->observer.exception)
        machine->observer.exception(machine->observer.context, vector);
}

void m68k_bus_flow(M68k *cpu, M68kFlow flow)
{
    const ocs_machine *machine = machine_of(cpu);
    if (UNLIKELY(machine->observer.flow) && machine->journal.mode == JOURNAL_NOTING)
        machine->observer.flow(machine->observer.context, flow);
}
