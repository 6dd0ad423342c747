// Finds the sections of sought files in memory by their content, whatever has put them there.
//
// Eight bytes of memory are looked up in an index of each section's bytes, which gives a place to
// compare the whole section with. That is done where the CPU jumps to, and over all memory at a
// stop. Zeros in a section match anything: they are its relocated longs and its variables. Its
// relocations then tell where its other sections are.
//
// A part that arrives must match exactly, since another part or build may differ by one word. Once
// it runs it changes itself, so it is kept until a quarter differs, other code runs in its place,
// or a better match overlaps it.
#include "core/machine/machine.h"
#include "debug/symbols/table.h"

#include <string.h>

enum { WINDOW = 8, SCAN_STEP = 16, LONGEST_INSTRUCTION = 10, PROBES = 32, MOST_VOTES = 16 };
enum { MOST_CODE_WINDOWS = 1 << 16, MOST_DATA_WINDOWS = 1 << 11, MOST_CANDIDATES = 256 };
enum { RECENT_JUMPS = 4096, FRAME_CLOCKS = 313 * 227, FRAMES_BETWEEN_SEARCHES = 25 };

// Fewer bytes than these, other than zeros, would match by chance.
enum { LEAST_TO_RUN = 4, LEAST_TO_SCAN = 12 };

// Of how many bytes one may differ. Lenient is for a part that may have arrived unseen, and run
// since.
enum { EXACT = 0, LENIENT = 16, KEPT = 4 };

// Where a section was between two clocks, so that it is known again in the past.
typedef struct {
    uint32_t address;
    Clock from, until;
} Stay;

typedef struct {
    PlacedFile *placed;
    Section *section;
    Bytes pattern;
    uint32_t known; // bytes that are not 0
    bool is_code;
    uint8_t first_byte;
    Clock ran_at, compared_at;
    uint32_t refused_address;
    Clock refused_at;
    TABLE_OF(Stay) stays;
} Sought;

typedef struct {
    uint32_t sought, offset;
} Window;

// A place that the CPU has jumped to.
typedef struct {
    uint32_t pc;
    uint32_t hash; // of the code there, when it was last looked up in the index
    Clock reached_at, searched_at;
} Jump;

struct Finder {
    bool is_ready;
    TABLE_OF(Sought) soughts; // each file's lie together, in its order
    TABLE_OF(Window) windows;
    HashIndex window_index;

    uint32_t last_pc, next_border;
    Jump recent[RECENT_JUMPS];
    uint32_t shortest_code; // no part can have arrived in fewer clocks
    int64_t watched_frame;  // all code up to here has been noticed
    Clock scanned_at;
    bool wants_scan;
    uint32_t glanced_generation; // 1 more than the one in which no glance is of use
};

typedef struct {
    Symbols *symbols;
    Finder *finder;
    const ocs_machine *machine;
    Clock now;
    unsigned tolerance; // for a new section
} Search;

// Also if time has gone backwards.
static bool has_passed(const Search *search, Clock since, uint64_t clocks)
{
    return (uint64_t)(search->now - since) >= clocks;
}

// ---- The index

Finder *finder_create(void)
{
    Finder *finder = memory_allocate(sizeof *finder);
    finder->scanned_at = CLOCK_NEVER;
    finder->shortest_code = FRAME_CLOCKS / 4;
    finder->watched_frame = INT32_MIN;
    return finder;
}

void finder_destroy(Finder *finder)
{
    if (!finder)
        return;
    for (size_t i = 0; i < finder->soughts.count; i++) {
        bytes_free(&finder->soughts.items[i].pattern);
        free(finder->soughts.items[i].stays.items);
    }
    free(finder->soughts.items);
    free(finder->windows.items);
    hash_index_free(&finder->window_index);
    free(finder);
}

static uint32_t hash_window(const uint8_t *bytes)
{
    return hash_number((uint64_t)load_be32(bytes) << 32 | load_be32(bytes + 4));
}

// A listing does not tell what is relocated, but has it as a long with an offset in some section.
static Bytes pattern_of(const SymbolFile *file, const Section *section)
{
    Bytes pattern = bytes_copy(section->content.data, section->content.size);
    if (!file->has_gaps || file->has_relocations)
        return pattern;
    uint32_t largest = UINT16_MAX;
    for (size_t i = 0; i < file->sections.count; i++)
        largest = MAX(largest, file->sections.items[i].size);
    for (size_t i = 0; i + 4 <= pattern.size; i += 2)
        if (load_be32(section->content.data + i) + UINT16_MAX <= largest + 2 * UINT16_MAX)
            store_be32(pattern.data + i, 0);
    return pattern;
}

static void index_windows(Finder *finder, uint32_t number)
{
    const Sought *sought = &finder->soughts.items[number];
    size_t left = sought->section->kind == SECTION_CODE ? MOST_CODE_WINDOWS : MOST_DATA_WINDOWS;
    for (uint32_t offset = 0; left > 0 && offset + WINDOW <= sought->pattern.size; offset += 2) {
        const uint8_t *bytes = sought->pattern.data + offset;
        if (!load_be32(bytes) || !load_be32(bytes + 2) || !load_be32(bytes + 4))
            continue;
        uint32_t hash = hash_window(bytes);
        size_t newest = NO_ITEM;
        if (hash_index_next(&finder->window_index, hash, &newest) &&
            finder->windows.items[newest].sought == number)
            continue;
        TABLE_ADD(&finder->windows, (Window){number, offset});
        hash_index_add(&finder->window_index, hash);
        left--;
    }
}

static void prepare(Symbols *symbols)
{
    Finder *finder = symbols->finder;
    finder->is_ready = true;
    for (PlacedFile *placed = symbols->items; placed < TABLE_END(symbols); placed++) {
        for (size_t i = 0; placed->is_sought && i < placed->file.sections.count; i++) {
            Sought sought = {.placed = placed, .section = &placed->file.sections.items[i]};
            sought.pattern = pattern_of(&placed->file, sought.section);
            for (size_t j = 0; j < sought.pattern.size; j++)
                sought.known += sought.pattern.data[j] != 0;
            if (sought.section->placed)
                TABLE_ADD(&sought.stays, (Stay){sought.section->address, 0, CLOCK_NEVER});
            sought.is_code = sought.section->kind == SECTION_CODE && sought.known >= LEAST_TO_RUN;
            sought.first_byte = sought.is_code ? sought.pattern.data[0] : 0;
            if (sought.is_code)
                finder->shortest_code = MIN(finder->shortest_code, sought.known);
            TABLE_ADD(&finder->soughts, sought);
            index_windows(finder, (uint32_t)finder->soughts.count - 1);
        }
    }
}

static Sought *first_of_file(Sought *sought)
{
    return sought - (sought->section - sought->placed->file.sections.items);
}

// ---- Comparing

typedef struct {
    uint32_t start, size;
    const uint8_t *bytes;
} Area;

enum { RAM_AREAS = 3, AREAS };

static Area area_of(const ocs_machine *machine, unsigned number)
{
    switch (number) {
    case 0: return (Area){0, machine->config.chip_size, machine->memory.chip};
    case 1: return (Area){SLOW_RAM_START, machine->config.slow_size, machine->memory.slow};
    case 2: return (Area){FAST_RAM_START, machine->config.fast_size, machine->memory.fast};
    default: return (Area){ROM_START, ROM_BYTES, machine->memory.rom};
    }
}

// NULL unless all of it is memory.
static const uint8_t *memory_at(const ocs_machine *machine, uint32_t address, size_t size)
{
    for (unsigned i = 0; i < AREAS; i++) {
        Area area = area_of(machine, i);
        if (address - area.start < area.size && size <= area.size - (address - area.start))
            return area.bytes + (address - area.start);
    }
    return NULL;
}

typedef struct {
    uint32_t known, wrong, unequal; // the last counts the zeros too
} Difference;

// Of the addresses from `from` to `to`, were the section at `address`.
static Difference compare(const Search *search, const Sought *sought, uint32_t address,
                          uint32_t from, uint32_t to)
{
    const uint8_t *pattern = sought->pattern.data;
    const uint8_t *memory = memory_at(search->machine, address, sought->pattern.size);
    if (!memory)
        return (Difference){sought->known, sought->known, sought->known};
    uint32_t known = 0, wrong = 0, unequal = 0;
    size_t end = to > address ? MIN(to - address, sought->pattern.size) : 0;
    for (size_t i = MAX(from, address) - address; i < end; i++) {
        known += pattern[i] != 0;
        unequal += pattern[i] != memory[i];
        wrong += (pattern[i] != 0) & (pattern[i] != memory[i]);
    }
    return (Difference){known, wrong, unequal};
}

static bool fails_probes(const Sought *sought, const uint8_t *memory, unsigned tolerance)
{
    unsigned known = 0, wrong = 0;
    for (size_t i = 0; i < PROBES; i++) {
        size_t at = (sought->pattern.size - 1) * i / (PROBES - 1);
        known += sought->pattern.data[at] != 0;
        wrong += sought->pattern.data[at] && sought->pattern.data[at] != memory[at];
        if (tolerance == EXACT && wrong > 0)
            return true;
    }
    return wrong > 4 && 2 * wrong > known;
}

static bool matches(const Search *search, const Sought *sought, uint32_t address,
                    unsigned tolerance)
{
    uint32_t wrong = compare(search, sought, address, 0, UINT32_MAX).wrong;
    return wrong <= (tolerance == EXACT ? 0 : sought->known / tolerance);
}

// Where the section's relocated longs say that another one is, by a majority. False if none does.
static bool vote(const Search *search, const Sought *sought, uint32_t address, size_t target,
                 uint32_t *winner)
{
    const uint8_t *memory = memory_at(search->machine, address, sought->pattern.size);
    unsigned votes = 0, lead = 0;
    for (size_t i = 0; memory && votes < MOST_VOTES && i < sought->section->relocations.count;
         i++) {
        const Relocation *relocation = &sought->section->relocations.items[i];
        if (relocation->target != target || relocation->offset + 4 > sought->pattern.size)
            continue;
        uint32_t base =
            (load_be32(memory + relocation->offset) - relocation->addend) & ADDRESS_MASK;
        *winner = lead == 0 ? base : *winner;
        lead += base == *winner ? 1 : -1;
        votes++;
    }
    return votes > 0;
}

// A copy in a loader's buffer is not relocated, or for another place.
static bool is_relocated_for(const Search *search, Sought *sought, uint32_t address)
{
    const Sought *first = first_of_file(sought);
    for (size_t i = 0; i < sought->placed->file.sections.count; i++) {
        uint32_t base;
        if (vote(search, sought, address, i, &base) &&
            (first + i == sought ? base != address : base == 0))
            return false;
    }
    return true;
}

// Parts may have the same code, and differ only in its zeros or in their data.
static uint32_t doubt(const Search *search, Sought *sought, uint32_t address)
{
    const Sought *first = first_of_file(sought);
    uint32_t sum = compare(search, sought, address, 0, UINT32_MAX).unequal, base;
    for (size_t i = 0; i < sought->placed->file.sections.count; i++)
        if (first + i != sought && vote(search, sought, address, i, &base))
            sum += compare(search, first + i, base, 0, UINT32_MAX).wrong;
    return sum;
}

static bool overlaps(const Sought *other, const Sought *sought, uint32_t address)
{
    return other->placed != sought->placed && other->section->placed &&
           other->section->address < address + sought->section->size &&
           address < other->section->address + other->section->size;
}

// Positive if the one that is there fits better where they overlap. Two files of one part tie.
static int compare_rivals(const Search *search, Sought *there, Sought *sought, uint32_t address)
{
    uint32_t at = there->section->address, from = MAX(at, address);
    uint32_t to = MIN(at + there->section->size, address + sought->section->size);
    bool same_place =
        at == address && (is_padded_size(there->section->size, sought->section->size) ||
                          is_padded_size(sought->section->size, there->section->size));
    if (there->section->kind == SECTION_BSS || sought->section->kind == SECTION_BSS)
        return same_place ? 0 : -1;
    if (same_place && (there->placed->file.has_gaps || sought->placed->file.has_gaps))
        return 0;
    int order = compare_numbers(compare(search, sought, address, from, to).wrong,
                                compare(search, there, at, from, to).wrong);
    if (order != 0 || !same_place || there->placed->file.format != sought->placed->file.format)
        return order;
    return compare_numbers(doubt(search, sought, address), doubt(search, there, at));
}

// ---- Placing

static bool has_code_in_memory(Sought *sought)
{
    const Sought *first = first_of_file(sought);
    for (size_t i = 0; i < sought->placed->file.sections.count; i++)
        if (first[i].section->kind == SECTION_CODE && first[i].section->placed)
            return true;
    return false;
}

static Stay *stay_now(const Search *search, const Sought *sought)
{
    for (size_t i = sought->stays.count; i-- > 0;)
        if (sought->stays.items[i].from <= search->now &&
            search->now < sought->stays.items[i].until)
            return &sought->stays.items[i];
    return NULL;
}

// Data changes freely, so it goes with the last of its part's code.
static void drop(const Search *search, Sought *sought)
{
    Stay *stay = stay_now(search, sought);
    if (stay && stay->address == sought->section->address)
        stay->until = search->now;
    sought->section->placed = false;
    search->symbols->generation++;
    if (sought->section->kind != SECTION_CODE || has_code_in_memory(sought))
        return;
    Sought *first = first_of_file(sought);
    for (size_t i = 0; i < sought->placed->file.sections.count; i++)
        if (first[i].section->placed)
            drop(search, first + i);
}

static void place_others(const Search *search, Sought *sought);

static void place(const Search *search, Sought *sought, uint32_t address)
{
    Finder *finder = search->finder;
    for (Sought *other = finder->soughts.items; other < TABLE_END(&finder->soughts); other++)
        if (overlaps(other, sought, address) && compare_rivals(search, other, sought, address) < 0)
            drop(search, other);
    Stay *stay = stay_now(search, sought);
    if (stay && stay->address != address)
        stay->until = search->now;
    if (!stay || stay->address != address)
        TABLE_ADD(&sought->stays, (Stay){address, search->now, CLOCK_NEVER});
    sought->section->placed = true;
    sought->section->address = address;
    sought->ran_at = sought->compared_at = search->now;
    search->symbols->generation++;
    place_others(search, sought);
}

// A file without relocations has its sections as far apart as they were linked.
static void place_others(const Search *search, Sought *sought)
{
    const SymbolFile *file = &sought->placed->file;
    const Section *own = sought->section;
    bool is_flat = !file->has_relocations && own->kind == SECTION_CODE &&
                   (!file->has_gaps || own->address == own->linked_at);
    Sought *first = first_of_file(sought);
    for (Sought *other = first; other < first + file->sections.count; other++) {
        const Section *section = other->section;
        uint32_t base = section->linked_at + own->address - own->linked_at;
        if (other == sought ||
            (!vote(search, sought, own->address, other - first, &base) && !is_flat))
            continue;
        bool may_move = own->kind == SECTION_CODE && section->kind != SECTION_CODE && !is_flat;
        if ((section->placed && (section->address == base || !may_move)) || base == 0 ||
            !memory_at(search->machine, base, section->size))
            continue;
        bool is_sure = section->kind != SECTION_CODE && (!is_flat || base == section->linked_at);
        if (is_sure || matches(search, other, base, KEPT))
            place(search, other, base);
    }
}

static void try_place(const Search *search, Sought *sought, uint32_t address, unsigned tolerance)
{
    const uint8_t *memory = memory_at(search->machine, address, sought->pattern.size);
    if ((sought->section->placed && sought->section->address == address) || !memory ||
        sought->known < LEAST_TO_RUN || fails_probes(sought, memory, tolerance) ||
        (address == sought->refused_address &&
         !has_passed(search, sought->refused_at, sought->pattern.size / 8 + 1)))
        return;
    bool fits =
        matches(search, sought, address, tolerance) && is_relocated_for(search, sought, address);
    Finder *finder = search->finder;
    for (Sought *other = finder->soughts.items; fits && other < TABLE_END(&finder->soughts);
         other++)
        fits = !overlaps(other, sought, address) ||
               compare_rivals(search, other, sought, address) <= 0;
    if (fits) {
        place(search, sought, address);
    } else {
        sought->refused_address = address;
        sought->refused_at = search->now;
    }
}

static void try_new_place(const Search *search, Sought *sought, uint32_t address)
{
    try_place(search, sought, address, sought->placed->is_unasked ? EXACT : search->tolerance);
}

static void check(const Search *search, Sought *sought)
{
    uint32_t address = sought->section->address;
    const Stay *stay = stay_now(search, sought);
    sought->compared_at = search->now;
    if (sought->section->kind != SECTION_CODE && has_code_in_memory(sought))
        return;
    if (sought->known > 0 && is_relocated_for(search, sought, address) &&
        matches(search, sought, address, stay && stay->address == address ? KEPT : EXACT)) {
        if (!stay)
            TABLE_ADD(&sought->stays, (Stay){address, search->now, CLOCK_NEVER});
        place_others(search, sought);
    } else {
        drop(search, sought);
    }
}

// ---- Searching

// Only what runs can take a section from where it already is.
static void search_window(const Search *search, uint32_t address, const uint8_t *bytes, uint32_t pc)
{
    Finder *finder = search->finder;
    unsigned tries = 0;
    for (size_t i = NO_ITEM; tries++ < MOST_CANDIDATES &&
                             hash_index_next(&finder->window_index, hash_window(bytes), &i);) {
        Window window = finder->windows.items[i];
        Sought *sought = &finder->soughts.items[window.sought];
        uint32_t start = address - window.offset;
        if (pc - start < sought->section->size ||
            (!sought->section->placed && sought->known >= LEAST_TO_SCAN))
            try_new_place(search, sought, start);
    }
}

// Whether the index may have more to say of the code at the PC than last time.
static bool is_worth_a_search(const Search *search, uint32_t pc)
{
    const uint8_t *code = memory_at(search->machine, pc, 4 * WINDOW);
    Jump *jump = &search->finder->recent[pc / 2 % RECENT_JUMPS];
    uint32_t hash = pc;
    for (size_t i = 0; code && i < 4; i++)
        hash = 31 * hash + hash_window(code + i * WINDOW);
    if (hash == jump->hash &&
        !has_passed(search, jump->searched_at, FRAMES_BETWEEN_SEARCHES * FRAME_CLOCKS))
        return false;
    jump->hash = hash;
    jump->searched_at = search->now;
    return true;
}

static void search_near(const Search *search, uint32_t pc)
{
    Finder *finder = search->finder;
    uint32_t before = search->symbols->generation;
    const uint8_t *opcode = memory_at(search->machine, pc, 2);
    for (Sought *sought = finder->soughts.items; opcode && sought < TABLE_END(&finder->soughts);
         sought++) {
        if (!sought->is_code)
            continue;
        const Stay *stay = stay_now(search, sought);
        if (stay && pc - stay->address < sought->pattern.size)
            try_place(search, sought, stay->address, KEPT);
        if (sought->first_byte == opcode[0] || sought->first_byte == 0)
            try_new_place(search, sought, pc);
        if (pc - sought->section->linked_at < sought->pattern.size)
            try_new_place(search, sought, sought->section->linked_at);
    }
    uint32_t end = is_worth_a_search(search, pc) ? pc + 4 * WINDOW : pc - WINDOW;
    for (uint32_t address = pc - WINDOW; address != end; address += 2) {
        const uint8_t *bytes = memory_at(search->machine, address, WINDOW);
        if (bytes)
            search_window(search, address, bytes, pc);
    }
    finder->wants_scan |= search->symbols->generation != before;
}

static void scan(const Search *search)
{
    Finder *finder = search->finder;
    bool lacks_any = false;
    for (Sought *sought = finder->soughts.items; sought < TABLE_END(&finder->soughts); sought++) {
        lacks_any |= !sought->section->placed && sought->known >= LEAST_TO_SCAN;
    }
    for (unsigned i = 0; lacks_any && i < RAM_AREAS; i++) {
        Area area = area_of(search->machine, i);
        for (uint32_t at = 0; at + WINDOW <= area.size; at += SCAN_STEP)
            if (load_be32(area.bytes + at))
                search_window(search, area.start + at, area.bytes + at, UINT32_MAX);
    }
    finder->scanned_at = search->now;
    finder->wants_scan = false;
}

static Search begin_search(Symbols *symbols, const ocs_machine *machine)
{
    if (!symbols->finder->is_ready)
        prepare(symbols);
    bool has_watched = machine->frame <= symbols->finder->watched_frame + 2;
    return (Search){symbols, symbols->finder, machine, machine->agnus.clock,
                    has_watched ? EXACT : LENIENT};
}

static void survey(const Search *search)
{
    Finder *finder = search->finder;
    Sought *end = TABLE_END(&finder->soughts);
    for (Sought *sought = finder->soughts.items; sought < end; sought++)
        if (sought->section->placed && has_passed(search, sought->compared_at, sought->known / 8))
            check(search, sought);
    for (Sought *sought = finder->soughts.items; sought < end; sought++) {
        const Stay *stay = stay_now(search, sought);
        if (stay)
            try_place(search, sought, stay->address, KEPT);
        if (!sought->section->placed && sought->section->linked_at)
            try_new_place(search, sought, sought->section->linked_at);
    }
    search_near(search, search->symbols->pc & ~1U);
    if (finder->wants_scan ||
        has_passed(search, finder->scanned_at, FRAMES_BETWEEN_SEARCHES * FRAME_CLOCKS))
        scan(search);
}

void finder_want_scan(Finder *finder)
{
    finder->wants_scan = true;
}

void finder_follow(Symbols *symbols, const ocs_machine *machine)
{
    Search search = begin_search(symbols, machine);
    survey(&search);
}

void symbols_glance(Symbols *symbols, const ocs_machine *machine)
{
    Finder *finder = symbols->finder;
    uint32_t pc = m68k_next_pc(&machine->cpu) & ADDRESS_MASK;
    if (pc >= ROM_START || finder->glanced_generation == symbols->generation + 1)
        return;
    Search search = begin_search(symbols, machine);
    bool lacks_any = false;
    for (Sought *sought = finder->soughts.items; sought < TABLE_END(&finder->soughts); sought++)
        lacks_any |= sought->is_code && sought->placed->is_unasked && !has_code_in_memory(sought);
    if (lacks_any)
        search_near(&search, pc & ~1U);
    else
        finder->glanced_generation = symbols->generation + 1;
}

// Nothing runs in a section while it is replaced, and replacing it takes a clock a byte. So all of
// it is compared only if it has not run for a while, or if the code at the PC has changed. True if
// all is as it was.
static bool notice_in(const Search *search, Sought *sought, uint32_t pc)
{
    Difference here = compare(search, sought, sought->section->address, pc, pc + 2 * WINDOW);
    uint32_t pause = sought->section->size / 8;
    bool is_due = has_passed(search, here.wrong ? sought->compared_at : sought->ran_at, pause);
    sought->ran_at = search->now;
    if (sought->section->kind == SECTION_CODE && here.known >= WINDOW &&
        4 * here.wrong >= 3 * here.known)
        drop(search, sought);
    else if (is_due)
        check(search, sought);
    return sought->section->placed && !is_due && here.known > 0 && !here.wrong;
}

static void notice_jump(const Search *search, uint32_t pc)
{
    Finder *finder = search->finder;
    bool is_known = false;
    finder->next_border = UINT32_MAX;
    for (Sought *sought = finder->soughts.items; sought < TABLE_END(&finder->soughts); sought++) {
        const Section *section = sought->section;
        if (section->placed && pc - section->address < section->size)
            is_known |= notice_in(search, sought, pc);
        else if (section->placed && section->address > pc)
            finder->next_border = MIN(finder->next_border, section->address);
    }
    if (!is_known)
        search_near(search, pc & ~1U);
    if (finder->wants_scan) // for the data that no relocation leads to
        survey(search);
}

void finder_notice(Symbols *symbols, const ocs_machine *machine, uint32_t pc)
{
    Finder *finder = symbols->finder;
    bool runs_on = pc - finder->last_pc - 1 < LONGEST_INSTRUCTION && pc < finder->next_border;
    finder->last_pc = pc;
    if (runs_on)
        return;
    symbols->pc = pc;
    Search search = begin_search(symbols, machine);
    if (search.tolerance != EXACT)
        survey(&search);
    finder->watched_frame = MAX(finder->watched_frame, machine->frame);
    Jump *jump = &finder->recent[pc / 2 % RECENT_JUMPS];
    bool is_loop = jump->pc == pc && !has_passed(&search, jump->reached_at, finder->shortest_code);
    jump->pc = pc;
    jump->reached_at = search.now;
    if (!is_loop && pc < ROM_START)
        notice_jump(&search, pc);
}
