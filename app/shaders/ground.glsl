// What the ground looks like. Of its eight materials the two strongest are blended by their heights.

struct Ground {
    vec3 world;
    vec4 cover;  // grass, earth, rock, cobbles
    vec3 cover2; // hard, snow, and from wet to saturated
    vec2 broad;  // noise that repeats after 173 m
    vec4 near;   // and after 14 m
    vec2 slope;
    float hollow;
    vec4 rut;           // offset, slopes, how stirred
    vec4 tread;         // slopes, height, how much is printed
    float above_sea;    // m
    float footprint;    // m across a pixel
};

// The materials come in two fours: grass, earth, rock, cobbles; hard, snow, sand, churned sand.
const vec4 LAYERS[2] = {vec4(GRASS, EARTH, ROCK, COBBLES), vec4(GRIT, CHURNED_SAND, RIPPLED_SAND, CHURNED_SAND)};
const vec4 SIDES[2] = {vec4(2.9, 2.3, 7.0, 2.6), vec4(2.5, 4.0, 2.7, 1.9)}; // m
const mat4x3 DARK[2] = {
    mat4x3(0.018, 0.036, 0.008, 0.085, 0.056, 0.032, 0.05, 0.042, 0.034, 0.075, 0.055, 0.036),
    mat4x3(0.15, 0.148, 0.14, 0.74, 0.77, 0.82, 0.36, 0.24, 0.115, 0.33, 0.215, 0.10)};
const mat4x3 PALE[2] = {
    mat4x3(0.155, 0.215, 0.05, 0.31, 0.225, 0.14, 0.34, 0.295, 0.24, 0.42, 0.365, 0.295),
    mat4x3(0.30, 0.295, 0.28, 0.88, 0.89, 0.91, 0.70, 0.53, 0.31, 0.66, 0.49, 0.275)};

float largest(vec4 a, vec4 b)
{
    vec4 both = max(a, b);
    return max(max(both.x, both.y), max(both.z, both.w));
}

vec4 pattern(vec4 first, vec4 second, vec2 at, vec2 across, vec2 along)
{
    float scale = 1.0 / (dot(first, SIDES[0]) + dot(second, SIDES[1]));
    vec3 place = vec3(at * scale, dot(first, LAYERS[0]) + dot(second, LAYERS[1]));
#if SUNK
    return vec4(0.5);
#elif QUALITY == 0
    return texture(surfaces, place, SHARPEN);
#else
    return textureGrad(surfaces, place, across * scale, along * scale);
#endif
}

// From 0 for dry sand to 1, and how much water stands on it. The swash leaves a scalloped line.
vec2 wetness(Ground ground)
{
    float scallop = 0.16 * (ground.near.b - 0.5) + 0.3 * (ground.broad.g - 0.5) + 0.04 * ground.near.r;
    float swash = ground.above_sea - 0.5 * water.y - scallop * (0.3 + water.y);
    float mapped = ramp(0.15, 0.85, 2.0 * ground.cover2.z + 0.35 * (ground.near.r - 0.5));
    float damp = max(0.62 * mapped, max(0.62 * ramp(0.55, 0.2, swash), ramp(0.09, 0.06, swash)));
    float pooled = saturate(2.0 * ground.cover2.z - 1.0) * step(water.y, 0.0);
    return vec2(max(damp, pooled), max(ramp(0.08, -0.1, swash), 0.6 * pooled));
}

Surface ground_surface(Ground ground)
{
    vec2 wet = wetness(ground);
    float stirred = saturate(ground.rut.w * 1.2);
    float sand = saturate(1.0 - dot(ground.cover, vec4(1.0)) - ground.cover2.x - ground.cover2.y);
    // Wheels tear up grass, and noise frays the borders.
    vec4 first = ground.cover + ground.cover.x * stirred * vec4(-0.85, 0.85, 0, 0);
    vec4 second = vec4(ground.cover2.xy, sand * (1.0 - stirred), sand * stirred);
    first *= 0.4 + 1.2 * vec4(ground.near.g, 1.0 - ground.near.r, ground.near.r, ground.near.a);
    first += vec4(1e-4, 2e-4, 3e-4, 4e-4);
    second += vec4(5e-4, 6e-4, 8e-4, 7e-4);

    vec4 all1 = first, all2 = second;
    float most = largest(first, second);
    vec4 a1 = step(most, first), a2 = step(most, second);
    first *= 1.0 - a1;
    second *= 1.0 - a2;
    float next = largest(first, second);
    vec4 b1 = step(next, first), b2 = step(next, second);
    float third = largest(first * (1.0 - b1), second * (1.0 - b2));
    float share = (next - third) / (most + next - 2.0 * third + 1e-6);

    // A slow warp bends the ripples and hides that the patterns repeat. Height shears them, so that
    // they reach up cliffs.
    vec2 at = mat2(0.87, -0.5, 0.5, 0.87) * ground.world.xy + (ground.near.b - 0.5) * vec2(0.3, 0.5) + ground.world.z * vec2(0.45, 0.6);
    vec2 across = dFdx(at), along = dFdy(at);
    // Without an anisotropic filter the longer side of a pixel would blur the shorter.
    float ratio = sqrt((dot(across, across) + 1e-12) / (dot(along, along) + 1e-12));
    across *= ratio > 1.0 ? max(1.0 / ratio, exp2(1.3 * SHARPEN)) : 1.0;
    along *= ratio < 1.0 ? max(ratio, exp2(1.3 * SHARPEN)) : 1.0;

    vec4 texel = pattern(a1, a2, at, across, along);
    vec2 bump = (texel.xy * 2.0 - 1.0);
    float rippled = mix(0.15 + 0.85 * ramp(0.35, 0.62, 0.6 * ground.broad.r + 0.4 * ground.near.g), 0.1, saturate(wet.x * 1.6));
    bump *= mix(1.0, rippled, a2.z);
    #if QUALITY == 0
    // One pattern, under colours that are blended softly.
    first = all1 * all1;
    second = all2 * all2;
    float total = 1.0 / dot(first + second, vec4(1.0));
    first *= total;
    second *= total;
#else
    if (share > 0.01) {
        vec4 other = pattern(b1, b2, at, across, along);
        float edge = mix(0.12, 0.6, saturate(ground.footprint * 5.0)) + 0.5 * (a2.z * b2.w + a2.w * b2.z);
        share = saturate(0.5 + (share - 0.5 + (other.w - texel.w) * 0.7 * min(share * 4.0, 1.0)) / min(2.0 * edge, 1.0));
        bump = mix(bump, (other.xy * 2.0 - 1.0) * mix(1.0, rippled, b2.z), share);
        texel = mix(texel, other, share);
    } else {
        share = 0.0;
    }
    first = mix(a1, b1, share);
    second = mix(a2, b2, share);
#endif
    float sandy = second.z + second.w;
    float tone = texel.z + (ground.near.r - 0.5) * (0.16 + 0.35 * (first.x + first.y + first.z)) +
                 (ground.broad.g - 0.5) * (0.2 + 0.3 * (first.x + first.z));
#if QUALITY > 0
    // Large forms, which show from afar, and grain, which shows from close by.
    vec4 large = textureGrad(surfaces, vec3(at / 31.0, first.z > 0.5 ? ROCK : EARTH), across / 31.0, along / 31.0);
    float rough = dot(first, vec4(0.8, 0.5, 1.0, 0.4));
    tone += (large.z - 0.5) * 0.8 * rough;
    bump += (large.xy * 2.0 - 1.0) * rough * 0.9;
    vec4 grain = textureGrad(surfaces, vec3(at * 1.3, GRIT), across * 1.3, along * 1.3);
    tone += (grain.z - 0.5) * 0.5;
    bump += (grain.xy * 2.0 - 1.0) * 0.5;
    // The wind leaves loose sand in low drifts.
    vec2 drift = textureGrad(surfaces, vec3(at / 47.0, RIPPLES), across / 47.0, along / 47.0).xy * 2.0 - 1.0;
    bump += drift * second.z * (0.11 - 0.09 * saturate(wet.x * 1.6));
#endif

    vec3 albedo = mix(DARK[0] * first + DARK[1] * second, PALE[0] * first + PALE[1] * second, saturate(tone));
    float parched = ramp(0.42, 0.72, 0.7 * ground.broad.r + 0.3 * ground.near.g) * first.x;
    albedo *= mix(vec3(1.0), vec3(1.9, 1.22, 1.15), parched);
    // Soil that a wheel has pressed is damper and darker, most of all under the lugs.
    float pressed = saturate(-ground.rut.x * 30.0) * 0.2 + 0.06 * stirred - 0.13 * ground.tread.z;
    float dark = wet.x * (1.0 - 0.55 * saturate(-ground.above_sea * 2.0));
    albedo *= (1.0 - pressed) * mix(vec3(1.0), vec3(0.43, 0.40, 0.39), dark);

    bump = mat2(0.87, 0.5, -0.5, 0.87) * bump * (1.0 - 0.6 * ground.tread.w) * (1.0 - 0.8 * wet.y * sandy);
    vec2 slope = ground.slope + ground.rut.yz + bump + ground.tread.xy;
    float openness = saturate(1.0 - 1.2 * ground.hollow) * saturate(1.0 + 2.5 * ground.rut.x) *
                     mix(0.45 + 0.75 * texel.w, 1.0, sandy + second.x + second.y);
    float roughness = mix(mix(0.95, 0.62, wet.x), 0.16 + 0.4 * stirred, wet.y);
    return Surface(albedo, normalize(vec3(-slope, 1.0)), roughness, 0.0, min(openness, 1.0), 0.0);
}
