/* A tyre on its spindle, and all that it touches: soil, hard ground and obstacles. */
#pragma once

#include "part/site.h"
#include "vehicle/tire/tire_spec.h"

typedef struct Tire Tire;

typedef struct TireMount {
    const TireSpec *spec; /* outlives the tyre */
    const char *prefix;   /* of its channels and state: "car.wheel0" */
    BodyIndex spindle;    /* Its Y is the axle, to the left. It includes the tyre's mass. */
    double offset;        /* m: of the tyre's middle along that Y; 0 but for twins */
    bool left;
    bool stock;    /* Whether it meets hard ground as in Chrono::Vehicle: see stock_patch.h. */
    int32_t group; /* the vehicle's collision group */
    double spin_inertia; /* kg m²: of the whole spindle about its axle, for one of its tyres */
    double carried_mass; /* kg: about what rests on this tyre */
} TireMount;

/* Adds its collision shape, look, channels and state. */
Status tire_create(Site *site, const TireMount *mount, Tire **tire, Error *error);
void tire_destroy(Tire *tire);

/* Starts to fetch what its step reads into the cache. */
void tire_prefetch(const Tire *tire);

/* After dynamics_collide. */
void tire_apply_forces(Tire *tire, Site *site);

/* Forgets the last contact, for a vehicle that has been placed elsewhere. */
void tire_reset(Tire *tire);

/* What the tyre stood on in the last step. */
typedef struct TireContact {
    Vec3 force;            /* on the tyre, in world axes */
    Vec3 point;            /* the middle of the patch, while there is a load */
    Vec3 normal;           /* out of the surface */
    Vec3 surface_velocity; /* of a moving obstacle */
    double load;           /* N along the normal; 0 in the air */
    double sinkage;        /* m below the untouched soil */
    double deflection;     /* m that the tyre is flattened */
    double soil_share;     /* of the load, that soil carries */
    double surface;        /* strand_surface */
} TireContact;

const TireContact *tire_contact(const Tire *tire);

/* How it moves now, along the surface that it last touched. */
typedef struct TireMotion {
    double forward, lateral; /* m/s of its middle */
    double spin;             /* rad/s, positive when it rolls forward */
    double tread_speed;      /* m/s: the spin times the rolling radius */
} TireMotion;

TireMotion tire_motion(const Tire *tire, const Site *site);
const TireMount *tire_mount(const Tire *tire);
const TireSpec *tire_spec(const Tire *tire);
