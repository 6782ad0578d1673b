/* Rigid bodies: where they are, what they look like, and forces on them.
 *
 * A body is named like its channels: "car" is the chassis, "car.wheel0" a wheel.
 */
#ifndef STRAND_BODY_H
#define STRAND_BODY_H

#include <strand/types.h>

STRAND_BEGIN

/* A metallic-roughness material. Colours are linear. */
typedef struct strand_material {
    float color[4]; /* red, green, blue, opacity */
    float emission[3];
    float roughness;
    float metallic;
    const char *texture; /* The path of an sRGB image that multiplies the colour, or NULL. */
} strand_material;

/* Triangles of one material, counter-clockwise from outside. */
typedef struct strand_mesh {
    const char *name;       /* From a file, "material:object", such as "Window_Glass:windscreen". */
    const float *positions; /* 3 for each vertex */
    const float *normals;   /* 3 for each vertex */
    const float *uvs;       /* 2 for each vertex */
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    strand_material material;
} strand_mesh;

/* In world axes, after the last step. */
typedef struct strand_body_motion {
    strand_pose pose;     /* of the reference frame */
    strand_vec3 velocity; /* of the reference frame's origin */
    strand_vec3 angular_velocity;
    strand_vec3 center; /* of mass */
    double mass;
} strand_body_motion;

/* Lists all bodies. Returns the name, or NULL past the last one. `body` may be NULL. */
STRAND_API const char *strand_body_list(const strand_world *world, int32_t index, strand_id *body);

STRAND_API strand_status strand_body_find(const strand_world *world, const char *name,
                                          strand_id *body, strand_error *error);

STRAND_API strand_status strand_body_get_motion(const strand_world *world, strand_id body,
                                                strand_body_motion *motion, strand_error *error);

/* The pose to draw: between the last two steps after strand_world_advance, and at the last one
 * after strand_world_step. */
STRAND_API strand_status strand_body_drawn_pose(const strand_world *world, strand_id body,
                                                strand_pose *pose, strand_error *error);

/* The body's mesh number `index`, in its reference frame, or NULL past the last one. Files are read
 * at the first call. The mesh holds as long as the body exists, and may be shared between bodies.
 */
STRAND_API strand_status strand_body_mesh(strand_world *world, strand_id body, int32_t index,
                                          const strand_mesh **mesh, strand_error *error);

/* Acts during the next step, or during this one when called from an extension's `apply_forces`.
 * All vectors are in world axes; `point` is where the force acts. */
STRAND_API strand_status strand_body_apply_force(strand_world *world, strand_id body,
                                                 strand_vec3 force, strand_vec3 point,
                                                 strand_error *error);
STRAND_API strand_status strand_body_apply_torque(strand_world *world, strand_id body,
                                                  strand_vec3 torque, strand_error *error);

STRAND_END
#endif
