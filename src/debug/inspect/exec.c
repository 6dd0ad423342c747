#include "debug/inspect/exec.h"

#include "core/machine/host_services.h"

enum { EXEC_BASE_POINTER = 4, EXEC_CHK_BASE = 38, EXEC_MEM_LIST = 322 };
enum { MH_FIRST = 16, MH_LOWER = 20, MH_UPPER = 24, MH_FREE = 28 };

uint32_t exec_base(const ocs_machine *machine)
{
    uint32_t exec = guest_long(machine, EXEC_BASE_POINTER);
    return guest_long(machine, exec + EXEC_CHK_BASE) == ~exec ? exec : 0;
}

ExecRegions exec_regions(const ocs_machine *machine)
{
    ExecRegions regions = {0};
    uint32_t exec = exec_base(machine), header = guest_long(machine, exec + EXEC_MEM_LIST);
    for (; exec && regions.count < MOST_EXEC_REGIONS; header = guest_long(machine, header)) {
        if (header == exec + EXEC_MEM_LIST + 4)
            return regions;
        ExecRegion region = {
            guest_long(machine, header + MH_FIRST), guest_long(machine, header + MH_LOWER),
            guest_long(machine, header + MH_UPPER), guest_long(machine, header + MH_FREE)};
        if (region.free > region.upper - region.lower)
            break;
        regions.items[regions.count++] = region;
    }
    return (ExecRegions){0};
}
