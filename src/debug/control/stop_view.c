#include "debug/control/stop_view.h"

#include "debug/control/backtrace.h"

static const char *const owner_names[BREAK_OWNERS] = {"console", "gdb", "editor"};

static CpuDoing cpu_doing(const ocs_machine *machine)
{
    if (machine->cpu.state != M68K_RUNNING)
        return machine->cpu.state == M68K_STOPPED ? CPU_STOPPED : CPU_HALTED;
    return peek_is_before_instruction(machine) ? CPU_BEFORE_INSTRUCTION : CPU_INSIDE_INSTRUCTION;
}

static HitView view_hit(const Debugger *debugger, const Stop *stop)
{
    const Trigger *trigger = &stop->trigger;
    return (HitView){.owner = owner_names[stop->owner],
                     .kind = break_kind_name(trigger->kind),
                     .number = stop->numbers[stop->owner],
                     .first = trigger->first,
                     .by = view_author(debugger, &stop->by),
                     .is_access = trigger->kind & (BREAK_WATCH | BREAK_COPPER_MOVE),
                     .channel = slot_owner_name(trigger->channel),
                     .size = trigger->count,
                     .value = trigger->value};
}

StopView view_stop(const Debugger *debugger)
{
    static const char *const doings[] = {"before-instruction", "inside-instruction", "stopped",
                                         "halted"};
    const Stop *stop = &debugger->stop;
    const ocs_machine *machine = debugger->machine;
    StopView view = {.kind = stop_kind_name(stop->kind),
                     .unit = unit_name(stop->unit),
                     .beam = peek_beam(machine),
                     .doing = cpu_doing(machine),
                     .cpu = doings[cpu_doing(machine)],
                     .instruction = view_instruction(debugger, peek_pc(machine)),
                     .copper_pc = view_address(debugger, peek_copper_pc(machine)),
                     .broke = stop->kind == STOP_BREAK,
                     .exited = stop->kind == STOP_EXITED,
                     .hit = view_hit(debugger, stop),
                     .return_code = stop->return_code};
    if (debugger->frame.level)
        view.instruction.at = view_frame_address(debugger, peek_pc(machine), debugger->frame.level);
    if (stop->unit != UNIT_BLITTER)
        view.source = view_source_line(debugger, stop->unit == UNIT_CPU ? peek_pc(machine)
                                                                        : peek_copper_pc(machine));
    APPEND(view.text, "%s", stop_describe(stop, &debugger->symbols).text);
    return view;
}

BreakpointView view_breakpoint(const Debugger *debugger, const Breakpoint *breakpoint)
{
    BreakpointView view = {.owner = owner_names[breakpoint->owner],
                           .kind = break_kind_name(breakpoint->kinds),
                           .number = breakpoint->number,
                           .place = breakpoint->place,
                           .condition = breakpoint->condition,
                           .message = breakpoint->message,
                           .from_hit = breakpoint->from_hit,
                           .has_range = !breakpoint->place,
                           .first = breakpoint->first,
                           .count = breakpoint->count,
                           .addresses = breakpoint->addresses.items,
                           .address_count = breakpoint->addresses.count};
    APPEND(view.text, "%s", breakpoint_describe(breakpoint, &debugger->symbols).text);
    return view;
}

static SERIALISER(hit_json, HitView, KEY(owner), KEY(number), KEY(kind), KEY(first),
                  PART_IF(by.who, by, author_json), KEY_IF(is_access, channel),
                  KEY_IF(is_access, size), KEY_IF(is_access, value))
    SERIALISER(stop_json, StopView, KEY(kind), KEY(text), KEY(unit), PART(beam, beam_json),
               KEY(cpu), PART(instruction, instruction_json), PART(copper_pc, address_json),
               PART_IF(source.text, source, source_line_json), PART_IF(broke, hit, hit_json),
               KEY_IF(exited, return_code))
        SERIALISER(breakpoint_json, BreakpointView, KEY(owner), KEY(number), KEY(kind), KEY(text),
                   KEY_IF(has_range, first), KEY_IF(has_range, count), KEY(place),
                   EACH(addresses, view->address_count, u32_json), KEY(condition), KEY(message),
                   KEY(from_hit))
