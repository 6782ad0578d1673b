/* A pneumatic tyre on hard ground, coupled to its wheel as Chrono::Vehicle couples it.
 *
 * Chrono hands a tyre's force to the spindle a step after computing it, and the spindle feels it a
 * step after that. The wheel then chatters up to about 10 m/s, which moves shift points and softens
 * the steering. A vehicle without assists has this too, so that it agrees with Chrono's results.
 */
#pragma once

#include "vehicle/tire/touch.h"
#include "vehicle/tire/tread.h"

/* Starts as zeros. */
typedef struct StockDelay {
    Wrench computed; /* in the patch's axes */
    Vec3 force;      /* in world axes */
    Vec3 torque;     /* about the tyre's middle, in the spindle's axes */
} StockDelay;

/* What reaches the spindle in this step, in world axes and about the tyre's middle. `patch` comes
 * with its spin, camber, friction, side and the largest load allowed, and is completed. */
Wrench stock_patch_step(StockDelay *delay, Tread *tread, const TireSpec *spec, Patch *patch,
                        const Touch *touch, const Disc *disc, const BodyState *spindle,
                        double step);
