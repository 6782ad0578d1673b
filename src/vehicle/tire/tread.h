/* The tread's force along a hard surface: bristles that stick at low speed, the template's law
 * above it, and a relaxation that keeps both within what the step can hold. */
#pragma once

#include "vehicle/tire/law.h"

/* What a patch remembers. Starts as zeros. */
typedef struct Tread {
    double bristle_x, bristle_y; /* m that they are bent */
    double force_x, force_y;     /* N in the last step */
} Tread;

typedef struct TreadSetting {
    double stiffness;              /* N/m of the bristles */
    double damping;                /* N s/m */
    double mobility_x, mobility_y; /* 1/kg: how readily a force changes the sliding speed */
    double rolling_share;          /* 1 on the tread, and 0 on the side wall, which has no law */
    double step;

} TreadSetting;

/* In the patch's axes, and about its middle. */
typedef struct Wrench {
    Vec3 force, moment;
} Wrench;

/* The bristles of a tyre that carries this mass. */
TreadSetting tread_setting(double carried_mass, double step);

Wrench tread_step(Tread *tread, const TreadSetting *setting, const TireSpec *spec,
                  const Patch *patch);
