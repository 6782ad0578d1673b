/* A body's own meshes, merged into a few models and given materials fit for a picture. */
#pragma once

#include "base/error.h"
#include "show/stage/models.h"

typedef enum Role {
    ROLE_BODY,
    ROLE_METAL,
    ROLE_GLASS,
    ROLE_HEADLAMP,
    ROLE_TAIL_LAMP,
    ROLE_STEERING_WHEEL /* modelled about its hub, like model_steering_wheel */
} Role;

/* What a body is decides what its meshes are taken for. */
typedef struct Wearer {
    enum { WEARER_OBSTACLE, WEARER_CHASSIS, WEARER_WHEEL } kind;
    double radius; /* m, of a wheel */
    Vec3 eye;      /* the driver's, in a chassis */
} Wearer;

typedef struct LookPart {
    Role role;
    int32_t model;
} LookPart;

/* Bodies with the same meshes share a look, and so their draw calls. */
typedef struct Look {
    uint64_t identity;
    ARRAY(LookPart) parts;
    double tire_radius; /* m: of a wheel's mesh, or 0 if it has no tyre */
    bool is_windowless; /* The driver sees nothing unless his camera hides the chassis. */
    bool has_steering_wheel;
    Pose steering_wheel;
} Look;

typedef ARRAY(Look) Looks;

void looks_free(Looks *looks);

/* Finds the body's look, or makes it. */
Status looks_find(Looks *looks, Models *models, strand_world *world, strand_id body, Wearer wearer,
                  size_t *look, Error *error);

/* Whether a chassis' mesh is a window. */
bool looks_like_glass(const strand_mesh *mesh);

/* Appends a mesh in its own colour. */
void looks_append(Shape *shape, const strand_mesh *mesh, Pose pose);
