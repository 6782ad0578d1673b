/* Drives the HMMWV through dune sand from a game loop, and measures the rut that it leaves. */
#include <stdio.h>
#include <strand/channel.h>
#include <strand/ground.h>
#include <strand/vehicle.h>
#include <strand/world.h>

int main(void)
{
    strand_soil_def soil;
    strand_ground_def ground;
    strand_vehicle_def car;
    strand_defaults(strand_soil_schema(), &soil, sizeof soil);
    strand_defaults(strand_ground_schema(), &ground, sizeof ground);
    strand_defaults(strand_vehicle_schema(), &car, sizeof car);
    soil.preset = STRAND_SOIL_DUNE;
    ground.soil = &soil;
    car.name = "car";
    car.preset = "hmmwv";

    strand_world *world = NULL;
    strand_error error;
    bool failed = strand_world_create(NULL, &world, &error) ||
                  strand_ground_set(world, &ground, &error) ||
                  strand_vehicle_add(world, &car, NULL, &error) ||
                  strand_set(world, "car.throttle", 0.5, &error);

    for (int frame = 0; frame < 3 * 60 && !failed; frame++) {
        failed = strand_world_advance(world, 1.0 / 60, &error); /* A game would draw here. */
    }

    strand_ground_point rut;
    if (failed || strand_ground_sample(world, 2.0, 0.9, true, &rut, &error)) {
        fprintf(stderr, "%s\n", error.message);
        strand_world_destroy(world);
        return 1;
    }
    printf("x = %.17g m after %g s, in a rut %.1f cm deep\n", strand_get(world, "car.x"),
           strand_world_time(world), -100 * rut.height);
    strand_world_destroy(world);
    return 0;
}
