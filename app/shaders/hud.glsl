// One of the HUD's shapes or glyphs, in pixels from the top left corner. Outlines are distances, so
// they are smooth at any size.

const float BOX = 0.0, LINE = 1.0, ARC = 2.0, TEXT = 3.0, INSET = 4.0;

VARYING vec2 offset;    // from the item's x and y
flat VARYING vec4 form; // radius, thickness, start, sweep
flat VARYING vec4 color;
flat VARYING vec3 shape; // with its width and height

#ifdef VERTEX
layout(location = 0) uniform vec2 size;
layout(location = 0) in vec4 bounds;
layout(location = 1) in vec4 item_place;
layout(location = 2) in vec4 item_form;
layout(location = 3) in vec4 item_color;
layout(location = 4) in vec4 item_shape;

void main()
{
    vec2 pixel = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    offset = pixel - item_place.xy;
    form = item_form;
    color = item_color;
    shape = vec3(item_shape.x, item_place.zw);
    gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.5, 1.0);
}
#else
layout(binding = 7) uniform sampler2D atlas;
layout(binding = 8) uniform sampler2D inset;
out vec4 result;

float from_box()
{
    vec2 half_size = 0.5 * abs(shape.yz);
    float radius = min(form.x, min(half_size.x, half_size.y));
    vec2 beyond = abs(offset - 0.5 * shape.yz) - half_size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

float from_line()
{
    float along = clamp(dot(offset, shape.yz) / max(dot(shape.yz, shape.yz), 1e-6), 0.0, 1.0);
    return length(offset - shape.yz * along) - 0.5 * form.y;
}

float from_arc()
{
    const float TURN = 6.2831853;
    float angle = atan(offset.x, 1e-6 - offset.y) - form.z - 0.5 * form.w;
    float beyond = abs(angle - TURN * round(angle / TURN)) - 0.5 * form.w;
    return max(abs(length(offset) - form.x) - 0.5 * form.y, form.w > 6.28 ? -1.0 : beyond * form.x);
}

void main()
{
    vec4 paint = color;
    float cover;
    if (shape.x == TEXT) {
        // Blending in sRGB thins light letters, which the power makes up for.
        cover = pow(texelFetch(atlas, ivec2(offset), 0).r, 0.8);
    } else if (shape.x == ARC) {
        cover = 0.5 - from_arc();
    } else {
        cover = 0.5 - (shape.x == LINE ? from_line() : from_box());
    }
    if (shape.x == INSET) {
        paint = vec4(
            textureLod(inset, vec2(0.0, 1.0) + offset / shape.yz * vec2(1.0, -1.0), 0.0).rgb, 1.0);
    }
    result = vec4(paint.rgb, 1.0) * paint.a * clamp(cover, 0.0, 1.0);
}
#endif
