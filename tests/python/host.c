/* host SCENARIO CHANNEL...: for each line "throttle steering", runs ten steps and prints those. */
#include <stdio.h>
#include <stdlib.h>
#include <strand/channel.h>
#include <strand/scenario.h>
#include <strand/world.h>

int main(int count, char **words)
{
    const strand_scenario_def def = {.size = sizeof def, .file = count > 1 ? words[1] : NULL};
    strand_scenario *scenario = NULL;
    bool failed = strand_scenario_load(&def, &scenario, NULL);
    strand_world *world = strand_scenario_world(scenario);
    for (char line[128]; !failed && fgets(line, sizeof line, stdin);) {
        char *rest = NULL;
        failed = strand_set(world, "car.throttle", strtod(line, &rest), NULL) ||
                 strand_set(world, "car.steering", strtod(rest, NULL), NULL) ||
                 strand_set(world, "car.brake", 0, NULL) || strand_world_step(world, 10, NULL);
        for (int i = 2; i < count; i++) {
            printf("%.17g%c", strand_get(world, words[i]), i + 1 < count ? ' ' : '\n');
        }
    }
    strand_scenario_destroy(scenario);
    return failed;
}
