#include "slalom.h"

#include "base/text.h"
#include "support/check.h"
#include "support/places.h"

const char *slalom_write(void)
{
    static char text[1024];
    char log[256];
    const double end = SLALOM_SECONDS;
    text_format(
        log, sizeof log,
        "time,steering,throttle,brake\n0,0,0.3,0\n%g,0.5,0.9,0\n%g,-0.6,0.7,0\n%g,0,0,0.4\n",
        0.3 * end, 0.7 * end, end);
    scratch_text("slalom.csv", log);
    text_format(
        text, sizeof text,
        "return { duration = %g, ground = { soil = 'dune', bulldozing = true },\n"
        "  wind = { speed = 5, gusts = 0.2 },\n"
        "  vehicles = { { name = 'car', preset = 'hmmwv', speed = 3, inputs = 'slalom.csv' } },\n"
        "  scenes = { { name = 'late', when = after(%g), actions = ramp('wind.speed', 9, 1) } },\n"
        "  expect = { { always = above('car.z', 0) } } }",
        end, 0.4 * end);
    scratch_text("slalom.lua", text);
    return text;
}
