/* TMsimpleTire: Hirschberg's single curve, K sin(B (1 - exp(-s / A))), over the combined slip. */
#include "vehicle/tire/tm.h"

/* Chrono's typical tyres: an 80 % truck tyre and a 70 % car tyre. */
static const TmFamily family = {.truck = {.along = {.slope = {19.1677, 15.1285},
                                                    .peak = {0.91432, 0.79538},
                                                    .sliding = {0.52273, 0.48517}},
                                          .across = {.slope = {6.8392, 6.4235},
                                                     .peak = {0.75948, 0.72714},
                                                     .sliding = {0.68739, 0.65594}}},
                                .car = {.along = {.slope = {19.9774, 20.8424},
                                                  .peak = {1.1404, 1.1045},
                                                  .sliding = {0.84482, 0.82041}},
                                        .across = {.slope = {16.7895, 12.9866},
                                                   .peak = {1.0107, 0.91902},
                                                   .sliding = {0.84864, 0.78702}}}};

void tmsimple_read(Node file, TireSpec *spec)
{
    tm_read(file, &family, spec);
}

Grip tmsimple_grip(const TireSpec *spec, const Patch *patch)
{
    const TmTire *tire = spec->parameters;
    const TmSlip slip = tm_slip(tire, patch);
    const double slope = tm_force_towards(&slip, tire->along.slope, tire->across.slope);
    const double peak = tm_force_towards(&slip, tire->along.peak, tire->across.peak);
    const double sliding = tm_force_towards(&slip, tire->along.sliding, tire->across.sliding);
    if (!(peak > 0.0)) {
        return tm_grip(spec, patch, &slip, 0.0, 0.0);
    }
    const double end_angle = PI - asin(lesser(sliding / peak, 1.0));
    const double angle = end_angle * (1.0 - exp(-slip.size * slope / (peak * end_angle)));
    return tm_grip(spec, patch, &slip, slip.friction_scale * peak * sin(angle),
                   slip.friction_scale * slope);
}
