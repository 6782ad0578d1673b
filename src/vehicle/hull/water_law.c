#include "vehicle/hull/water_law.h"

static const double MATERIAL_DENSITY = 4000.0; /* kg/m³: steel, with rubber and trapped air */
static const double LIFT_RISE = 0.1;           /* above the centre of gravity, in hull heights */
static const Vec3 HULL_DRAG = {0.8, 1.2, 1.2}; /* coefficients along the chassis' axes */
static const double WAVE_DAMPING = 0.15; /* of critical in heave: the waves that a hull sheds */
static const double BOTTOM_WET = 0.1;    /* the immersion from which the whole floor is wet */
static const double MOST_BRAKING = 40.0; /* m/s²: of the whole vehicle, by the hull's drag */
static const double MOST_BUOYANCY = 6.0; /* times the weight */
static const double TIRE_DRAG = 0.8;     /* coefficient, on the area that faces the flow */
static const double TREAD_DRAG =
    0.16; /* coefficient on the wet tread: its lugs are blunt paddles */
static const double MOST_STOPPED = 0.25; /* the share of a motion that drag takes in one step */

Floats floats_make(Vec3 min, Vec3 max, Vec3 center, double mass, double sealed_share)
{
    const Vec3 size = vec_sub(max, min);
    const double volume = sealed_share * size.x * size.y * size.z;
    Floats floats = {.size = size,
                     .lift_height = center.z + LIFT_RISE * size.z,
                     .drag_height = center.z,
                     .sealed_volume = volume,
                     .flooded_volume = lesser(mass / MATERIAL_DENSITY, volume),
                     .mass = mass};
    /* At Gauss' points four floats have the second moments of the whole water plane. */
    const double spread = 0.5 / sqrt(3.0);
    for (int i = 0; i < FLOAT_COUNT; i++) {
        floats.centers[i] = vec3(center.x + (i < 2 ? spread : -spread) * size.x,
                                 (i % 2 ? -spread : spread) * size.y, 0.5 * (min.z + max.z));
    }
    return floats;
}

double floats_draught(const Floats *floats, double density)
{
    return floats->size.z * floats->mass / greater(density * floats->sealed_volume, floats->mass);
}

double float_immersion(const Floats *floats, Mat3 axes, double center_height, double surface)
{
    /* On its side, a float is as tall as half the hull is wide. */
    const double tall = lerp(0.5 * floats->size.y, floats->size.z, fabs(axes.z.z));
    return clamp(0.5 + (surface - center_height) / tall, 0.0, 1.0);
}

double float_buoyancy(const Floats *floats, const Water *water, double immersion, double flooded)
{
    const double volume = lerp(floats->sealed_volume, floats->flooded_volume, flooded);
    const double displaced =
        lesser(water->density * volume * immersion, MOST_BUOYANCY * floats->mass);
    return water->gravity * displaced / FLOAT_COUNT;
}

Vec3 float_drag(const Floats *floats, const Water *water, Mat3 axes, Vec3 velocity,
                double immersion)
{
    const Vec3 size = floats->size;
    const Vec3 relative = vec_sub(velocity, water->velocity);
    const double speed = vec_length(relative);
    const double floor_wet = lesser(immersion / BOTTOM_WET, 1.0);
    const Vec3 areas =
        vec3(size.y * size.z * immersion, size.x * size.z * immersion, size.x * size.y * floor_wet);
    const Vec3 local = vec_mul(vec_mul(HULL_DRAG, areas), mat_unapply(axes, relative));
    Vec3 drag = vec_scale(mat_apply(axes, local), -0.5 * water->density * speed);

    const double stiffness = water->density * water->gravity * floats->sealed_volume / size.z;
    const double at_surface = lesser(floor_wet, (1.0 - immersion) / BOTTOM_WET);
    drag.z -= 2.0 * WAVE_DAMPING * sqrt(stiffness * floats->mass) * at_surface * relative.z;

    const double cap = floats->mass * lesser(MOST_BRAKING, MOST_STOPPED * speed / water->step);
    return vec_scale(vec_cap(drag, cap), 1.0 / FLOAT_COUNT);
}

PaddleLoad paddle_load(const Paddle *paddle, const Water *water, double depth, Vec3 axle,
                       Vec3 velocity, double spin)
{
    const double radius = paddle->radius;
    const double dipped = lesser(depth, 2.0 * radius);
    const double cosine = 1.0 - dipped / radius;
    const double half_arc = acos(cosine);
    const double face_area = paddle->width * dipped;
    const double side_area = square(radius) * (half_arc - cosine * sqrt(1.0 - square(cosine)));

    const Vec3 relative = vec_sub(velocity, water->velocity);
    const double speed = vec_length(relative);
    const Vec3 swept = vec_add_scaled(vec_scale(vec_reject(relative, axle), face_area), axle,
                                      vec_dot(relative, axle) * side_area);
    const Vec3 drag =
        vec_cap(vec_scale(swept, -0.5 * water->density * TIRE_DRAG * speed),
                lesser(paddle->cap, MOST_STOPPED * paddle->mass * speed / water->step));

    /* Not along an axis of the spindle, which would go round with the wheel. */
    const Vec3 forward = vec_cross(axle, vec3(0, 0, 1));
    const double slip = spin * radius - vec_dot(relative, forward);
    const double tread_area = 2.0 * half_arc * radius * paddle->width;
    const double most = lesser(paddle->cap, MOST_STOPPED * paddle->spin_inertia * fabs(slip) /
                                                (square(radius) * water->step));
    const double tread_force =
        clamp(0.5 * water->density * TREAD_DRAG * tread_area * slip * fabs(slip), -most, most);
    return (PaddleLoad){drag, vec_scale(forward, paddle->thrust_share * tread_force),
                        -tread_force * radius};
}
