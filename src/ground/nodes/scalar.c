/* The node loops, one node at a time. */
#include "ground/nodes/nodes.h"

#include <math.h>
#include <string.h>

enum { LANES = 1 };
typedef float Floats;
typedef uint32_t Words;
typedef bool Mask;
#define LANE_FUNCTION static inline

LANE_FUNCTION Floats all(float value)
{
    return value;
}

LANE_FUNCTION Floats load(const float *from)
{
    return *from;
}

LANE_FUNCTION void store(float *to, Floats values)
{
    *to = values;
}

LANE_FUNCTION Floats least(Floats a, Floats b)
{
    return a < b ? a : b;
}

LANE_FUNCTION Floats most(Floats a, Floats b)
{
    return a > b ? a : b;
}

LANE_FUNCTION Floats root(Floats a)
{
    return sqrtf(a);
}

LANE_FUNCTION Mask below(Floats a, Floats b)
{
    return a < b;
}

LANE_FUNCTION Floats choose(Mask mask, Floats yes, Floats no)
{
    return mask ? yes : no;
}

LANE_FUNCTION unsigned mask_bits(Mask mask)
{
    return mask;
}

LANE_FUNCTION Mask bits_mask(unsigned bits)
{
    return bits & 1U;
}

LANE_FUNCTION Words as_words(Floats a)
{
    Words words = 0;
    memcpy(&words, &a, sizeof words);
    return words;
}

LANE_FUNCTION Floats as_floats(Words a)
{
    Floats floats = 0;
    memcpy(&floats, &a, sizeof floats);
    return floats;
}

#define NODE_LOOPS node_loops_scalar
#include "ground/nodes/loops.inc"
