/* A force model of the host's own: a winch that hauls the braked HMMWV through sand to a post.
 * It is attached as the built-in models are, with a force in every step, state and channels. */
#include <math.h>
#include <stdio.h>
#include <strand/body.h>
#include <strand/channel.h>
#include <strand/extension.h>
#include <strand/ground.h>
#include <strand/vehicle.h>
#include <strand/world.h>

typedef struct Winch {
    double reel_speed; /* m/s */
    double cable;      /* m paid out */
    double tension;    /* N */
} Winch;

static const strand_vec3 post = {20, 0, 1};
static const double stiffness = 2e5; /* N/m */
static const double strongest = 5e4; /* N: every force needs a cap */

static strand_status pull(strand_world *world, void *user, strand_error *error)
{
    Winch *winch = user;
    strand_id car;
    strand_body_motion motion;
    if (strand_body_find(world, "car", &car, error) ||
        strand_body_get_motion(world, car, &motion, error)) {
        return error->status;
    }
    const strand_vec3 way = {post.x - motion.center.x, post.y - motion.center.y,
                             post.z - motion.center.z};
    const double length = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    winch->cable -= winch->reel_speed * strand_world_settings(world)->step;
    winch->tension = fmin(fmax(stiffness * (length - winch->cable), 0), strongest);
    const double share = winch->tension / length;
    return strand_body_apply_force(world, car,
                                   (strand_vec3){share * way.x, share * way.y, share * way.z},
                                   motion.center, error);
}

int main(void)
{
    static const strand_extension_channel channels[] = {
        {"reel_speed", "m/s", "How fast it winds in", offsetof(Winch, reel_speed), .input = true,
         .min = -1, .max = 1},
        {"tension", "N", "In the cable", .offset = offsetof(Winch, tension)}};
    Winch winch = {.cable = 20.5};
    const strand_extension_def extension = {.size = sizeof extension,
                                            .name = "winch",
                                            .user = &winch,
                                            .apply_forces = pull,
                                            .state = &winch,
                                            .state_size = sizeof winch,
                                            .channels = channels,
                                            .channel_count = 2};

    strand_soil_def sand;
    strand_ground_def ground;
    strand_vehicle_def car;
    strand_defaults(strand_soil_schema(), &sand, sizeof sand);
    strand_defaults(strand_ground_schema(), &ground, sizeof ground);
    strand_defaults(strand_vehicle_schema(), &car, sizeof car);
    sand.preset = STRAND_SOIL_DUNE;
    ground.soil = &sand;
    car.name = "car";
    car.preset = "hmmwv";

    strand_world *world = NULL;
    strand_error error;
    const bool failed = strand_world_create(NULL, &world, &error) ||
                        strand_ground_set(world, &ground, &error) ||
                        strand_vehicle_add(world, &car, NULL, &error) ||
                        strand_extension_add(world, &extension, &error) ||
                        strand_set(world, "winch.reel_speed", 0.5, &error) ||
                        strand_world_step(world, 2500, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    } else {
        printf("hauled %.2f m, with %.1f kN in the cable\n", strand_get(world, "car.x"),
               strand_get(world, "winch.tension") / 1000);
    }
    strand_world_destroy(world);
    return failed;
}
