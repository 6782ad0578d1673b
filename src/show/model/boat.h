/* An open motor boat with a centre console, in the frame and with the dimensions of its settings.
 */
#pragma once

#include "show/model/shape.h"

#include <strand/parasail.h>

/* Where things are on board. */
typedef struct BoatLayout {
    double sole;                            /* m: the cockpit floor's height */
    Vec3 feet;                              /* where the helmsman stands */
    Vec3 eye;                               /* his */
    Pose wheel;                             /* Its Z points at him. */
    Vec3 pivot;                             /* of the outboard */
    Vec3 masthead, port_light, stern_light; /* The starboard light mirrors the port one. */
} BoatLayout;

#define BOAT_WHEEL_RADIUS 0.19 /* m */

BoatLayout boat_layout(const strand_boat_def *def);

void model_boat(Shape *shape, const strand_boat_def *def);
void model_boat_steel(Shape *shape, const strand_boat_def *def);
void model_boat_screen(Shape *shape, const strand_boat_def *def);

/* About its pivot, with the propeller `depth` below that. */
void model_outboard(Shape *shape, double depth);

/* A wheel with three spokes about Z, with +X at its top. */
void model_steering_wheel(Shape *shape, double radius);
