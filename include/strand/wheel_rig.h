/* The single-wheel rig of terramechanics: a rigid wheel is led through fresh, level soil at a set
 * speed and slip, as deep as its load presses it. It needs no world. */
#ifndef STRAND_WHEEL_RIG_H
#define STRAND_WHEEL_RIG_H

#include <strand/ground.h>

STRAND_BEGIN

/* The largest slip, either way. */
#define STRAND_WHEEL_RIG_SLIP 0.95

typedef struct strand_wheel_rig_def {
    uint32_t size;
    bool bulldozing;
    double radius, width;        /* m */
    double load;                 /* N */
    double speed;                /* m/s, of the axle */
    double grid;                 /* m between the soil's nodes */
    const strand_soil_def *soil; /* NULL for dune sand */
} strand_wheel_rig_def;

/* Means over a steady run. */
typedef struct strand_wheel_rig_result {
    double pull;       /* N: the drawbar pull, forward */
    double torque;     /* N m that drive the wheel */
    double sinkage;    /* m */
    double efficiency; /* the pull's power over the torque's, or 0 unless both are positive */
} strand_wheel_rig_result;

STRAND_API const strand_schema *strand_wheel_rig_schema(void);

/* `slip` is (ωr − v) / max(ωr, v): positive when driving, negative when braking. */
STRAND_API strand_status strand_wheel_rig_run(const strand_wheel_rig_def *def, double slip,
                                              strand_wheel_rig_result *result, strand_error *error);

STRAND_END
#endif
