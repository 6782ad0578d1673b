#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

const char *cpu_level_name(CpuLevel level)
{
    static const char *const names[] = {"scalar", "avx2", "avx512"};
    return names[level];
}

static CpuLevel best_level(void)
{
#if CPU_HAS_VECTORS
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) {
        return CPU_AVX512;
    }
    if (__builtin_cpu_supports("avx2")) {
        return CPU_AVX2;
    }
#endif
    return CPU_SCALAR;
}

CpuLevel cpu_level(void)
{
    const CpuLevel best = best_level();
    const char *cap = getenv("STRAND_SIMD");
    for (CpuLevel level = CPU_SCALAR; cap && level < best; level++) {
        if (strcmp(cap, cpu_level_name(level)) == 0) {
            return level;
        }
    }
    return best;
}
