#include "core/machine/machine.h"

#include <stdlib.h>
#include <string.h>

extern const uint8_t ocs_builtin_rom[];
extern const size_t ocs_builtin_rom_size;

enum { KB = 1024, EXT_ROM_START = 0xE00000, AUTOCONFIG_START = 0xE80000 };

static bool is_rom_size(size_t size)
{
    return size >= 8 * KB && size <= ROM_BYTES && !(size & (size - 1));
}

// The reset PC must be an even address in a ROM, at its own place or under the overlay.
static bool is_system_rom(const uint8_t *image, size_t size)
{
    if (!is_rom_size(size))
        return false;
    uint32_t pc = load_be32(image + 4);
    return pc % 2 == 0 && pc >= 8 && pc <= ADDRESS_MASK && (pc < ROM_BYTES || pc >= EXT_ROM_START);
}

static ocs_error check(const ocs_config *config)
{
    if (config->chip_size != 512 * KB && config->chip_size != 1024 * KB)
        return OCS_ERROR_CHIP_SIZE;
    if (config->slow_size > 1536 * KB || config->slow_size % (256 * KB))
        return OCS_ERROR_SLOW_SIZE;
    if (config->fast_size > 8192 * KB || config->fast_size % PAGE_BYTES)
        return OCS_ERROR_FAST_SIZE;
    if (config->rom ? !is_system_rom(config->rom, config->rom_size) : config->rom_size != 0)
        return OCS_ERROR_ROM;
    if (config->ext_rom ? !is_rom_size(config->ext_rom_size) : config->ext_rom_size != 0)
        return OCS_ERROR_EXT_ROM;
    return OCS_OK;
}

// A small ROM repeats.
static uint8_t *copy_rom(const uint8_t *image, size_t size)
{
    uint8_t *rom = malloc(ROM_BYTES);
    for (size_t at = 0; rom && at < ROM_BYTES; at += size)
        memcpy(rom + at, image, MIN(size, ROM_BYTES - at));
    return rom;
}

ocs_error memory_init(Memory *memory, const ocs_config *config)
{
    ocs_error error = check(config);
    if (error)
        return error;
    // The spare byte is for a word at the last odd address, where a forged state can put the PC.
    memory->chip = calloc(1, config->chip_size + config->slow_size + config->fast_size + 1);
    memory->rom = config->rom ? copy_rom(config->rom, config->rom_size)
                              : copy_rom(ocs_builtin_rom, ocs_builtin_rom_size);
    memory->ext_rom = config->ext_rom ? copy_rom(config->ext_rom, config->ext_rom_size) : NULL;
    if (!memory->chip || !memory->rom || (config->ext_rom && !memory->ext_rom))
        return OCS_ERROR_NO_MEMORY;
    seed_fill_ram(config, memory->chip, config->chip_size + config->slow_size + config->fast_size);
    memory->slow = memory->chip + config->chip_size;
    memory->fast = memory->slow + config->slow_size;
    return OCS_OK;
}

void memory_free(Memory *memory)
{
    free(memory->chip);
    free(memory->rom);
    free(memory->ext_rom);
}

static void map(ocs_machine *machine, uint32_t start, uint32_t size, PageKind kind, uint8_t *bytes)
{
    Memory *memory = &machine->memory;
    for (uint32_t offset = 0; offset < size; offset += PAGE_BYTES) {
        unsigned page = page_of(start + offset);
        memory->kind[page] = (uint8_t)kind;
        memory->bytes[page] = bytes ? bytes + offset : NULL;
    }
}

void memory_map(ocs_machine *machine)
{
    Memory *memory = &machine->memory;
    const ocs_config *config = &machine->config;
    map(machine, 0, ADDRESS_MASK, PAGE_NOTHING, NULL);
    for (uint32_t start = 0; start < FAST_RAM_START; start += config->chip_size)
        map(machine, start, config->chip_size, PAGE_CHIP, memory->chip);
    if (memory->overlay)
        map(machine, 0, ROM_BYTES, PAGE_ROM, memory->rom);
    map(machine, FAST_RAM_START, config->fast_size, PAGE_FAST, memory->fast);
    map(machine, 0xA00000, 0x200000, PAGE_CIA, NULL);
    map(machine, SLOW_RAM_START, 0x1C0000, PAGE_CUSTOM, NULL);
    map(machine, SLOW_RAM_START, config->slow_size, PAGE_SLOW, memory->slow);
    map(machine, 0xDE0000, 0x20000, PAGE_CUSTOM, NULL);
    map(machine, EXT_ROM_START, ROM_BYTES, PAGE_ROM,
        memory->ext_rom ? memory->ext_rom : memory->rom);
    map(machine, AUTOCONFIG_START, PAGE_BYTES, PAGE_AUTOCONFIG, NULL);
    map(machine, HOST_PORT_START, HOST_PORT_END - HOST_PORT_START, PAGE_HOST_PORT, NULL);
    map(machine, ROM_START, ROM_BYTES, PAGE_ROM, memory->rom);
    memory_find_shortcuts(machine);
}

uint32_t memory_usual_address(const ocs_machine *machine, uint32_t address)
{
    address &= ADDRESS_MASK;
    if (address < FAST_RAM_START)
        return address & (machine->config.chip_size - 1);
    bool is_custom = machine->memory.kind[page_of(address)] == PAGE_CUSTOM;
    return is_custom ? CUSTOM_REGISTERS + address % 0x200 : address;
}

void memory_find_shortcuts(ocs_machine *machine)
{
    static const uint8_t mark_of[] = {
        [ACCESS_FETCH] = MARK_PC, [ACCESS_READ] = MARK_READ, [ACCESS_WRITE] = MARK_WRITE};
    Memory *memory = &machine->memory;
    unsigned everywhere = (machine->observer.cpu_access ? MARK_PC | MARK_READ | MARK_WRITE : 0) |
                          (machine->observer.data_access ? MARK_READ | MARK_WRITE : 0);
    memory->watched = everywhere || machine->marks;
    for (unsigned page = 0; page < PAGE_COUNT; page++) {
        bool is_quick = memory->kind[page] == PAGE_CHIP || memory->kind[page] == PAGE_SLOW;
        unsigned marks = everywhere;
        if (is_quick && machine->marks)
            marks |=
                machine->marks->pages[page_of(memory_usual_address(machine, page * PAGE_BYTES))];
        for (unsigned kind = 0; kind < COUNT_OF(mark_of); kind++)
            memory->shortcut[kind][page] =
                is_quick && !(marks & mark_of[kind]) ? memory->bytes[page] : NULL;
    }
}

static size_t part_in_page(uint32_t address, size_t count)
{
    return MIN(count, PAGE_BYTES - address % PAGE_BYTES);
}

void ocs_read_memory(const ocs_machine *machine, uint32_t address, void *bytes, size_t count)
{
    for (size_t done = 0, part; done < count; done += part, address += (uint32_t)part) {
        const uint8_t *page = machine->memory.bytes[page_of(address)];
        part = part_in_page(address, count - done);
        if (page)
            memcpy((uint8_t *)bytes + done, page + address % PAGE_BYTES, part);
        else
            memset((uint8_t *)bytes + done, 0, part);
    }
}

ocs_error ocs_write_memory(ocs_machine *machine, uint32_t address, const void *bytes, size_t count)
{
    ocs_error error = OCS_OK;
    agnus_catch_up_dma(&machine->agnus, machine->agnus.clock);
    for (size_t done = 0, part; done < count; done += part, address += (uint32_t)part) {
        uint8_t *page = machine->memory.bytes[page_of(address)];
        part = part_in_page(address, count - done);
        if (page && machine->memory.kind[page_of(address)] != PAGE_ROM)
            memcpy(page + address % PAGE_BYTES, (const uint8_t *)bytes + done, part);
        else
            error = OCS_ERROR_NOT_RAM;
    }
    if (machine->observer.host_write)
        machine->observer.host_write(machine->observer.context, address - (uint32_t)count,
                                     (uint32_t)count);
    return error;
}
