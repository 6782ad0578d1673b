// The physics' waves at `at` from the eye: the slopes, and the height above the still level. Waves
// that samples `spacing` apart cannot show are left out.

vec3 swell(vec2 at, float spacing)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < int(counts.y); i++) {
        vec4 wave = waves[i];
        float phase = dot(wave.xy, at) + wave.z;
        float amplitude = wave.w * saturate(2.0 - 0.75 * spacing * length(wave.xy));
        sum += amplitude * vec3(wave.xy * cos(phase), sin(phase));
    }
    return sum;
}
