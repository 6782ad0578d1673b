// The print of an all-terrain tread, seen from above: two rows of slanted lugs, half a pitch apart.
#include "stretch.glsl"

layout(location = 0) uniform vec4 map; // its centre, 1 / its span, its texel

#ifdef VERTEX
void main()
{
    gl_Position = vec4((stretch_corner() - map.xy) * map.z * 2.0, 0.5, 1.0);
}
#else
out vec4 result;

const float PITCH = 0.125; // m
const float DEPTH = 0.014; // m

// From -1 under a lug to 1 between two.
float relief(vec2 at)
{
    float across = abs(at.y);
    float phase = at.x / PITCH + 0.75 * across + (at.y > 0.0 ? 0.5 : 0.0);
    float lug = clamp(1.7 * sin(6.2831853 * phase) + 0.3, -1.0, 1.0);
    return mix(0.7, -lug, smoothstep(0.02, 0.2, across)) * (1.0 - smoothstep(0.8, 1.0, across));
}

void main()
{
    vec2 step_along = vec2(0.6 * map.w, 0.0), step_across = vec2(0.0, 1.2 * map.w / path.z);
    vec2 slope = vec2(relief(path_place + step_along) - relief(path_place - step_along),
                      relief(path_place + step_across) - relief(path_place - step_across)) *
                 (0.5 * DEPTH / (1.2 * map.w));
    slope = slope.x * path.xy + slope.y * vec2(-path.y, path.x);
    result = vec4(vec3(slope, relief(path_place)) * path.w * 0.5 + 0.5,
                  1.0 - smoothstep(0.8, 1.0, abs(path_place.y)));
}
#endif
