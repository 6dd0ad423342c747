#include "debug/profile/cost.h"

void cost_add(Cost *sum, const Cost *cost)
{
    for (int part = 0; part < PART_COUNT; part++)
        sum->parts[part] += cost->parts[part];
}

void blit_cost_add(BlitCost *sum, const BlitCost *cost)
{
    sum->count += cost->count;
    sum->clocks += cost->clocks;
    sum->slots_used += cost->slots_used;
    sum->slots_waited += cost->slots_waited;
    sum->rest_before += cost->rest_before;
}

void load_add(Load *sum, const Load *load)
{
    cost_add(&sum->cpu, &load->cpu);
    sum->used += load->used;
    sum->blitter += load->blitter;
    sum->in_main += load->in_main;
}

Load load_since(const Load *now, const Load *before)
{
    Load load = {.used = now->used - before->used,
                 .blitter = now->blitter - before->blitter,
                 .in_main = now->in_main - before->in_main};
    for (int part = 0; part < PART_COUNT; part++)
        load.cpu.parts[part] = now->cpu.parts[part] - before->cpu.parts[part];
    return load;
}

uint64_t load_blitter_bound(const Load *load)
{
    return load->used - cost_busy(&load->cpu) + load->cpu.parts[PART_BLITTER_WAIT] +
           load->cpu.parts[PART_BUS_BLITTER];
}
