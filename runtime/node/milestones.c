#include "runtime/node/milestones.h"

#include "runtime/base/clock.h"

// Written once, before there is a second thread.
static uint64_t origin;
static int64_t origin_date;

static uint64_t *times_of(Vm *vm)
{
    static const Extension extension = {.size = MILESTONE_COUNT * sizeof(uint64_t)};
    return vm_extension(vm, &extension);
}

void milestone_reach(Vm *vm, Milestone milestone)
{
    if (!origin) {
        origin = uv_hrtime();
        origin_date = clock_microseconds(CLOCK_REALTIME);
    }
    uint64_t *time = &times_of(vm)[milestone];
    *time = *time ? *time : uv_hrtime();
}

double milestone_time(Vm *vm, Milestone milestone)
{
    uint64_t time = times_of(vm)[milestone];
    return time ? (double)(time - origin) / 1e6 : -1;
}

double milestones_now(void)
{
    return (double)(uv_hrtime() - origin) / 1e6;
}

double milestones_origin(void)
{
    return (double)origin_date / 1e3;
}
