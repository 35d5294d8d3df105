// sample_limits.c: how deep and how wide each kind of sample looks.
#include "runtime/profiler/sampler.h"

Sampler value_sampler(TypeProfiler *profiler)
{
    return (Sampler){profiler, .depth = 4, .budget = 24, .field_limit = 32};
}

Sampler instance_sampler(TypeProfiler *profiler)
{
    return (Sampler){profiler, .depth = 3, .budget = 24, .field_limit = CLASS_FIELD_LIMIT};
}

Sampler declaration_sampler(TypeProfiler *profiler, int depth)
{
    return (Sampler){profiler, depth, .budget = 1024, .field_limit = 4096, .for_declarations = true};
}
