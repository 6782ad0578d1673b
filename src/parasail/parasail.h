/* The parasail: line, canopy and pilot behind a boat. */
#pragma once

#include "parasail/boat.h"
#include "parasail/canopy.h"
#include "parasail/line.h"
#include "parasail/pilot.h"
#include "parasail/trim.h"

typedef struct Parasail {
    strand_parasail_def def; /* Its texts are the three below, and the boat's name. */
    char name[STRAND_NAME_SIZE], line_name[STRAND_NAME_SIZE], pilot_name[STRAND_NAME_SIZE];
    TrimAir air;
    double post_height; /* m above the still sea */
    Line line;
    Canopy canopy;
    Pilot pilot;
    Tow tow;
    double slack; /* 1 from "line_slack" to "line_taut" */
} Parasail;

/* What parasail_build takes for its `def`. */
typedef struct ParasailOrder {
    strand_parasail_def def;
    const Boat *boat;
} ParasailOrder;

extern const PartType parasail_type;

/* Trims the boat's body for the tow. Its helm learns of the tow from boat_get_under_way. */
Status parasail_build(Site *site, const void *def, void **part, Error *error);
void parasail_add_channels(Parasail *parasail, Site *site);

/* Finds the airspeed for the present target height. */
void parasail_retrim(Parasail *parasail);
