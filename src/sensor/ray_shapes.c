#include "sensor/ray_shapes.h"

/* The stretch of a ray that lies inside a convex shape. */
typedef struct Passage {
    Meeting in, out;
} Passage;

static const Passage endless = {{.distance = -INFINITY}, {.distance = INFINITY}};
static const Passage none = {{.distance = INFINITY}, {.distance = -INFINITY}};

static void narrow(Passage *passage, Meeting in, Meeting out)
{
    passage->in = in.distance > passage->in.distance ? in : passage->in;
    passage->out = out.distance < passage->out.distance ? out : passage->out;
}

/* Between two planes, `half` from the origin along `axis`. */
static void narrow_to_slab(Passage *passage, Vec3 origin, Vec3 direction, Vec3 axis, double half)
{
    const double at = vec_dot(origin, axis);
    const double rate = vec_dot(direction, axis);
    if (rate != 0.0) {
        const double reach = half / fabs(rate);
        narrow(passage, (Meeting){-at / rate - reach, axis}, (Meeting){-at / rate + reach, axis});
    } else if (fabs(at) > half) {
        *passage = none;
    }
}

/* Within `radius` of the origin; of the Z axis if both vectors are flat. */
static void narrow_to_round(Passage *passage, Vec3 origin, Vec3 direction, double radius)
{
    const double rate = vec_dot(direction, direction);
    const double closest = rate > 0.0 ? -vec_dot(origin, direction) / rate : 0.0;
    const Vec3 middle = vec_add_scaled(origin, direction, closest);
    const double room = square(radius) - vec_dot(middle, middle);
    if (room < 0.0) {
        *passage = none;
    } else if (rate > 0.0) {
        const double reach = sqrt(room / rate);
        narrow(passage,
               (Meeting){closest - reach, vec_unit(vec_add_scaled(middle, direction, -reach))},
               (Meeting){closest + reach, vec_unit(vec_add_scaled(middle, direction, reach))});
    }
}

static bool offer(Meeting meeting, Meeting *nearest)
{
    const bool nearer = meeting.distance >= 0.0 && meeting.distance < nearest->distance;
    if (nearer) {
        *nearest = meeting;
    }
    return nearer;
}

static bool meet(Passage passage, Meeting *nearest)
{
    return passage.in.distance <= passage.out.distance &&
           offer(passage.in.distance >= 0.0 ? passage.in : passage.out, nearest);
}

static Passage through_box(Vec3 origin, Vec3 direction, Vec3 half)
{
    Passage passage = endless;
    narrow_to_slab(&passage, origin, direction, vec3(1, 0, 0), half.x);
    narrow_to_slab(&passage, origin, direction, vec3(0, 1, 0), half.y);
    narrow_to_slab(&passage, origin, direction, vec3(0, 0, 1), half.z);
    return passage;
}

bool ray_box(Vec3 origin, Vec3 direction, Vec3 half, Meeting *nearest)
{
    return meet(through_box(origin, direction, half), nearest);
}

bool ray_reaches(Vec3 origin, Vec3 direction, double range, Vec3 low, Vec3 high)
{
    const Vec3 margin = {1e-6, 1e-6, 1e-6}; /* m: gives the box of a flat mesh a thickness */
    const Vec3 center = vec_lerp(low, high, 0.5);
    const Passage passage =
        through_box(vec_sub(origin, center), direction, vec_add(vec_sub(high, center), margin));
    return greater(passage.in.distance, 0.0) <= lesser(passage.out.distance, range);
}

bool ray_sphere(Vec3 origin, Vec3 direction, double radius, Meeting *nearest)
{
    Passage passage = endless;
    narrow_to_round(&passage, origin, direction, radius);
    return meet(passage, nearest);
}

bool ray_cylinder(Vec3 origin, Vec3 direction, double radius, double half_length, Meeting *nearest)
{
    Passage passage = endless;
    narrow_to_round(&passage, vec_flat(origin), vec_flat(direction), radius);
    narrow_to_slab(&passage, origin, direction, vec3(0, 0, 1), half_length);
    return meet(passage, nearest);
}

/* Cramer's rule for origin + t direction = a + u (b − a) + v (c − a). */
bool ray_triangle(Vec3 origin, Vec3 direction, const Vec3 corners[3], Meeting *nearest)
{
    const double overlap = 1e-9; /* lets no ray slip through a shared edge */
    const Vec3 first = vec_sub(corners[1], corners[0]);
    const Vec3 second = vec_sub(corners[2], corners[0]);
    const Vec3 normal = vec_cross(first, second);
    const double facing = -vec_dot(direction, normal);
    if (facing == 0.0) {
        return false;
    }
    const Vec3 off = vec_sub(origin, corners[0]);
    const Vec3 swept = vec_cross(off, direction);
    const double u = vec_dot(second, swept) / facing;
    const double v = -vec_dot(first, swept) / facing;
    return u >= -overlap && v >= -overlap && u + v <= 1.0 + overlap &&
           offer((Meeting){vec_dot(off, normal) / facing, vec_unit(normal)}, nearest);
}
