#include "vehicle/tire/stock_patch.h"

#include "vehicle/tire/carcass.h"

Wrench stock_patch_step(StockDelay *delay, Tread *tread, const TireSpec *spec, Patch *patch,
                        const Touch *touch, const Disc *disc, const BodyState *spindle, double step)
{
    /* Chrono measures the hub's velocity, and a leaning tyre's depth within its own plane. */
    const double upright = cos(patch->camber);
    const Vec3 heading = disc_heading(disc, touch->normal);
    const Mat3 axes = {heading, vec_cross(touch->normal, heading), touch->normal};
    const Vec3 hub = mat_unapply(axes, body_velocity_at(spindle, disc->center));
    patch->deflection = touch->depth * upright - disc->radius * (1.0 - upright);

    patch->rolling_radius = disc->radius - spec->law->radius_loss * patch->deflection;
    patch->forward = hub.x;
    patch->slide_x = hub.x - patch->spin * patch->rolling_radius;
    patch->slide_y = hub.y;
    patch->load =
        lesser(carcass_spring(&spec->carcass, patch->deflection) - spec->carcass.damping * hub.z,
               patch->load);

    const Wrench arriving = {delay->force, mat_apply(spindle->axes, delay->torque)};
    delay->force = mat_apply(axes, delay->computed.force);
    const Vec3 lever = vec_cross(vec_sub(touch->point, disc->center), delay->force);
    delay->torque =
        mat_unapply(spindle->axes, vec_add(mat_apply(axes, delay->computed.moment), lever));
    delay->computed = (Wrench){0};
    if (patch->deflection > 0.0 && patch->load > 0.0) {
        const TreadSetting setting = tread_setting(0.0, step); /* with nothing to steady it */
        delay->computed = tread_step(tread, &setting, spec, patch);
    }
    return arriving;
}
