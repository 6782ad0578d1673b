/* The node loops, a whole strip at a time. */
#include "ground/nodes/nodes.h"

#if CPU_HAS_VECTORS

#include <immintrin.h>

enum { LANES = 16 };
typedef __m512 Floats;
typedef uint32_t Words __attribute__((vector_size(64)));
typedef __mmask16 Mask;
#define LANE_FUNCTION TARGET_AVX512 __attribute__((always_inline)) static inline

LANE_FUNCTION Floats all(float value)
{
    return _mm512_set1_ps(value);
}

LANE_FUNCTION Floats load(const float *from)
{
    return _mm512_loadu_ps(from);
}

LANE_FUNCTION void store(float *to, Floats values)
{
    _mm512_storeu_ps(to, values);
}

LANE_FUNCTION Floats least(Floats a, Floats b)
{
    return _mm512_min_ps(a, b);
}

LANE_FUNCTION Floats most(Floats a, Floats b)
{
    return _mm512_max_ps(a, b);
}

LANE_FUNCTION Floats root(Floats a)
{
    return _mm512_sqrt_ps(a);
}

LANE_FUNCTION Mask below(Floats a, Floats b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

LANE_FUNCTION Floats choose(Mask mask, Floats yes, Floats no)
{
    return _mm512_mask_blend_ps(mask, no, yes);
}

LANE_FUNCTION unsigned mask_bits(Mask mask)
{
    return mask;
}

LANE_FUNCTION Mask bits_mask(unsigned bits)
{
    return (Mask)bits;
}

LANE_FUNCTION Words as_words(Floats a)
{
    return (Words)a;
}

LANE_FUNCTION Floats as_floats(Words a)
{
    return (Floats)a;
}

#define NODE_LOOPS node_loops_avx512
#include "ground/nodes/loops.inc"

#endif
