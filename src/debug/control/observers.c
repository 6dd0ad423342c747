#include "debug/control/observers.h"

#include <assert.h>

#define CALL_MEMBERS(members_of, hook, ...)                                                        \
    const ObserverGroup *group = members_of;                                                       \
    for (const Observer *member = group->members; member < group->members + group->count;          \
         member++)                                                                                 \
        if (member->hook)                                                                          \
    member->hook(__VA_ARGS__)

static void on_slot(void *context)
{
    CALL_MEMBERS(context, slot, member->context);
}

static void on_line(void *context)
{
    CALL_MEMBERS(context, line, member->context);
}

static void on_instruction(void *context)
{
    CALL_MEMBERS(context, instruction, member->context);
}

static void on_cpu_access(void *context, CpuAccess access)
{
    CALL_MEMBERS(context, cpu_access, member->context, access);
}

static void on_exception(void *context, unsigned vector)
{
    CALL_MEMBERS(context, exception, member->context, vector);
}

static void on_register_write(void *context, unsigned reg, uint16_t value, Clock now)
{
    CALL_MEMBERS(context, register_write, member->context, reg, value, now);
}

static void on_host_write(void *context, uint32_t address, uint32_t size)
{
    CALL_MEMBERS(context, host_write, member->context, address, size);
}

static void on_system_fault(void *context, SystemFault kind, uint32_t caller, const char *what)
{
    CALL_MEMBERS(context, system_fault, member->context, kind, caller, what);
}

static void on_allocation(void *context, Allocation allocation)
{
    CALL_MEMBERS(context, allocation, member->context, allocation);
}

static void on_chip_event(void *context, unsigned events)
{
    CALL_MEMBERS(context, chip_event, member->context, events);
}

static void on_marked_instruction(void *context)
{
    CALL_MEMBERS(context, marked_instruction, member->context);
}

static void on_data_access(void *context, CpuAccess access)
{
    CALL_MEMBERS(context, data_access, member->context, access);
}

static void on_marked_access(void *context, CpuAccess access)
{
    CALL_MEMBERS(context, marked_access, member->context, access);
}

static void on_cpu_wait(void *context, const uint8_t *owners, unsigned count)
{
    CALL_MEMBERS(context, cpu_wait, member->context, owners, count);
}

static void on_flow(void *context, M68kFlow flow)
{
    CALL_MEMBERS(context, flow, member->context, flow);
}

void observer_group_remove(ObserverGroup *group, const void *context)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < group->count; i++)
        if (group->members[i].context != context)
            group->members[kept++] = group->members[i];
    group->count = kept;
}

void observer_group_add(ObserverGroup *group, Observer member)
{
    assert(group->count < MOST_OBSERVERS);
    group->members[group->count++] = member;
}

#define PASS_ON(hook) (all.hook = member->hook ? on_##hook : all.hook)

Observer observer_group_combine(ObserverGroup *group)
{
    if (group->count == 1)
        return group->members[0];
    Observer all = {.context = group};
    for (const Observer *member = group->members; member < group->members + group->count;
         member++) {
        PASS_ON(slot);
        PASS_ON(chip_event);
        PASS_ON(line);
        PASS_ON(instruction);
        PASS_ON(marked_instruction);
        PASS_ON(cpu_access);
        PASS_ON(data_access);
        PASS_ON(marked_access);
        PASS_ON(cpu_wait);
        PASS_ON(flow);
        PASS_ON(exception);
        PASS_ON(register_write);
        PASS_ON(host_write);
        PASS_ON(system_fault);
        PASS_ON(allocation);
    }
    return all;
}
