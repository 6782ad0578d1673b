#include "vehicle/tire/tread.h"

/* Chrono's values. A heavy load gets more damping, so that it comes to rest as soon. */
static const double BRISTLE_STIFFNESS = 1e5; /* N/m */
static const double BRISTLE_DAMPING = 5e3;   /* N s/m */

static const double LARGEST_FRICTION = 3.0; /* caps the force, over the load */

TreadSetting tread_setting(double carried_mass, double step)
{
    return (TreadSetting){.stiffness = BRISTLE_STIFFNESS,
                          .damping =
                              greater(BRISTLE_DAMPING, sqrt(BRISTLE_STIFFNESS * carried_mass)),
                          .rolling_share = 1.0,
                          .step = step};
}

/* Dahl: dz/dt = v - k z |v| / limit, by backward Euler. A spring at rest, Coulomb when it slides.
 */
static double bend_bristle(double *bend, const TreadSetting *setting, double speed, double limit)
{
    if (limit <= 0.0) {
        *bend = 0.0;
        return 0.0;
    }
    const double spring = setting->stiffness * *bend;
    const double rate = speed - fabs(speed) * clamp(spring / limit, -1.0, 1.0);
    const double slid = speed * setting->step;
    *bend = (*bend + slid) * limit / (limit + setting->stiffness * fabs(slid));
    return -spring - setting->damping * rate;
}

/* A curve that bends over is nowhere steeper than its chord, nor than at its start. */
static double steepness(double force, double speed, double at_start)
{
    return fabs(force) < at_start * fabs(speed) ? fabs(force / speed) : at_start;
}

/* A force that would reverse the sliding within a step is approached over several instead. This
 * leaves steady forces exact, and is far quicker than a real tyre's relaxation. */
static double relax(double before, double wanted, double overshoot)
{
    return overshoot > 1.0 ? lerp(before, wanted, 1.0 / overshoot) : wanted;
}

static double capped_share(double x, double y, double cap)
{
    return x * x + y * y > cap * cap ? cap / length_of(x, y) : 1.0;
}

Wrench tread_step(Tread *tread, const TreadSetting *setting, const TireSpec *spec,
                  const Patch *patch)
{
    const TireLaw *law = spec->law;
    const Grip grip = law->grip(spec, patch);
    const double rolls =
        setting->rolling_share * sine_step(law->begins, law->complete, fabs(patch->forward));

    const double stuck_x = bend_bristle(&tread->bristle_x, setting, patch->slide_x, grip.holding);
    const double stuck_y = bend_bristle(&tread->bristle_y, setting, patch->slide_y, grip.holding);
    const double sticks = (1.0 - rolls) * capped_share(stuck_x, stuck_y, grip.holding);
    const double bristles = sticks * (setting->damping + setting->stiffness * setting->step);

    const double steep_x = bristles + rolls * steepness(grip.x, patch->slide_x, grip.slope_x);
    const double steep_y = bristles + rolls * steepness(grip.y, patch->slide_y, grip.slope_y);
    const double x = relax(tread->force_x, sticks * stuck_x + rolls * grip.x,
                           steep_x * setting->mobility_x * setting->step);
    const double y = relax(tread->force_y, sticks * stuck_y + rolls * grip.y,
                           steep_y * setting->mobility_y * setting->step);
    const double share = capped_share(x, y, LARGEST_FRICTION * patch->load);
    tread->force_x = share * x;
    tread->force_y = share * y;

    /* The load can't act beside the tread, nor outside the wheel. */
    const double most_tilting = 0.5 * spec->width * patch->load;
    const double most_moment = spec->radius * patch->load;
    const Vec3 moment = {
        clamp(grip.tilting, -most_tilting, most_tilting),
        clamp(grip.rolling, -most_moment, most_moment),
        clamp(rolls * grip.aligning - grip.trail * tread->force_y, -most_moment, most_moment)};
    return (Wrench){vec3(tread->force_x, tread->force_y, patch->load),
                    vec_scale(moment, setting->rolling_share)};
}
