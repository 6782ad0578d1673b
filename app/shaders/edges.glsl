// Smooths edges by blurring along them. The source's opacity holds its brightness.
#include "screen.glsl"

#ifdef FRAGMENT
layout(binding = 7) uniform sampler2D source;
out vec4 result;

const float LEAST_CONTRAST = 0.07;

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec4 middle = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    // Each gather is a corner's 2 × 2 pixels: top left, top right, bottom right, bottom left.
    vec4 low = textureGather(source, place - 0.5 * texel, 3),
         high = textureGather(source, place + 0.5 * texel, 3);
    vec4 most = max(low, high), least = min(low, high);
    float contrast = max(max(most.x, most.y), max(most.z, most.w)) -
                     min(min(least.x, least.y), min(least.z, least.w));
    result = vec4(middle.rgb, 1.0);
    if (contrast > LEAST_CONTRAST) {
        vec2 gradient = vec2(low.y + low.z - low.x - low.w + high.y + high.z - high.x - high.w,
                             low.x + low.y - low.z - low.w + high.x + high.y - high.z - high.w);
        vec2 size = abs(gradient);
        vec2 along = vec2(-gradient.y, gradient.x) / (max(size.x, size.y) + 0.02);
        along *= texel * mix(1.4, 0.5, min(size.x, size.y) / (max(size.x, size.y) + 1e-4));
        vec3 blurred =
            textureLod(source, place + along, 0.0).rgb + textureLod(source, place - along, 0.0).rgb;
        result.rgb = mix(middle.rgb, 0.5 * blurred,
                         0.66 * smoothstep(LEAST_CONTRAST, 2.0 * LEAST_CONTRAST, contrast));
    }
}
#endif
