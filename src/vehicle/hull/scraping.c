/* The hull against the ground, so that a vehicle can bottom out and roll over. */
#include "vehicle/vehicle_state.h"

/* A point that is far from the ground is looked at once in so many steps. */
enum { TURN_COUNT = 8 };

static const double NEAR_GROUND = 0.05;    /* m, for a hull that stands still */
static const double STEEPEST_GROUND = 1.0; /* the rise that a point may meet, per metre travelled */
static const double LEAST_IMPACT = 0.5;    /* m/s */

/* Returns the speed at which the point has just hit the ground, or 0. */
static double press_point(Vehicle *vehicle, Site *site, const BodyState *chassis, int index)
{
    HullState *hull = &vehicle->hull;
    FootingState *foot = &hull->feet[index];
    const Vec3 point = body_point(chassis, vehicle->outline.points[index]);
    const Vec3 velocity = body_velocity_at(chassis, point);
    const double clearance = point.z - ground_height(site->ground, point.x, point.y);
    const double closing =
        fabs(velocity.z) + STEEPEST_GROUND * (fabs(velocity.x) + fabs(velocity.y));
    const uint64_t bit = (uint64_t)1 << (unsigned)index;
    const bool near = clearance < NEAR_GROUND + closing * TURN_COUNT * site->step;
    hull->near_ground = near ? hull->near_ground | bit : hull->near_ground & ~bit;
    if (clearance >= 0.0) {
        *foot = (FootingState){0};
        return 0.0;
    }

    const bool was_free = foot->load <= 0.0;
    const Vec3 force =
        footing_force(&vehicle->footing, foot, site->ground, point, velocity, site->step);
    dynamics_apply_force(site->dynamics, vehicle_chassis(vehicle), force, point);
    hull->load += foot->load;
    return was_free && foot->load > 0.0
               ? -vec_dot(velocity, ground_sample(site->ground, point.x, point.y).normal)
               : 0.0;
}

/* Chrono gives these contacts their force. Returns the fastest closing speed, or -1 without any. */
static double obstacle_closing(const Vehicle *vehicle, const Site *site, const BodyState *chassis)
{
    const Contact *contacts = NULL;
    const size_t count = dynamics_contacts(site->dynamics, vehicle_chassis(vehicle), &contacts);
    double fastest = -1.0;
    for (size_t i = 0; i < count; i++) {
        const Contact *contact = &contacts[i];
        const BodyState *other = dynamics_body(site->dynamics, contact->other);
        const Vec3 closing = vec_sub(body_velocity_at(other, contact->point),
                                     body_velocity_at(chassis, contact->point));
        if (contact->depth > 0.0) {
            fastest = greater(fastest, greater(vec_dot(closing, contact->normal), 0.0));
        }
    }
    return fastest;
}

void scraping_apply_forces(Vehicle *vehicle, Site *site)
{
    HullState *hull = &vehicle->hull;
    const BodyState *chassis = assembly_state(&vehicle->assembly, CHASSIS);
    const double on_obstacle = obstacle_closing(vehicle, site, chassis);
    double impact = on_obstacle;
    hull->load = 0.0;
    hull->turn = (hull->turn + 1) % TURN_COUNT;
    for (unsigned i = 0; i < (unsigned)vehicle->outline.count; i++) {
        if (i % TURN_COUNT == hull->turn || (hull->near_ground >> i & 1U)) {
            impact = greater(impact, press_point(vehicle, site, chassis, (int)i));
        }
    }
    hull->touching = hull->load > 0.0 || on_obstacle >= 0.0;
    if (impact > LEAST_IMPACT) {
        events_emit_spaced(site, &hull->impact_pause, "impact", vehicle->info.name, impact);
    }
}
