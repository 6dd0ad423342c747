#include "core/agnus/bus_loop.h"

void agnus_run(Agnus *agnus, Clock until)
{
    run_bus(agnus, until, false);
}
