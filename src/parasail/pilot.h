/* The pilot: a light body that swings under the yoke as a person would. */
#pragma once

#include "parasail/person.h"
#include "part/site.h"

enum { PEAK_SLOTS = 9 }; /* the present quarter of a second, and the eight before it */

typedef struct PilotState {
    double load;              /* g, filtered */
    double peaks[PEAK_SLOTS]; /* the latest first */
    double slot_age;          /* s */
    double depth;             /* m of the soles under water */
    double dry_for;           /* s */
    int32_t contact;          /* PilotContact */
    int32_t reported;         /* the deepest contact since he was last dry for a while */
    int64_t wellbeing;
} PilotState;

typedef struct Pilot {
    const strand_parasail_def *def;
    BodyIndex body, carrier;
    PilotState state;
} Pilot;

extern const char *const contact_labels[];
extern const char *const wellbeing_labels[];

/* Hangs him from the origin of `carrier`, at its velocity. False if the body could not be added.
 * `def` outlives the pilot. */
bool pilot_build(Pilot *pilot, Site *site, const strand_parasail_def *def, BodyIndex carrier,
                 Quat rotation);
void pilot_apply_forces(Pilot *pilot, Site *site);
void pilot_observe(Pilot *pilot, Site *site, bool standing, bool canopy_in_sea);

double pilot_peak_load(const Pilot *pilot);
