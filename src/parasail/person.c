#include "parasail/person.h"

static const double SWING_GYRATION = 0.47; /* leg lengths */
static const double TWIST_GYRATION = 0.15;
static const double WATER_DRAG = 1.0;      /* coefficient */
static const double WATER_DRAG_CAP = 8.0;  /* m/s² */
static const double TWIST_FREQUENCY = 4.0; /* rad/s at which the straps turn him to the front */
static const double FASTEST_SWING = 10.0;  /* rad/s: the harness resists no more beyond this */

/* g: the peak load at which each grade of well-being ends. */
static const double EASY_UNTIL = 1.15;
static const double FUN_UNTIL = 1.6;
static const double VOMIT_UNTIL = 2.5;
static const double AMBULANCE_UNTIL = 4.0;

/* Feet, shins, thighs and torso: where each ends in leg lengths, and its width in metres. */
static const struct {
    double top, width;
} limbs[] = {{0.1, 0.2}, {0.53, 0.24}, {1.0, 0.34}, {1.65, 0.38}};

Vec3 person_inertia(const strand_parasail_def *def)
{
    const double swing = square(SWING_GYRATION * def->legs);
    return vec_scale(vec3(swing, swing, square(TWIST_GYRATION * def->legs)), def->pilot_body_mass);
}

Wetting person_wetting(const strand_parasail_def *def, double length)
{
    Wetting wetting = {0};
    double bottom = 0.0;
    double moment = 0.0;
    for (size_t i = 0; i < COUNT_OF(limbs) && length > bottom; i++) {
        const double top = lesser(limbs[i].top * def->legs, length);
        const double area = limbs[i].width * (top - bottom);
        wetting.area += area;
        wetting.contact = (PilotContact)(CONTACT_FEET + i);
        moment += area * 0.5 * (top + bottom);
        bottom = top;
    }
    wetting.centroid = wetting.area > 0.0 ? moment / wetting.area : 0.0;
    return wetting;
}

Vec3 person_water_drag(const strand_parasail_def *def, Wetting wetting, double density,
                       Vec3 velocity)
{
    const double resistance = 0.5 * density * WATER_DRAG * wetting.area * vec_length(velocity);
    const Vec3 per_mass = vec_scale(velocity, -resistance / def->pilot_mass);
    return vec_scale(vec_cap(per_mass, WATER_DRAG_CAP), def->pilot_body_mass);
}

Vec3 person_harness_torque(const strand_parasail_def *def, Mat3 axes, Vec3 spin, Vec3 facing)
{
    const Vec3 rate = vec_cap(spin, FASTEST_SWING);
    const double damping = def->harness_damping * def->pilot_body_mass / def->pilot_mass;
    const double twist =
        TWIST_FREQUENCY * (TWIST_FREQUENCY * vec_dot(facing, axes.y) - 2.0 * vec_dot(rate, axes.z));
    return vec_add_scaled(vec_scale(vec_reject(rate, axes.z), -damping), axes.z,
                          person_inertia(def).z * twist);
}

strand_wellbeing person_wellbeing(double peak_load, PilotContact contact, bool canopy_in_sea)
{
    if (peak_load > AMBULANCE_UNTIL || canopy_in_sea) {
        return STRAND_WELLBEING_JAIL_THE_CAPTAIN;
    }
    if (peak_load > VOMIT_UNTIL || contact == CONTACT_TORSO) {
        return STRAND_WELLBEING_CALL_THE_AMBULANCE;
    }
    if (peak_load > FUN_UNTIL) {
        return STRAND_WELLBEING_VOMIT;
    }
    return peak_load < EASY_UNTIL ? STRAND_WELLBEING_EASY : STRAND_WELLBEING_FUN;
}
