// Making, finding, opening and closing libraries, devices and resources.
#include "rom/libraries/libraries.h"
#include "rom/dos/dos.h"

enum { LVO_OPEN = -6, LVO_CLOSE = -12, LVO_EXPUNGE = -18, OPCODE_JMP = 0x4EF9 };

typedef struct {
    uint16_t opcode;
    const void *code;
} Jump;

// ---- Making

// A table holds addresses, or words that are relative to a base. Both kinds end with -1.
static const void *table_entry(const void *functions, const void *relative_to, unsigned index)
{
    if (relative_to) {
        int16_t offset = ((const int16_t *)functions)[index];
        return offset == -1 ? NULL : (const uint8_t *)relative_to + offset;
    }
    int32_t address = ((const int32_t *)functions)[index];
    return address == -1 ? NULL : (const void *)address;
}

uint32_t MakeFunctions(void *base, const void *functions, const void *relative_to)
{
    unsigned count = 0;
    for (const void *code; (code = table_entry(functions, relative_to, count)); count++)
        if (base)
            ((Jump *)base)[-1 - (int)count] = (Jump){OPCODE_JMP, code};
    return count * sizeof(Jump);
}

// MakeLibrary's tables are relative to themselves if they begin with the word -1.
static uint32_t make_jumps(void *base, const int16_t *functions)
{
    return *functions == -1 ? MakeFunctions(base, functions + 1, functions)
                            : MakeFunctions(base, functions, NULL);
}

uint32_t library_table_size(const void *functions)
{
    return (make_jumps(NULL, functions) + 3) & ~3;
}

static const uint8_t *even(const uint8_t *address)
{
    return address + ((uint32_t)address & 1);
}

// Each command is a byte ddssnnnn: where to put it, the size of an item, and the count less one.
void InitStruct(const uint8_t *table, uint8_t *memory, uint16_t size)
{
    enum { NEXT, REPEAT, BYTE_OFFSET, LONG_OFFSET };
    memset(memory, 0, size);
    for (uint8_t *to = memory; *table; table = even(table)) {
        unsigned where = *table >> 6, item = 4 >> (*table >> 4 & 3), count = (*table & 15) + 1;
        if (where == BYTE_OFFSET)
            to = memory + table[1];
        else if (where == LONG_OFFSET)
            to = memory + (load_be32(table) & 0xFFFFFF);
        table += where == LONG_OFFSET ? 4 : where == BYTE_OFFSET ? 2 : 1;
        if (item > 1) {
            table = even(table);
            to = (uint8_t *)even(to);
        }
        for (; count--; to += item) {
            memcpy(to, table, item);
            table += where != REPEAT || count == 0 ? item : 0;
        }
    }
}

Library *MakeLibrary(const void *functions, const uint8_t *structure, const void *init,
                     uint16_t size, uint32_t segments)
{
    uint32_t table_size = library_table_size(functions);
    uint8_t *memory = AllocMem(table_size + size, MEMF_PUBLIC | MEMF_CLEAR);
    if (!memory)
        return NULL;
    Library *library = (Library *)(memory + table_size);
    make_jumps(library, functions);
    library->negative_size = table_size;
    library->positive_size = size;
    if (structure)
        InitStruct(structure, (uint8_t *)library, 0);
    if (!init)
        return library;
    Registers registers = {.d0 = (uint32_t)library, .a0 = (void *)segments, .a6 = SysBase};
    return (Library *)call_guest(init, &registers);
}

static List *list_for(uint8_t type)
{
    if (type == NT_DEVICE)
        return &SysBase->devices;
    return type == NT_RESOURCE ? &SysBase->resources : &SysBase->libraries;
}

void *InitResident(const Resident *resident, uint32_t segments)
{
    if (!(resident->flags & RTF_AUTOINIT))
        return (void *)call_guest(resident->init,
                                  &(Registers){.a0 = (void *)segments, .a6 = SysBase});
    const struct {
        uint32_t size;
        const void *functions, *structure, *init;
    } *plan = resident->init;
    Library *library =
        MakeLibrary(plan->functions, plan->structure, plan->init, plan->size, segments);
    if (library)
        publish(list_for(resident->type), &library->node);
    return library;
}

// Boot blocks ask for dos.library's, and return its init code.
const Resident *FindResident(const char *name)
{
    return same_text(name, dos_resident.name) ? &dos_resident : NULL;
}

const void *SetFunction(Library *library, int16_t offset, const void *code)
{
    Jump *jump = (Jump *)((uint8_t *)library + offset);
    Disable();
    const void *old = jump->code;
    *jump = (Jump){OPCODE_JMP, code};
    Enable();
    return old;
}

void AddLibrary(Library *library)
{
    publish(&SysBase->libraries, &library->node);
}

void AddDevice(Library *device)
{
    publish(&SysBase->devices, &device->node);
}

void AddResource(Library *resource)
{
    publish(&SysBase->resources, &resource->node);
}

// ---- The ROM's own

void library_init(Library *library, const Module *module)
{
    library->node = (Node){.type = module->type, .name = module->name};
    library->id = module->name;
    library->version = SYSTEM_VERSION;
    publish(list_for(module->type), &library->node);
    if (module->init)
        module->init(library);
}

void *module_base(const Module *module)
{
    Forbid();
    Library *library = look_up(list_for(module->type), module->name);
    if (!library) {
        library = MakeLibrary(module->functions, NULL, NULL, module->base_size, 0);
        if (library)
            library_init(library, module);
    }
    Permit();
    return library;
}

void *library_open(Library *library)
{
    library->open_count++;
    return library;
}

uint32_t library_close(Library *library)
{
    library->open_count--;
    return 0;
}

// ---- Opening

static Library *find(uint8_t type, const char *name)
{
    for (const Module *const *module = rom_modules; *module; module++)
        if ((*module)->type == type && same_text((*module)->name, name))
            return module_base(*module);
    Library *library = look_up(list_for(type), name);
    if (library || type == NT_RESOURCE || !system()->dos)
        return library;
    library = dos_load_resident(type == NT_DEVICE ? "DEVS:" : "LIBS:", name);
    if (!library && type == NT_LIBRARY && same_text(name, mathtrans_module.name))
        return module_base(&mathtrans_module);
    return library;
}

static uint32_t call_library(Library *library, int offset, Registers registers)
{
    registers.a6 = library;
    Forbid();
    uint32_t result = call_guest((uint8_t *)library + offset, &registers);
    Permit();
    return result;
}

// Only the low word of the version counts, as programs leave rubbish in the other.
Library *OpenLibrary(const char *name, int16_t version)
{
    Library *library = find(NT_LIBRARY, name);
    if (library && library->version >= version)
        return (Library *)call_library(library, LVO_OPEN, (Registers){.d0 = version});
    if (library || !FindResident(name))
        host_call(HOST_NO_LIBRARY, name, version);
    return NULL;
}

Library *OldOpenLibrary(const char *name)
{
    return OpenLibrary(name, 0);
}

void CloseLibrary(Library *library)
{
    if (library)
        call_library(library, LVO_CLOSE, (Registers){0});
    else
        host_call(HOST_LENIENCY, MISUSE_CLOSE_NO_LIBRARY);
}

void expunge(Library *library)
{
    call_library(library, LVO_EXPUNGE, (Registers){0});
}

int32_t OpenDevice(const char *name, uint32_t unit, IORequest *io, uint32_t flags)
{
    io->device = find(NT_DEVICE, name);
    io->error = io->device ? 0 : IOERR_OPENFAIL;
    if (io->device)
        call_library(io->device, LVO_OPEN, (Registers){.d0 = unit, .d1 = flags, .a1 = io});
    else
        host_call(HOST_NO_LIBRARY, name, 0);
    if (io->error)
        io->device = NULL;
    return io->error;
}

void CloseDevice(IORequest *io)
{
    if (io->device)
        call_library(io->device, LVO_CLOSE, (Registers){.a1 = io});
}

Library *OpenResource(const char *name)
{
    return find(NT_RESOURCE, name);
}
