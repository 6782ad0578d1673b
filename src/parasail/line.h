/* The tow line: rigid links with spherical joints, from a post on one body to another body. */
#pragma once

#include "part/buoy.h"
#include "part/footing.h"
#include "part/site.h"

#include <strand/parasail.h>

typedef struct LineState {
    Vec3 post_pull, yoke_pull; /* N: of the line on the post, and of the yoke on the line */
    FootingState footings[STRAND_MOST_LINKS];
} LineState;

typedef struct Line {
    const strand_parasail_def *def;
    BodyIndex tug;
    Vec3 post; /* in the tug's frame */
    BodyIndex links[STRAND_MOST_LINKS];
    JointIndex post_joint, yoke_joint;
    double link_length;
    double bending_damping; /* N m s/rad */
    Footing footing;
    Buoy buoy;
    LineState state;
} Line;

typedef struct LineRun {
    BodyIndex tug, towed;
    Vec3 post;          /* in the tug's frame */
    const Vec3 *joints; /* `links` + 1 points of the unstretched line, from the post to `towed` */
    Vec3 velocity;
} LineRun;

/* False if a body could not be added. `def` outlives the line. */
bool line_build(Line *line, Site *site, const strand_parasail_def *def, const LineRun *run);
void line_apply_forces(Line *line, Site *site);
void line_observe(Line *line, const Site *site);

/* From 0, the post, to `links`, the yoke. */
Vec3 line_joint(const Line *line, const Site *site, int index);

/* m: how much longer it is than at rest. */
double line_stretch(const Line *line, const Site *site);

/* m: the farthest that a joint lies from the chord. */
double line_sag(const Line *line, const Site *site);
