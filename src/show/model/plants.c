/* Trees, bushes and grass. Every leaf is geometry, so no texture and no cut-out is needed. */
#include "show/model/nature.h"

#include "base/random.h"

static const Vec3 up = {0, 0, 1};
static const double golden_angle = 2.39996; /* rad between one leaf and the next */

/* A vertex that sways by `sway` metres in a fresh wind. */
static uint32_t leaf_point(Shape *shape, Vec3 at, Vec3 normal, double sway, Paint paint)
{
    const uint32_t vertex = mesh_add_vertex(&shape->mesh, at, vec_unit(normal), sway, 0);
    shape_coat(shape, paint);
    return vertex;
}

/* Winds the triangle so that its front is where its first normal points. */
static void leaf_triangle(Shape *shape, uint32_t a, uint32_t b, uint32_t c)
{
    Mesh *mesh = &shape->mesh;
    if (mesh->failed) {
        return;
    }
    const Vec3 at = mesh_position(mesh, a);
    const Vec3 front =
        vec_cross(vec_sub(mesh_position(mesh, b), at), vec_sub(mesh_position(mesh, c), at));
    const bool right = vec_dot(front, vec_load(&mesh->normals.items[3 * a])) >= 0.0;
    mesh_add_triangle(mesh, a, right ? b : c, right ? c : b);
}

typedef struct Frond {
    Vec3 root;
    double bearing, rise, droop; /* rad: at the root, and how far it bends down to the tip */
    double length;
    Paint paint;
} Frond;

/* The rib is an arc of a circle. */
static Vec3 rib_point(const Frond *frond, double along)
{
    const double radius = frond->length / frond->droop;
    const double slope = frond->rise - frond->droop * along;
    return vec_add(vec_add_scaled(frond->root, heading_direction(frond->bearing),
                                  radius * (sin(frond->rise) - sin(slope))),
                   vec3(0, 0, radius * (cos(slope) - cos(frond->rise))));
}

static void add_leaflet(Shape *shape, const Frond *frond, double from, double to, double side,
                        bool bent, Random *random)
{
    const double along = 0.5 * (from + to);
    const Vec3 a = rib_point(frond, from);
    const Vec3 b = rib_point(frond, to);
    const Vec3 rib = vec_unit(vec_sub(b, a));
    const Vec3 out = heading_direction(frond->bearing + side * 0.5 * PI);
    const Vec3 normal = vec_add_scaled(vec_scale(vec_cross(rib, out), side), out, 0.4);
    const double length = 0.29 * frond->length * sin(PI * (0.14 + 0.76 * along));
    const Vec3 reach = vec_scale(vec_unit(vec_add_scaled(out, rib, 0.35 + along * along)), length);
    const double hang = length * random_between(random, 0.4, 0.7);
    const Vec3 tip = vec_add_scaled(vec_add_scaled(b, reach, 0.85), up, -hang);
    const Paint paint = paint_shade(frond->paint, random_between(random, 0.85, 1.15));
    const double sway = 0.2 * along * along;
    uint32_t left = leaf_point(shape, a, normal, sway, paint_shade(paint, 0.85));
    uint32_t right = leaf_point(shape, b, normal, sway, paint_shade(paint, 0.85));
    if (bent) {
        const Vec3 knee = vec_add_scaled(vec_scale(reach, 0.5), up, -0.2 * hang);
        const uint32_t c =
            leaf_point(shape, vec_add(vec_lerp(a, b, 0.2), knee), normal, sway, paint);
        const uint32_t d = leaf_point(shape, vec_add(b, knee), normal, sway, paint);
        leaf_triangle(shape, left, right, d);
        leaf_triangle(shape, left, d, c);
        left = c;
        right = d;
    }
    leaf_triangle(shape, left, right,
                  leaf_point(shape, tip, vec_add_scaled(normal, out, 0.4), sway + 0.05,
                             paint_shade(paint, 1.25)));
}

static void add_frond(Shape *shape, const Frond *frond, int level, Random *random)
{
    static const int pairs_of_level[] = {24, 9, 3, 2};
    const int pairs = pairs_of_level[level];
    const double stalk = 0.14;
    for (int pair = 0; pair < pairs; pair++) {
        const double from = lerp(stalk, 1.0, (double)pair / pairs);
        const double to = lerp(stalk, 1.0, (pair + 1.0) / pairs);
        add_leaflet(shape, frond, from, to, 1.0, level == 0, random);
        add_leaflet(shape, frond, from, to, -1.0, level == 0, random);
    }
    if (level < 2) {
        shape_add_tube(shape, (Knot[]){{frond->root, 0.06}, {rib_point(frond, stalk + 0.03), 0.02}},
                       2, 3);
        shape_coat(shape, paint_mix(frond->paint, (Paint){0.25, 0.24, 0.06, 0.6}, 0.5));
    }
}

/* Returns the crown's place. The trunk leans at its foot and turns upright. */
static Vec3 add_palm_trunk(Shape *shape, double lean, int level)
{
    static const int knots_of_level[] = {36, 8, 4, 2};
    static const uint32_t segments_of_level[] = {8, 5, 3, 3};
    const int count = knots_of_level[level];
    const uint32_t segments = segments_of_level[level];
    Knot knots[MOST_KNOTS] = {0};
    Vec3 crown = {0};
    for (int k = 0; k < count; k++) {
        const double t = k / (count - 1.0);
        const double scar = level == 0 && k % 2 ? 1.07 : 1.0;
        knots[k] = (Knot){{lean * t * (2.0 - t), 0.15 * sin(5.0 * t), lerp(-0.4, 7.0, t)},
                          scar * (0.165 - 0.055 * t + 0.15 * exp(-9.0 * t))};
        crown = knots[k].at;
    }
    const uint32_t first = shape_count(shape);
    const Paint bark = {0.2, 0.16, 0.12, 0.95};
    shape_add_tube(shape, knots, (size_t)count, segments);
    shape_coat(shape, bark);
    for (uint32_t i = 0; level == 0 && i < (uint32_t)count * segments; i++) {
        shape_recoat(shape, first + i, paint_shade(bark, i / segments % 2 ? 1.25 : 0.7));
    }
    return crown;
}

static void model_palm(Shape *shape, int variant, int level)
{
    enum { FRONDS = 22, NUTS = 6 };
    const Vec3 crown = add_palm_trunk(shape, 0.4 + 0.75 * variant, level);
    const Paint young = {0.11, 0.2, 0.03, 0.5};
    const Paint old = {0.05, 0.11, 0.022, 0.55};
    const Paint dead = {0.22, 0.15, 0.055, 0.8};
    for (int i = 0; i < FRONDS; i += level == 3 ? 2 : 1) {
        Random random = {hash_mix((uint64_t)variant * FRONDS + (uint64_t)i)};
        const double age = i / (FRONDS - 1.0);
        Frond frond = {.root = crown, .bearing = golden_angle * i + variant};
        frond.rise = lerp(1.35, -0.55, age) + random_between(&random, -0.1, 0.1);
        frond.droop = lerp(1.5, 0.8, age) * random_between(&random, 0.85, 1.15);
        frond.length = (2.7 + 0.9 * sin(PI * age)) * random_between(&random, 0.92, 1.08);
        frond.paint = i >= FRONDS - 2 ? dead : paint_mix(young, old, age);
        add_frond(shape, &frond, level, &random);
    }
    for (int i = 0; level == 0 && i < NUTS; i++) {
        const Vec3 at = vec_add_scaled(crown, heading_direction(golden_angle * i), 0.22);
        mesh_add_ellipsoid(&shape->mesh, pose_at(at.x, at.y, at.z - 0.2 - 0.04 * i),
                           vec3(0.22, 0.22, 0.27), 6);
        shape_coat(shape, (Paint){0.17, 0.16, 0.035, 0.5});
    }
}

/* A cloud of leaves round a dark heart. */
typedef struct Bough {
    Vec3 center;
    Vec3 radii;
    double leaf; /* m: a leaf's length at the finest level */
    Paint paint;
} Bough;

static void add_heart(Shape *shape, const Bough *bough, double share, double shade, uint64_t seed)
{
    enum { SIDES = 5 };
    const uint32_t first = shape_count(shape);
    for (int i = 0; i < 2 * SIDES + 2; i++) {
        const Vec3 girdle =
            vec_add(heading_direction(PI * i / SIDES), vec3(0, 0, i % 2 ? 0.5 : -0.5));
        const Vec3 out = i < 2 * SIDES ? vec_unit(girdle) : vec3(0, 0, i % 2 ? 1 : -1);
        const double lump = share * (1.0 + 0.25 * shape_noise(vec_scale(out, 2.0), seed));
        leaf_point(shape, vec_add_scaled(bough->center, vec_mul(out, bough->radii), lump),
                   vec_add_scaled(out, up, 0.3), 0.0,
                   paint_shade((Paint){bough->paint.red, bough->paint.green, bough->paint.blue, 1},
                               shade * (0.8 + 0.3 * out.z)));
    }
    for (uint32_t i = 0; i < 2 * SIDES; i++) {
        const uint32_t second = first + (i + 2) % (2 * SIDES);
        leaf_triangle(shape, first + i, first + (i + 1) % (2 * SIDES), second);
        leaf_triangle(shape, first + i, second, first + 2 * SIDES + i % 2);
    }
}

static void add_bough(Shape *shape, const Bough *bough, int level, uint64_t seed)
{
    static const int leaves_of_level[] = {150, 26, 11, 0};
    static const double sizes_of_level[] = {1.0, 2.2, 3.6, 0.0}; /* of the leaves */
    add_heart(shape, bough, 0.72 + 0.035 * level * (level + 1), 0.4 + 0.16 * level, seed);
    Random random = {seed};
    const int leaves = leaves_of_level[level];
    for (int i = 0; i < leaves; i++) {
        const double z = 1.0 - 1.6 * (i + 0.5) / leaves;
        const Vec3 out = vec_add(vec_scale(heading_direction(golden_angle * i), sqrt(1.0 - z * z)),
                                 vec3(0, 0, z));
        const double depth = random_between(&random, 0.72, 1.08);
        const Vec3 at = vec_add_scaled(bough->center, vec_mul(out, bough->radii), depth);
        const Vec3 askew = heading_direction(random_between(&random, 0, 2.0 * PI));
        const Vec3 normal = vec_unit(vec_add_scaled(vec_add_scaled(out, up, 0.6), askew, 0.6));
        const double length =
            bough->leaf * sizes_of_level[level] * random_between(&random, 0.7, 1.2);
        const Vec3 along = vec_scale(vec_unit(vec_reject(vec_add(out, askew), normal)), length / 2);
        const Vec3 across = vec_scale(vec_cross(normal, along), 0.6);
        const Paint paint = paint_shade(bough->paint, (0.9 + 0.25 * z) * depth * depth *
                                                          random_between(&random, 0.8, 1.4));
        const Vec3 corners[] = {vec_sub(at, along), vec_add(at, across), vec_add(at, along),
                                vec_sub(at, across)};
        const uint32_t first = shape_count(shape);
        for (size_t c = 0; c < COUNT_OF(corners); c++) {
            leaf_point(shape, corners[c], vec_add(normal, out), 0.2 * bough->leaf, paint);
        }
        leaf_triangle(shape, first, first + 1, first + 2);
        leaf_triangle(shape, first, first + 2, first + 3);
    }
}

static void model_broadleaf(Shape *shape, int level)
{
    enum { BOUGHS = 11 };
    const Paint bark = {0.12, 0.095, 0.07, 0.95};
    const Vec3 fork = {0.15, 0.1, 3.0};
    const Knot trunk[] = {{{0, 0, -0.4}, 0.42}, {{0, 0, 0.5}, 0.26}, {fork, 0.2}};
    shape_add_tube(shape, trunk, COUNT_OF(trunk), level == 0 ? 8 : 4);
    shape_coat(shape, bark);
    if (level == 3) {
        add_bough(shape, &(Bough){{0, 0, 6.1}, {3.2, 3.2, 2.5}, 0, {0.07, 0.135, 0.028, 0.55}},
                  level, 1);
        return;
    }
    Random random = {5};
    for (int i = 0; i < BOUGHS; i++) {
        const double spread = sqrt(i / (BOUGHS - 1.0));
        const Vec3 center = vec_add(vec_scale(heading_direction(golden_angle * i), 2.3 * spread),
                                    vec3(0, 0, 8.0 - 3.3 * spread * spread));
        const double radius = random_between(&random, 1.1, 1.5);
        const Bough bough = {center,
                             {radius, radius, 0.72 * radius},
                             0.46,
                             {random_between(&random, 0.055, 0.085), 0.135, 0.028, 0.55}};
        if (level < 2 || i % 3 == 0) {
            const Vec3 elbow = vec_add_scaled(vec_lerp(fork, center, 0.5), up, -0.4 * spread);
            const Knot limb[] = {
                {vec_sub(fork, vec3(0, 0, 0.4)), 0.15}, {elbow, 0.09}, {center, 0.04}};
            shape_add_tube(shape, limb, COUNT_OF(limb), level == 0 ? 5 : 3);
            shape_coat(shape, bark);
        }
        add_bough(shape, &bough, level, hash_mix((uint64_t)i));
    }
}

void model_tree(Shape *shape, int variant, int level)
{
    if (variant < 3) {
        model_palm(shape, variant, level);
    } else {
        model_broadleaf(shape, level);
    }
}

void model_bush(Shape *shape, int variant, int level)
{
    static const Paint greens[] = {{0.075, 0.15, 0.03, 0.55}, {0.115, 0.15, 0.06, 0.7}};
    Random random = {hash_mix((uint64_t)variant + 3)};
    const int boughs = level >= 2 ? 1 : 5;
    for (int i = 0; i < boughs; i++) {
        const double radius = level >= 2 ? 0.85
                              : i == 0   ? 0.62
                                         : random_between(&random, 0.4, 0.55);
        const Vec3 out = vec_scale(heading_direction(1.6 * i + variant), i == 0 ? 0.0 : 0.52);
        const Bough bough = {{out.x, out.y, i == 0 && level < 2 ? 0.6 : 0.28},
                             {radius, radius, 0.9 * radius},
                             level >= 2 ? 0.27 : 0.17,
                             greens[variant % 2]};
        add_bough(shape, &bough, level, random_bits(&random));
    }
}

void model_grass(Shape *shape, int variant, int level)
{
    static const int blades_of_level[] = {56, 14};
    const Paint green = {0.12, 0.19, 0.045, 0.7};
    const Paint straw = {0.4, 0.36, 0.15, 0.8};
    Random random = {hash_mix((uint64_t)variant + 7)};
    const int blades = blades_of_level[level];
    for (int i = 0; i < blades; i++) {
        const double spread = sqrt((i + 0.5) / blades);
        const Vec3 out = heading_direction(golden_angle * i);
        const Vec3 root = vec_add_scaled(vec3(0, 0, -0.04), out, 0.15 * spread);
        const double height = GRASS_HEIGHT * random_between(&random, 0.6, 1.1) * (1 - 0.3 * spread);
        const double lean = spread * random_between(&random, 0.1, 0.36);
        const Vec3 edge =
            vec_scale(heading_direction(golden_angle * i + random_between(&random, 0.7, 2.4)),
                      level == 0 ? 0.008 : 0.03);
        const Vec3 normal = vec_add_scaled(up, out, -0.5);
        const Paint paint = paint_mix(green, straw, square(random_between(&random, 0.1, 0.9)));
        const Paint foot = paint_shade(paint, 0.6);
        uint32_t left = leaf_point(shape, vec_sub(root, edge), normal, 0, foot);
        uint32_t right = leaf_point(shape, vec_add(root, edge), normal, 0, foot);
        if (level == 0) {
            const Vec3 knee =
                vec_add_scaled(vec_add_scaled(root, out, 0.35 * lean), up, 0.65 * height);
            const uint32_t c = leaf_point(shape, vec_sub(knee, edge), normal, 0.025, paint);
            const uint32_t d = leaf_point(shape, vec_add(knee, edge), normal, 0.025, paint);
            leaf_triangle(shape, left, right, d);
            leaf_triangle(shape, left, d, c);
            left = c;
            right = d;
        }
        const Vec3 tip = vec_add_scaled(vec_add_scaled(root, out, lean), up, height);
        leaf_triangle(shape, left, right,
                      leaf_point(shape, tip, normal, 0.08, paint_mix(paint, straw, 0.5)));
    }
}
