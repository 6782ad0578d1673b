#include "vehicle/drive/pedal_aids.h"

#include "base/vec.h"

static const double IDLE_BAND =
    0.2; /* of the idle speed: this far below it the governor gives all */

/* ABS leaves so much sliding alone, so that wheels lock at walking pace and hold at rest. */
static const double ABS_FREE_SLIDING = 0.5; /* m/s */
static const double ABS_BAND = 0.15; /* the slip beyond the allowed one that frees the brake */
static const double ABS_BAND_IN_BITES = 2.0; /* at least; a narrower band would overshoot */

/* m/s of spinning that traction control leaves alone, so that a vehicle can pull away. */
static const double FREE_SPIN = 1.0;
static const double FREE_SPIN_ON_SOIL = 2.5;
static const double TRACTION_BAND = 0.25;      /* the slip beyond the allowed one that cuts fully */
static const double LEAST_TRACTION_BAND = 1.5; /* m/s */
static const double LEAST_THROTTLE_SHARE = 0.1;
static const double CUT_TIME = 0.03;     /* s */
static const double RECOVERY_TIME = 0.2; /* s */

double idle_throttle(double engine_speed, double idle_speed, double most)
{
    return most * clamp((idle_speed - engine_speed) / (IDLE_BAND * idle_speed), 0.0, 1.0);
}

double abs_share(Rolling wheel, double allowed_slip, double bite)
{
    const double speed = fabs(wheel.ground);
    const double sliding = speed - (wheel.ground < 0.0 ? -wheel.tread : wheel.tread);
    const double excess = sliding - greater(allowed_slip * speed, ABS_FREE_SLIDING);
    if (excess <= 0.0) {
        return 1.0;
    }
    return greater(1.0 - excess / greater(ABS_BAND * speed, ABS_BAND_IN_BITES * bite), 0.0);
}

double traction_share(const strand_assists_def *assists, Rolling wheel, double direction,
                      double soil_share)
{
    const double tread = direction * wheel.tread;
    const double spinning = tread - greater(direction * wheel.ground, 0.0);
    const double slip = lerp(assists->traction_slip, assists->traction_slip_soil, soil_share);
    const double excess =
        spinning - greater(slip * tread, lerp(FREE_SPIN, FREE_SPIN_ON_SOIL, soil_share));
    const double band = greater(TRACTION_BAND * tread, LEAST_TRACTION_BAND);
    return clamp(1.0 - excess / band, LEAST_THROTTLE_SHARE, 1.0);
}

double traction_follow(double share, double wanted, double step)
{
    if (wanted < share) {
        return lerp(share, wanted, lesser(step / CUT_TIME, 1.0));
    }
    return approach(share, wanted, step / RECOVERY_TIME);
}
