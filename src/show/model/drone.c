#include "show/model/drone.h"

static const Paint shell = {0.78, 0.78, 0.76, 0.3};
static const Paint carbon = {0.018, 0.018, 0.02, 0.35};
static const Paint signal = {0.9, 0.2, 0.015, 0.35};

Vec3 drone_hub(const strand_drone_def *def, int rotor)
{
    return vec_add(vec_scale(heading_direction(0.25 * PI + 0.5 * PI * rotor), def->arm),
                   vec3(0, 0, 0.19 * def->arm));
}

Vec3 drone_beacon(const strand_drone_def *def)
{
    return vec_scale(vec3(-0.12, 0, 0.62), def->arm);
}

static void add_arm(Shape *shape, const strand_drone_def *def, int rotor)
{
    const double unit = def->arm;
    const Vec3 hub = drone_hub(def, rotor);
    const Vec3 mount = vec3(hub.x, hub.y, 0.05 * unit);
    shape_add_tube(shape,
                   (Knot[]){{vec_scale(vec_flat(hub), 0.15), 0.05 * unit}, {mount, 0.036 * unit}},
                   2, 8);
    shape_coat(shape, carbon);
    mesh_add_ellipsoid(&shape->mesh, pose_of(mount, quat_identity()),
                       vec_scale(vec3(0.19, 0.19, 0.15), unit), 10);
    shape_coat(shape, rotor == 0 ? signal : shell);
    mesh_add_cylinder(&shape->mesh, mount, vec_lerp(mount, hub, 0.85), 0.075 * unit, 12);
    shape_coat(shape, carbon);
    mesh_add_ellipsoid(&shape->mesh, pose_of(hub, quat_identity()),
                       vec_scale(vec3(0.07, 0.07, 0.1), unit), 6);
    shape_coat(shape, (Paint){0.5, 0.5, 0.52, 0.25});
}

static void add_skid(Shape *shape, const strand_drone_def *def)
{
    const double unit = def->arm;
    const double thickness = 0.022 * unit;
    const Vec3 foot = {0, 0.42 * unit, thickness - def->legs};
    for (int end = -1; end <= 1; end += 2) {
        const Vec3 strut[] = {vec_scale(vec3(0.16 * end, 0.1, -0.05), unit),
                              vec_scale(vec3(0.2 * end, 0.33, -0.14), unit),
                              vec_add(foot, vec3(0.24 * end * unit, 0, 0))};
        shape_add_pipe(shape, strut, COUNT_OF(strut), thickness, 0.1 * unit);
    }
    shape_add_rounded_box(shape, pose_of(foot, quat_identity()),
                          vec3(0.85 * unit, 2.6 * thickness, 2.0 * thickness), thickness);
    shape_coat(shape, carbon);
}

void model_drone(Shape *shape, const strand_drone_def *def)
{
    const double unit = def->arm;
    add_arm(shape, def, 0);
    add_arm(shape, def, 1);
    add_skid(shape, def);
    shape_mirror(shape, 0, 0);

    /* Length ahead, half width, half height and the middle's height, in arms. */
    static const double hull[][4] = {{-0.44, 0, 0, 0.02},        {-0.41, 0.13, 0.075, 0.02},
                                     {-0.22, 0.21, 0.125, 0.02}, {0.1, 0.225, 0.135, 0.02},
                                     {0.33, 0.17, 0.09, 0.0},    {0.46, 0.09, 0.045, -0.015},
                                     {0.49, 0, 0, -0.02}};
    Ring rings[COUNT_OF(hull)];
    for (size_t r = 0; r < COUNT_OF(hull); r++) {
        rings[r] = (Ring){{hull[r][0] * unit, 0, hull[r][3] * unit},
                          {0, hull[r][1] * unit, 0},
                          {0, 0, hull[r][2] * unit}};
    }
    shape_add_loft(shape, rings, COUNT_OF(rings), 16, 2.8);
    shape_coat(shape, shell);
    shape_add_rounded_box(shape, pose_at(-0.17 * unit, 0, 0.11 * unit),
                          vec_scale(vec3(0.44, 0.22, 0.13), unit), 0.03 * unit);
    shape_add_rod(shape, vec3(0.8 * def->camera.x, def->camera.y, 0), def->camera, 0.03 * unit);
    const Vec3 beacon = drone_beacon(def);
    shape_add_rod(shape, vec_flat(beacon), beacon, 0.012 * unit);
    shape_coat(shape, carbon);
    mesh_add_ellipsoid(&shape->mesh, pose_of(beacon, quat_identity()),
                       vec_scale(vec3(0.1, 0.1, 0.06), unit), 8);
    shape_coat(shape, shell);
    mesh_add_ellipsoid(&shape->mesh, pose_pitched(vec3(0.22 * unit, 0, 0.105 * unit), 0.24),
                       vec_scale(vec3(0.32, 0.17, 0.07), unit), 10);
    shape_coat(shape, signal);
}

void model_drone_camera(Shape *shape)
{
    shape_add_rounded_box(shape, pose_at(-0.1, 0, 0), vec3(1.5, 1.6, 1.4), 0.4);
    shape_coat(shape, (Paint){0.09, 0.09, 0.1, 0.4});
    mesh_add_cylinder(&shape->mesh, vec3(0.5, 0, 0), vec3(1.1, 0, 0), 0.56, 12);
    mesh_add_cylinder(&shape->mesh, vec3(-0.1, -1.0, 0), vec3(-0.1, 1.0, 0), 0.4, 10);
    shape_coat(shape, carbon);
    mesh_add_ellipsoid(&shape->mesh, pose_at(1.08, 0, 0), vec3(0.3, 0.9, 0.9), 10);
    shape_coat(shape, (Paint){0.01, 0.02, 0.07, 0.05});
}

void model_propeller(Shape *shape)
{
    /* Radius, half chord and twist. */
    static const double blade[][3] = {{0, 0.04, 0.3},     {0.15, 0.06, 0.45},  {0.35, 0.1, 0.35},
                                      {0.85, 0.06, 0.18}, {0.97, 0.035, 0.15}, {1, 0, 0}};
    for (int side = -1; side <= 1; side += 2) {
        Ring rings[COUNT_OF(blade)];
        for (size_t r = 0; r < COUNT_OF(blade); r++) {
            const Vec3 chord =
                vec_scale(vec3(0, side * cos(blade[r][2]), sin(blade[r][2])), blade[r][1]);
            rings[r] = (Ring){{side * blade[r][0], 0, 0},
                              chord,
                              vec_scale(vec_cross(vec3(side, 0, 0), chord), 0.12)};
        }
        shape_add_loft(shape, rings, COUNT_OF(rings), 6, 2.0);
    }
    shape_coat(shape, carbon);
}

/* What a turning propeller smears into: dark, with a bright ring from its tips. */
void model_rotor_disc(Shape *shape)
{
    enum { COLUMNS = 29 };
    static const double radii[] = {1.0, 0.9, 0.88, 0.05};
    for (size_t row = 0; row < COUNT_OF(radii); row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const Paint paint = row < 2 ? shell : carbon;
            shape_add_point(
                shape, vec_scale(heading_direction(2.0 * PI * column / (COLUMNS - 1)), radii[row]),
                (Paint){paint.red, paint.green, paint.blue, 0.9});
        }
    }
    mesh_add_grid(&shape->mesh, 0, COUNT_OF(radii), COLUMNS);
}
