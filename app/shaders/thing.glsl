// An instance of one of the show's models.
#include "view.glsl"

const float PAINT = 1.0, WOOD = 2.0, STONE = 3.0, FOLIAGE = 4.0, CLOTH = 5.0;

layout(binding = 7) uniform sampler2D image;

#if TEXTURED
VARYING vec2 uv;
#endif
#if !SHADOW
VARYING vec3 position;
VARYING vec3 normal;
VARYING vec4 color;       // with the roughness
VARYING vec3 grain_place; // where the pattern is read, and how strong it is
flat VARYING vec4 emission; // with how metallic it is
flat VARYING vec2 kind;     // the pattern, and the opacity
#endif

#ifdef VERTEX
layout(location = 0) in vec4 vertex_position; // with u
layout(location = 1) in vec4 vertex_normal;   // with v
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec4 place;           // with the pattern
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 scale;           // with the roughness
layout(location = 6) in vec4 instance_color;
layout(location = 7) in vec4 instance_emission;

vec3 turned(vec3 v)
{
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// One skewed projection suits all sides, and has no seams.
vec2 grain_of(vec3 local)
{
    vec2 own = fract((place.xy + eye.xy) * 0.737) * float(place.w == WOOD || place.w == STONE);
    if (place.w == WOOD) {
        vec3 p = scale.x >= max(scale.y, scale.z) ? local : scale.y > scale.z ? local.yzx : local.zxy;
        return vec2(p.x * 0.07, (p.y + p.z) * 1.9) + own;
    }
    vec2 skewed = vec2(local.x + 0.62 * local.y - 0.25 * local.z, local.z * 0.9 - 0.62 * local.y + 0.25 * local.x);
    return skewed * (place.w == STONE ? 0.26 : place.w == FOLIAGE ? 0.6 : 0.45) + own;
}

void main()
{
    vec3 local = vertex_position.xyz * scale.xyz;
    vec3 point = place.xyz + turned(local);
    float phase = eye.w * 1.3 + dot(point.xy + eye.xy, vec2(0.21, 0.17));
    float sway = place.w == FOLIAGE ? vertex_position.w * min(0.15 + wind.z / 9.0, 1.6) : 0.0;
    point.xy += sway * (wind.xy * (0.4 + 0.6 * sin(phase)) + vec2(-wind.y, wind.x) * 0.3 * sin(phase * 2.3));
    gl_Position = to_clip(point);
#if TEXTURED
    uv = vec2(vertex_position.w, 1.0 - vertex_normal.w);
#endif
#if !SHADOW
    clip_at_sea(point);
    position = point;
    normal = turned(vertex_normal.xyz / scale.xyz);
    normal *= inversesqrt(dot(normal, normal) + 1e-20);
    color = vertex_color * vec4(instance_color.rgb, scale.w);
    grain_place = vec3(grain_of(local), place.w == PAINT ? 0.3 : place.w == CLOTH ? 0.08 : min(place.w, 1.0));
    emission = instance_emission;
    kind = vec2(place.w, instance_color.a);
#endif
}
#elif SHADOW
void main()
{
#if TEXTURED
    if (texture(image, uv).a < 0.5) {
        discard;
    }
#endif
}
#else
#include "air.glsl"
#include "light.glsl"

out vec4 result;

// Tilts a normal by a slope in the pattern's own directions.
vec3 bumped(vec3 upright, vec2 slope)
{
    vec3 across = cross(dFdy(position), upright), along = cross(upright, dFdx(position));
    vec3 tilt = across * dot(slope, dFdx(grain_place.xy)) + along * dot(slope, dFdy(grain_place.xy));
    tilt *= length(slope) * inversesqrt(dot(tilt, tilt) + 1e-30);
    return normalize(upright - tilt);
}

void add_pattern(inout Surface surface)
{
    bool stone = kind.x == STONE;
    float layer = stone ? ROCK : kind.x == FOLIAGE ? GRASS : CHURNED_SAND;
    vec4 grain = texture(surfaces, vec3(grain_place.xy, layer));
    float tone = stone ? grain.z : grain.w;
    surface.albedo *= 1.0 + (tone - 0.5) * (kind.x == PAINT ? 0.7 : 1.3) * grain_place.z;
    surface.roughness = saturate(surface.roughness + (tone - 0.5) * 0.6 * grain_place.z);
#if QUALITY > 0
    surface.normal = bumped(surface.normal, (grain.xy * 2.0 - 1.0) * (stone ? 1.1 : kind.x == FOLIAGE ? 0.8 : 0.0));
#endif
    // What the sea washes is dark and shiny.
    float wet = ramp(0.25, 0.05, position.z - water.x - 0.5 * water.y + (tone - 0.5) * 0.4) * float(stone || kind.x == WOOD);
    surface.albedo *= mix(vec3(1.0), vec3(0.4, 0.45, 0.36), wet);
    surface.roughness *= 1.0 - 0.55 * wet;
}

void main()
{
    vec3 upright = normal * inversesqrt(dot(normal, normal) + 1e-12) * (gl_FrontFacing ? 1.0 : -1.0);
    float translucency = kind.x == FOLIAGE ? 0.55 : kind.x == CLOTH ? 0.7 : 0.0;
    Surface surface = Surface(color.rgb, upright, color.a, emission.w, 1.0, translucency);
#if TEXTURED
    vec4 texel = texture(image, uv);
    if (texel.a < 0.5) {
        discard;
    }
    surface.albedo *= texel.rgb;
#endif
#if GLASS
    surface.roughness = max(surface.roughness, 0.12);
    vec3 scattered, mirrored, through, added;
    illuminate(surface, position, upright, scattered, mirrored);
    medium(position, through, added);
    // Only smooth glass mirrors by more than it covers: a rotor's disc is a blur.
    float shine = mix(1.6, kind.y, ramp(0.2, 0.45, color.a));
    float opacity = mix(kind.y, 1.0, 0.4 * shine * pow5(1.0 - abs(dot(upright, normalize(position)))));
    result = vec4((scattered * kind.y + min(mirrored, 8.0) * shine + emission.rgb) * through + added * opacity, opacity);
#else
    add_pattern(surface);
    surface.roughness = max(surface.roughness, 0.14);
    result = vec4(seen_from_afar(shade(surface, position, upright) + emission.rgb, position), 1.0);
#endif
}
#endif
