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

void observer_group_add(ObserverGroup *group, Observer member)
{
    assert(group->count < MOST_OBSERVERS);
    group->members[group->count++] = member;
}

Observer observer_group_combine(ObserverGroup *group)
{
    if (group->count == 1)
        return group->members[0];
    Observer all = {.context = group};
    for (const Observer *member = group->members; member < group->members + group->count;
         member++) {
        all.slot = member->slot ? on_slot : all.slot;
        all.line = member->line ? on_line : all.line;
        all.instruction = member->instruction ? on_instruction : all.instruction;
        all.cpu_access = member->cpu_access ? on_cpu_access : all.cpu_access;
        all.exception = member->exception ? on_exception : all.exception;
        all.register_write = member->register_write ? on_register_write : all.register_write;
        all.host_write = member->host_write ? on_host_write : all.host_write;
        all.system_fault = member->system_fault ? on_system_fault : all.system_fault;
        all.allocation = member->allocation ? on_allocation : all.allocation;
    }
    return all;
}
