/* Which vector instructions may be used. Every level gives the same bits. */
#pragma once

#include <strand/types.h>

STRAND_BEGIN

typedef enum CpuLevel { CPU_SCALAR, CPU_AVX2, CPU_AVX512 } CpuLevel;

/* The best that this processor has, capped by the environment variable STRAND_SIMD (scalar, avx2 or
 * avx512). Ask when a thing is created and keep the answer there. */
CpuLevel cpu_level(void);

const char *cpu_level_name(CpuLevel level);

/* Where CPU_HAS_VECTORS is 1, these let one function use a level's instructions. MinGW cannot align
 * the stack for wide vectors, so it takes the scalar code. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define CPU_HAS_VECTORS 1
#define TARGET_AVX2 __attribute__((target("avx2")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw")))
#else
#define CPU_HAS_VECTORS 0
#endif

STRAND_END
