/* A motor boat, and a parasail that it tows.
 *
 * The boat's helm drives while the input `<boat>.autopilot` is 1. Set that to 0 to drive with
 * `<boat>.throttle` and `<boat>.steering`. The helm obeys `<boat>.manoeuvre` and `<boat>.cuts`.
 * docs/models/parasail.md has the equations, the channels and the events.
 */
#ifndef STRAND_PARASAIL_H
#define STRAND_PARASAIL_H

#include <strand/types.h>

STRAND_BEGIN

#define STRAND_MOST_LINKS 64

/* The values of `<boat>.manoeuvre`. */
typedef enum strand_manoeuvre {
    STRAND_MANOEUVRE_LAPS = 0, /* Without a racetrack: straight ahead. */
    STRAND_MANOEUVRE_SURF,     /* On the next upwind straight; then it is "laps" again. */
    STRAND_MANOEUVRE_BEACH,    /* At full throttle to `beach_x` and `beach_y`. */
    STRAND_MANOEUVRE_STOP
} strand_manoeuvre;

/* The values of `<pilot>.wellbeing`. */
typedef enum strand_wellbeing {
    STRAND_WELLBEING_EASY = 0,
    STRAND_WELLBEING_FUN,
    STRAND_WELLBEING_VOMIT,
    STRAND_WELLBEING_CALL_THE_AMBULANCE,
    STRAND_WELLBEING_JAIL_THE_CAPTAIN
} strand_wellbeing;

/* Two straights and two half circles, all of which need deep water. In a wind too strong to tow
 * downwind, the helm runs figures of eight across the wind inside it. */
typedef struct strand_racetrack_def {
    uint32_t size;
    strand_vec3 center;
    double heading_deg;  /* of the first straight */
    double straight;     /* m */
    double radius;       /* m: more than the line is long */
    double weave;        /* m: how far the S-curves leave the straights */
    double weave_length; /* m: of one whole S */
    double start;        /* m along the lap, from the beginning of the first straight */
    bool clockwise;
} strand_racetrack_def;

/* The boat's frame lies amidships on the waterline at rest. */
typedef struct strand_boat_def {
    uint32_t size;
    const char *name;
    const strand_racetrack_def *racetrack; /* It starts there, whatever the next two say. */
    strand_vec3 position;                  /* It floats or lies there, whatever z says. */
    double heading_deg;
    double speed;        /* m/s at the start, and the helm's while nothing is towed */
    bool autopilot;      /* The first value of `<boat>.autopilot`. */
    bool cuts;           /* The first value of `<boat>.cuts`. */
    double cut_duration; /* s */
    double cut_interval; /* s */
    strand_vec3 beach;   /* The first values of `<boat>.beach_x` and `beach_y`. */

    double mass;          /* kg */
    double length, beam;  /* m */
    double draft;         /* m: of the bottom at rest */
    double freeboard;     /* m: of the deck at rest */
    strand_vec3 tow_post; /* m: where the line is made fast, in the boat's frame */
    double thrust;        /* N at full throttle */
    double drag;          /* N s²/m² along the hull */
    double cross_drag;    /* N s²/m² across it */
    double rudder;        /* N m s²/m²: yaw torque at full lock, over the flow's speed squared */
    double friction;      /* of the hull on the ground */
} strand_boat_def;

typedef enum strand_parasail_start {
    STRAND_PARASAIL_CRUISE = 0, /* The boat runs at the speed that holds `height`. */
    STRAND_PARASAIL_AS_IT_IS    /* The boat keeps its `speed`, and the canopy flies in that air. */
} strand_parasail_start;

/* The canopy's frame lies at the yoke, with Z towards the cloth and X into the air. The pilot's
 * lies at the hips, with Z towards the yoke and X ahead. A link's lies at its middle, with Z along
 * it towards the yoke; links are the bodies "<line>.link0" from the boat upward. */
typedef struct strand_parasail_def {
    uint32_t size;
    const char *name; /* of the parasail, and of the canopy's body and channels */
    const char *line_name;
    const char *pilot_name;
    const char *boat; /* The boat that tows it, or NULL for the first one. */
    int32_t start;    /* strand_parasail_start */
    double height;    /* m of the yoke above the sea: the first value of `<canopy>.target_height` */

    double line_length;    /* m */
    int32_t links;         /* up to STRAND_MOST_LINKS */
    double line_density;   /* kg/m */
    double line_diameter;  /* m */
    double line_stiffness; /* N: tension over strain; 0 for a line that doesn't stretch */
    double line_drag;      /* coefficient of air drag across the line; 0 for none */

    double mass;       /* kg: of the canopy's body, which stands for cloth and passenger */
    double area;       /* m² */
    double lift;       /* coefficient in trim */
    double drag;       /* coefficient */
    double suspension; /* m from the hips up to where the air acts */

    double pilot_mass;      /* kg: of the person whose motion the pilot's body has */
    double pilot_body_mass; /* kg: of that body; its forces are scaled to match */
    double hang;            /* m from the yoke down to the hips */
    double legs;            /* m from the hips down to the soles */
    double harness_damping; /* N m s/rad, for the person */
    double pilot_drag_area; /* m² */
} strand_parasail_def;

STRAND_API const strand_schema *strand_racetrack_schema(void);
STRAND_API const strand_schema *strand_boat_schema(void);
STRAND_API const strand_schema *strand_parasail_schema(void);

/* Both need a sea, and a parasail needs its boat. The id may be NULL. */
STRAND_API strand_status strand_boat_add(strand_world *world, const strand_boat_def *def,
                                         strand_id *boat, strand_error *error);
STRAND_API strand_status strand_parasail_add(strand_world *world, const strand_parasail_def *def,
                                             strand_id *parasail, strand_error *error);

/* The settings in force, or NULL for a stale id. */
STRAND_API const strand_boat_def *strand_boat_settings(const strand_world *world, strand_id boat);
STRAND_API const strand_parasail_def *strand_parasail_settings(const strand_world *world,
                                                               strand_id parasail);

/* The line to draw, as of strand_body_drawn_pose: `links` + 1 points from the tow post to the
 * yoke. Writes at most `capacity` of them and returns their number, or 0 for a stale id. */
STRAND_API int32_t strand_parasail_line(const strand_world *world, strand_id parasail,
                                        strand_vec3 *points, int32_t capacity);

STRAND_END
#endif
