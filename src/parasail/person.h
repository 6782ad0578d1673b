/* The pilot as a person: inertia, harness, water drag and well-being. Forces and torques are those
 * on the pilot's body, scaled as its mass is. */
#pragma once

#include "base/vec.h"

#include <strand/parasail.h>

/* The values of `<pilot>.contact`: in the water, the highest part that is wet. */
typedef enum PilotContact {
    CONTACT_AIR,
    CONTACT_FEET,
    CONTACT_SHINS,
    CONTACT_THIGHS,
    CONTACT_TORSO,
    CONTACT_GROUND
} PilotContact;

typedef struct Wetting {
    double area;     /* m² across the flow */
    double centroid; /* m up from the soles */
    PilotContact contact;
} Wetting;

/* About the hips. */
Vec3 person_inertia(const strand_parasail_def *def);

/* With `length` of the person under water, from the soles up. */
Wetting person_wetting(const strand_parasail_def *def, double length);

/* It acts at the wetting's centroid, which moves through the water at `velocity`. */
Vec3 person_water_drag(const strand_parasail_def *def, Wetting wetting, double density,
                       Vec3 velocity);

/* `spin` is the pilot's angular velocity less the canopy's, and `facing` the canopy's X. */
Vec3 person_harness_torque(const strand_parasail_def *def, Mat3 axes, Vec3 spin, Vec3 facing);

/* `peak_load` in g. */
strand_wellbeing person_wellbeing(double peak_load, PilotContact contact, bool canopy_in_sea);
