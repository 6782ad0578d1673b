// Runs a scenario in frames of 1/60 s for two seconds, and prints the channels that it is asked
// for.
#define check(condition) static_assert(false, "an engine's macro")
#define PI (3.1415926535897932f)
#define TEXT(text) u##text

#include <cstdio>
#include <strand/channel.h>
#include <strand/scenario.h>
#include <strand/world.h>

int main(int argc, char **argv)
{
    strand_scenario_def def;
    strand_defaults(strand_scenario_schema(), &def, sizeof def);
    def.file = argv[1];
    strand_scenario *scenario = nullptr;
    strand_error error;
    strand_status status = strand_scenario_load(&def, &scenario, &error);
    strand_world *world = strand_scenario_world(scenario);
    for (int frame = 0; status == STRAND_OK && frame < 120; frame++) {
        status = strand_world_advance(world, 1.0 / 60, &error);
    }
    for (int i = 2; status == STRAND_OK && i < argc; i++) {
        std::printf("%.17g\n", strand_get(world, argv[i]));
    }
    if (status != STRAND_OK) {
        std::fprintf(stderr, "%s\n", error.message);
    }
    strand_scenario_destroy(scenario);
    return status;
}
