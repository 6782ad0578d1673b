// A stretch of a path, as a strip of four vertices.

VARYING vec2 path_place; // m along the path, and across it from -1 on the right to 1
flat VARYING vec4 path;  // its direction, its width and its strength

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 sides;
layout(location = 2) in vec4 looks; // along, width, strength, age

vec2 stretch_corner()
{
    float end = float(gl_VertexID >> 1), side = 1.0 - 2.0 * float(gl_VertexID & 1);
    vec2 along = ends.zw - ends.xy;
    path_place = vec2(looks.x + end * length(along), side);
    path = vec4(along / max(length(along), 1e-6), looks.yz);
    return mix(ends.xy, ends.zw, end) + mix(sides.xy, sides.zw, end) * side;
}
#endif
