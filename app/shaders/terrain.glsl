// A patch of ground. Its height is the base's plus the soil's own offset.
#include "view.glsl"

layout(binding = 7) uniform sampler2DArray shape_map;  // height, slopes, hollowness
layout(binding = 8) uniform sampler2DArray rut_map;    // offset, slopes, how stirred
layout(binding = 9) uniform sampler2DArray cover_map;  // grass, earth, rock, cobbles
layout(binding = 10) uniform sampler2DArray cover_map2; // hard, snow, wet, saturated
layout(binding = 11) uniform sampler2D tread_map;      // slopes, height, how much is printed

#ifndef SHADOW
VARYING vec3 position;
VARYING vec4 patch_place; // in the base's layer and in the ruts'
flat VARYING vec2 layers;
#endif

#ifdef VERTEX
layout(location = 0) in vec4 vertex; // from 0 to 1, and 1 on the skirt
layout(location = 1) in vec4 corner; // x, y, side, the skirt's length
layout(location = 2) in vec4 base;   // the patch's corner and side in its layer, and that layer
layout(location = 3) in vec4 ruts;   // the layer, or -1

void main()
{
    vec4 at = vec4(base.xy + vertex.xy * base.z, vertex.xy) * (64.0 / 65.0) + 0.5 / 65.0;
    float height = textureLod(shape_map, vec3(at.xy, base.w), 0.0).x - eye.z - vertex.z * corner.w;
    height += ruts.x < 0.0 ? 0.0 : textureLod(rut_map, vec3(at.zw, ruts.x), 0.0).x;
    vec3 point = vec3(corner.xy + vertex.xy * corner.z, height);
    gl_Position = to_clip(point);
#ifndef SHADOW
    clip_at_sea(point);
    position = point;
    patch_place = at;
    layers = vec2(base.w, ruts.x);
#endif
}
#elif defined SHADOW
void main() {}
#else
#include "air.glsl"
#include "light.glsl"
#include "ground.glsl"

layout(location = 0) uniform vec4 treads; // the map's centre, 1 / its span, its texel
out vec4 result;

// Where the tread has been printed, while a pixel is small enough to show it.
vec4 tread_at(float footprint)
{
    vec2 at = (position.xy - treads.xy) * treads.z;
    vec4 tread = textureLod(tread_map, at + 0.5, 0.0);
    float shown = ramp(0.5, 0.36, max(abs(at.x), abs(at.y))) * ramp(0.11, 0.04, footprint);
    return vec4((tread.xyz * 2.0 - 1.0) * shown, tread.w * shown);
}

void main()
{
    vec3 world = position + eye.xyz;
    float footprint = max(length(dFdx(position)), length(dFdy(position)));
    vec4 broad = texture(noise_map, world.xy * (1.0 / 173.0));
    vec4 near = texture(noise_map, mat2(0.8, 0.6, -0.6, 0.8) * world.xy * (1.0 / 13.7));
    vec4 shape = textureLod(shape_map, vec3(patch_place.xy, layers.x), 0.0);
    vec3 in_cover = vec3(patch_place.xy + (near.rg - 0.5) * (1.0 / 65.0), layers.x);

    Ground ground;
    ground.cover = textureLod(cover_map, in_cover, 0.0);
    ground.cover2 = textureLod(cover_map2, in_cover, 0.0);
    ground.world = world;
    ground.broad = broad;
    ground.near = near;
    ground.slope = shape.yz;
    ground.hollow = shape.w;
    ground.above_sea = position.z - water.x;
    ground.footprint = footprint;
    ground.rut = ground.tread = vec4(0.0);
    if (layers.y >= 0.0) {
        ground.rut = textureLod(rut_map, vec3(patch_place.zw, layers.y), 0.0);
        ground.tread = tread_at(footprint);
    }

    vec3 upright = normalize(vec3(-shape.yz - ground.rut.yz, 1.0));
    result = vec4(seen_from_afar(shade(ground_surface(ground), position, upright), position), 1.0);
}
#endif
