/* The node loops, eight nodes at a time. */
#include "ground/nodes/nodes.h"

#if CPU_HAS_VECTORS

#include <immintrin.h>

enum { LANES = 8 };
typedef __m256 Floats;
typedef uint32_t Words __attribute__((vector_size(32)));
typedef __m256 Mask;
#define LANE_FUNCTION TARGET_AVX2 __attribute__((always_inline)) static inline

LANE_FUNCTION Floats all(float value)
{
    return _mm256_set1_ps(value);
}

LANE_FUNCTION Floats load(const float *from)
{
    return _mm256_loadu_ps(from);
}

LANE_FUNCTION void store(float *to, Floats values)
{
    _mm256_storeu_ps(to, values);
}

LANE_FUNCTION Floats least(Floats a, Floats b)
{
    return _mm256_min_ps(a, b);
}

LANE_FUNCTION Floats most(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

LANE_FUNCTION Floats root(Floats a)
{
    return _mm256_sqrt_ps(a);
}

LANE_FUNCTION Mask below(Floats a, Floats b)
{
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

LANE_FUNCTION Floats choose(Mask mask, Floats yes, Floats no)
{
    return _mm256_blendv_ps(no, yes, mask);
}

LANE_FUNCTION unsigned mask_bits(Mask mask)
{
    return (unsigned)_mm256_movemask_ps(mask);
}

LANE_FUNCTION Mask bits_mask(unsigned bits)
{
    const Words to_sign = {31, 30, 29, 28, 27, 26, 25, 24};
    return (Mask)((Words)_mm256_set1_epi32((int)bits) << to_sign);
}

LANE_FUNCTION Words as_words(Floats a)
{
    return (Words)a;
}

LANE_FUNCTION Floats as_floats(Words a)
{
    return (Floats)a;
}

#define NODE_LOOPS node_loops_avx2
#include "ground/nodes/loops.inc"

#endif
