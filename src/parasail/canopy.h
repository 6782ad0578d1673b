/* The canopy's body, which carries the passenger's weight too: in the air, on sand, in the sea. */
#pragma once

#include "parasail/aero.h"
#include "part/buoy.h"
#include "part/footing.h"
#include "part/site.h"

/* The values of `<canopy>.state`. */
typedef enum CanopyPlace { CANOPY_FLYING, CANOPY_ON_SAND, CANOPY_IN_SEA } CanopyPlace;

typedef struct CanopyState {
    CanopyLoad load;
    Vec3 wind;
    FootingState soles, cloth;
    double down_for;  /* s that the passenger has stood on the ground or lain in the water */
    double inflation; /* from 1 to 0 once it has landed */
    int64_t place;    /* CanopyPlace */
} CanopyState;

typedef struct Canopy {
    const strand_parasail_def *def;
    BodyIndex body;
    Footing soles, cloth;
    Buoy passenger_buoy, cloth_buoy;
    CanopyState state;
} Canopy;

/* False if the body could not be added. `def` outlives the canopy. */
bool canopy_build(Canopy *canopy, Site *site, const strand_parasail_def *def, Pose pose,
                  Vec3 velocity);
void canopy_apply_forces(Canopy *canopy, Site *site);
void canopy_observe(Canopy *canopy, Site *site);
