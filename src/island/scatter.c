/* Rocks and plants. Those on the course are placed; the others are strewn by the seed. */
#include "base/random.h"
#include "island/furnish.h"
#include "island/noise.h"

enum {
    VARIANTS = 8,
    ROCK_TRIES = 26000,
    PLANT_TRIES = 60000,
    DUNE_STONES = 46,
    COBBLE_STONES = 70
};
static const double solid_rock = 1.0;    /* m: strewn rocks this wide collide */
static const double solid_within = 70.0; /* m from the course: trees this near collide */
static const double trunk = 0.4;         /* m */

typedef struct Boulder {
    double x, y, width;
    bool on_shore;
} Boulder;

/* In the way on purpose: on the dune, and in the wash of the north beach. */
static const Boulder boulders[] = {
    {251.0, -158, 1.7, false}, {248.9, -68, 1.9, false}, {251.2, 42, 1.6, false},
    {259, -121, 2.6, false},   {240, -97, 2.2, false},   {-70, 3.0, 1.8, true},
    {-62, 13, 3.2, true},      {-78, 17, 2.4, true},     {-83, 23, 4.2, true},
    {-56, 21, 1.7, true},
};

/* The points of a coarse hull round the unit sphere: a cube's corners and faces, and its edges. */
static void rock_hull(Vec3 dimensions, Vec3 points[26])
{
    for (int code = 0, count = 0; code < 27; code++) {
        const int layer = code / 9;
        const int row = code / 3 % 3;
        const Vec3 direction = vec3(code % 3 - 1, row - 1, layer - 1);
        if (vec_length(direction) > 0.0) {
            points[count++] = vec_mul(vec_unit(direction), vec_scale(dimensions, 0.5));
        }
    }
}

typedef enum Solidity { ONLY_SEEN, DRIVEN_OVER, AVOIDED } Solidity;

/* `showing` is the share of its height that stands above the ground. */
static Status add_rock(strand_world *world, Random *random, Vec3 at, double width, double showing,
                       Solidity solidity, Error *error)
{
    const double breadth = random_between(random, 0.7, 1.0);
    const Vec3 dimensions = vec_scale(vec3(1, breadth, random_between(random, 0.55, 0.75)), width);
    const double yaw = random_between(random, 0, 360);
    const strand_prop_def rock = {
        .kind = STRAND_PROP_ROCK,
        .position = {at.x, at.y, island_floor(world, at.x, at.y) + (showing - 0.5) * dimensions.z},
        .rotation_deg = {0, 0, yaw},
        .dimensions = dimensions,
        .variant = (int32_t)(random_bits(random) % VARIANTS)};
    TRY(island_add_prop(world, rock, error));
    if (solidity == ONLY_SEEN) {
        return STRAND_OK;
    }
    Vec3 points[26];
    rock_hull(dimensions, points);
    strand_obstacle_def solid = island_solid(&rock, STRAND_SHAPE_HULL, STRAND_SURFACE_ROCK);
    solid.points = points;
    solid.point_count = COUNT_OF(points);
    solid.avoid = solidity == AVOIDED;
    return strand_obstacle_add(world, &solid, NULL, error);
}

static Vec3 random_place(Random *random, Vec3 center, double reach_x, double reach_y)
{
    const double x = random_between(random, -reach_x, reach_x);
    return vec_add(center, vec3(x, random_between(random, -reach_y, reach_y), 0));
}

static Status add_course_rocks(strand_world *world, Error *error)
{
    Random random = {0}; /* The course is the same for every seed. */
    for (const Boulder *boulder = boulders; boulder < boulders + COUNT_OF(boulders); boulder++) {
        const Vec3 at = place_position(
            &(Place){.x = boulder->x, .y = boulder->y, .on_shore = boulder->on_shore});
        TRY(add_rock(world, &random, at, boulder->width, 0.8, AVOIDED, error));
    }
    for (int i = 0; i < DUNE_STONES; i++) {
        const Vec3 at = random_place(&random, vec3(dune_x, dune_foot_y + 0.5 * dune_windward, 0),
                                     14, 0.62 * dune_windward);
        TRY(add_rock(world, &random, at, random_between(&random, 0.25, 0.5), 0.3, DRIVEN_OVER,
                     error));
    }
    const double half = 0.5 * (cobble_stretch.to - cobble_stretch.from);
    for (int i = 0; i < COBBLE_STONES; i++) {
        const Vec3 at =
            random_place(&random, vec3(cobble_stretch.from + half, track_y, 0), 0.9 * half, 8);
        TRY(add_rock(world, &random, at, random_between(&random, 0.25, 0.55), 0.35, DRIVEN_OVER,
                     error));
    }
    return STRAND_OK;
}

static Material material_at(const Relief *relief, Vec3 at)
{
    return relief->materials[(int)(at.y + ISLAND_HALF + 0.5) * ISLAND_SIDE +
                             (int)(at.x + ISLAND_HALF + 0.5)];
}

/* Rocks fall from bare slopes and lie at the foot of headlands. */
Status island_add_rocks(strand_world *world, const Relief *relief, Error *error)
{
    TRY(add_course_rocks(world, error));
    Random random = {hash_mix(relief->seed)};
    for (int i = 0; i < ROCK_TRIES; i++) {
        const Vec3 at = random_place(&random, vec3(0, 0, 0), ISLAND_HALF - 40, ISLAND_HALF - 40);
        const double inland = field_at(&relief->inland, at.x, at.y);
        const double aside = field_at(&relief->aside, at.x, at.y);
        const double coastal =
            field_at(&relief->rocky, at.x, at.y) * smoothstep(30, 12, fabs(inland + 8.0));
        const Material material = material_at(relief, at);
        const double chance = 0.4 * coastal + (material == MATERIAL_ROCK ? 0.12 : 0.0) +
                              (material == MATERIAL_GRASS ? 0.012 : 0.0);
        if (aside > 12.0 && random_between(&random, 0, 1) < chance) {
            const double width =
                0.7 + (2.2 + 3.0 * coastal) * square(random_between(&random, 0, 1));
            const bool reachable = material != MATERIAL_ROCK && width > solid_rock;
            TRY(add_rock(world, &random, at, width, 0.68, reachable ? AVOIDED : ONLY_SEEN, error));
        }
    }
    return STRAND_OK;
}

/* Its width is `spread` times its height. */
static Status add_plant(strand_world *world, Random *random, strand_prop_kind kind, Vec3 at,
                        double height, double spread, bool solid, Error *error)
{
    const double rooted = 0.02; /* of its height */
    const double yaw = random_between(random, 0, 360);
    const strand_prop_def plant = {
        .kind = kind,
        .position = {at.x, at.y, island_floor(world, at.x, at.y) - rooted * height},
        .rotation_deg = {0, 0, yaw},
        .dimensions = {spread * height, spread * height, height},
        .variant = (int32_t)(random_bits(random) % VARIANTS)};
    TRY(island_add_prop(world, plant, error));
    if (!solid) {
        return STRAND_OK;
    }
    strand_obstacle_def stem = island_solid(&plant, STRAND_SHAPE_CYLINDER, STRAND_SURFACE_HARD);
    stem.dimensions = vec3(trunk, trunk, height);
    stem.position.z += 0.5 * height;
    stem.avoid = true;
    return strand_obstacle_add(world, &stem, NULL, error);
}

/* Trees stand in groves on the low ground, bushes climb the hill, and tufts hold the foredunes. */
Status island_add_plants(strand_world *world, const Relief *relief, Error *error)
{
    Random random = {hash_mix(~relief->seed)};
    for (int i = 0; i < PLANT_TRIES; i++) {
        const Vec3 at = random_place(&random, vec3(0, -60, 0), 440, 320);
        const Material material = material_at(relief, at);
        const double aside = field_at(&relief->aside, at.x, at.y);
        const double inland = field_at(&relief->inland, at.x, at.y);
        if (aside < 4.5 || (material != MATERIAL_GRASS && material != MATERIAL_DRY_SAND)) {
            continue;
        }
        const double green = material == MATERIAL_GRASS;
        const double grove = smoothstep(-0.1, 0.5, noise(relief->seed, at.x, at.y, 55, 2));
        const double tree = green * 0.16 * grove *
                            smoothstep(34, 4, field_at(&relief->hills, at.x, at.y)) *
                            (aside > 9.0 && inland > 78.0);
        const double bush = green * (0.03 + 0.11 * grove) * (aside > 7.0);
        const double tuft =
            smoothstep(40, 58, inland) *
            (0.03 + 0.6 * smoothstep(45, 10, aside) + 0.3 * smoothstep(85, 65, inland)) *
            (1.0 - 0.93 * field_at(&relief->sandy, at.x, at.y));
        const double lot = random_between(&random, 0, 1);
        const double size = random_between(&random, 0, 1);
        if (lot < tree) {
            TRY(add_plant(world, &random, STRAND_PROP_TREE, at, lerp(6.5, 12, size), 0.7,
                          aside < solid_within, error));
        } else if (lot < tree + bush) {
            TRY(add_plant(world, &random, STRAND_PROP_BUSH, at, lerp(1.0, 2.8, size), 1.6, false,
                          error));
        } else if (lot < tree + bush + tuft) {
            TRY(add_plant(world, &random, STRAND_PROP_GRASS, at, lerp(0.45, 0.95, size), 1.4, false,
                          error));
        }
    }
    return STRAND_OK;
}
