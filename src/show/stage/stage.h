/* Everything that is drawn as a model. An update only moves a few phases on; models are built and
 * posed when a picture first asks for them. */
#pragma once

#include "show/model/canopy.h"
#include "show/model/person.h"
#include "show/stage/gather.h"
#include "show/stage/looks.h"

/* 1 + a model's number, or 0 until it is built. */
typedef int32_t Slot;

/* A person whose head a camera can hide. */
typedef struct Helmsman {
    Slot body, head;
    bool is_unseen; /* by his own camera, because his hands would hold nothing */
} Helmsman;

typedef struct StagedVehicle {
    Helmsman driver;
    Slot running_gear;
} StagedVehicle;

typedef struct StagedBoat {
    Helmsman helmsman;
    Slot hull, steel, screen, outboard, wheel;
} StagedBoat;

typedef struct StagedParasail {
    Slot canopy, pilot;
    double breath;          /* rad */
    double legs, legs_rate; /* rad and rad/s from straight down, positive backwards */
} StagedParasail;

typedef struct StagedDrone {
    Slot airframe;
    double rotor_angles[ROTORS];
} StagedDrone;

typedef struct StagedFigure {
    Slot model;
    double phase; /* rad: of a gait, a fin's stroke or a ball's roll */
    double yaw, puff;
} StagedFigure;

/* One of the world's bodies, at its place in the world's list. */
typedef struct StagedBody {
    strand_id id;
    size_t look;
    double wheel_radius;        /* m, or 0 for another body */
    const CastVehicle *vehicle; /* that it is part of, or NULL */
    enum { DRAWN_BY_LOOK, DRAWN_AS_LINK, DRAWN_ELSEWHERE } drawing;
} StagedBody;

typedef struct Stage {
    Models models;
    Props props;
    Looks looks;
    Gathering gathering;
    ARRAY(Placement) placements;
    ARRAY(StagedBody) bodies;
    bool posed; /* since the last update */

    /* One for each of the cast. */
    StagedVehicle *vehicles;
    StagedBoat *boats;
    StagedParasail *parasails;
    StagedDrone *drones;
    StagedFigure *figures;

    Slot cord, ball, drone_camera, propeller, rotor_disc;
    Cloth cloth;
    Shape scratch;       /* to build a model in; empty between uses */
    Placement discarded; /* stands in for a placement when memory has run out */
} Stage;

bool stage_create(Stage *stage, const Cast *cast);
void stage_free(Stage *stage);
Status stage_update(Stage *stage, const Cast *cast, Error *error);
Status stage_gather(Stage *stage, const Cast *cast, const Sight *sight, strand_draw_list *list,
                    Error *error);

/* The rest serves the files that stage one kind of thing each. */

/* Makes `stage->scratch` a model that never changes, with stand-ins. */
Slot stage_keep(Stage *stage, const char *name, Finish finish);

/* Makes `stage->scratch` the new form of the slot's deforming model. */
void stage_deform(Stage *stage, Slot *slot, const char *name, Finish finish);

/* The result holds until the next placement. */
Placement *stage_place(Stage *stage, Slot slot, Pose pose, double scale);
void stage_place_cord(Stage *stage, Vec3 from, Vec3 to, double diameter, Paint paint);

static const Finish solid_finish = {.flags = STRAND_MODEL_CASTS_SHADOW};

/* `stance` and `wheel` are in the frame. Puts the hands on the wheel, which is turned by `turn`. */
void stage_helmsman(Stage *stage, Helmsman *helmsman, Pose frame, Stance stance,
                    const Outfit *outfit, Pose wheel, double turn);

/* A whole person, with the stance in the frame. */
void stage_person(Stage *stage, Slot *slot, const char *name, Pose frame, const Stance *stance,
                  const Outfit *outfit);

Status stage_bodies(Stage *stage, const Cast *cast, Error *error);
void stage_boat(Stage *stage, const Cast *cast, size_t number);
void stage_parasail(Stage *stage, const Cast *cast, size_t number);
void stage_drone(Stage *stage, const Cast *cast, size_t number);
void stage_figure(Stage *stage, const Cast *cast, size_t number);

void advance_parasail(StagedParasail *staged, const Cast *cast, const CastParasail *parasail);
void advance_drone(StagedDrone *staged, const Cast *cast, const CastDrone *drone);
void advance_figure(StagedFigure *staged, const Cast *cast, const CastFigure *figure);
