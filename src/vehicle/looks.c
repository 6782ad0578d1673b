/* A vehicle's bodies as hosts see them. */
#include "vehicle/vehicle_state.h"

static const Vec3 STEEL = {0.045, 0.047, 0.05};
static const Vec3 RIM_PAINT = {0.35, 0.36, 0.37};
static const Vec3 CRATE = {0.33, 0.21, 0.1};

static void add_cylinder(Site *site, BodyIndex body, Vec3 from, Vec3 to, double radius, Vec3 color)
{
    const Visual visual = {.type = VISUAL_CYLINDER,
                           .pose =
                               pose_of(vec_lerp(from, to, 0.5), quat_z_along(vec_sub(to, from))),
                           .lengths = vec3(2.0 * radius, 2.0 * radius, vec_distance(from, to)),
                           .color = color};
    site_add_visual(site, body, &visual);
}

static void add_chassis(const Vehicle *vehicle, Site *site, const strand_payload_def *payload)
{
    const ChassisSpec *chassis = &vehicle->model.chassis;
    const BodyIndex body = vehicle_chassis(vehicle);
    for (size_t i = 0; i < chassis->visual_count; i++) {
        site_add_visual(site, body, &chassis->visuals[i]);
    }
    if (chassis->visual_count == 0) {
        site_add_visual(site, body,
                        &(Visual){.type = VISUAL_HULL,
                                  .pose = pose_identity(),
                                  .points = vehicle->outline.points,
                                  .point_count = (size_t)vehicle->outline.count,
                                  .color = plain_paint});
    }
    const Vec3 size = payload->dimensions;
    if (payload->mass > 0.0 && size.x * size.y * size.z > 0.0) {
        const Vec3 center = vec_add(chassis->inertia.center, payload->offset);
        site_add_visual(site, body,
                        &(Visual){.type = VISUAL_BOX,
                                  .pose = pose_of(center, quat_identity()),
                                  .lengths = size,
                                  .color = CRATE});
    }
}

/* A rim's mesh is that of a left wheel; on the right it is turned round. */
static void add_rim(Site *site, BodyIndex spindle, const Wheel *wheel, Side side, int which)
{
    const Rim *rim = &wheel->rims[which];
    const Vec3 center = vec3(0, wheel_offset(wheel, side, which), 0);
    if (rim->mesh) {
        const Quat facing = side == LEFT ? quat_identity() : quat(0, 0, 0, 1);
        site_add_visual(
            site, spindle,
            &(Visual){.type = VISUAL_FILE, .pose = pose_of(center, facing), .file = rim->mesh});
    } else if (rim->radius > 0.0 && rim->width > 0.0) {
        const Vec3 half = vec3(0, 0.5 * rim->width, 0);
        add_cylinder(site, spindle, vec_sub(center, half), vec_add(center, half), rim->radius,
                     RIM_PAINT);
    }
}

void looks_add(const Vehicle *vehicle, Site *site, const strand_payload_def *payload)
{
    const Assembly *assembly = &vehicle->assembly;
    const Mechanism *mechanism = assembly->mechanism;
    for (LinkIndex i = 0; (size_t)i < mechanism->links.count; i++) {
        bool measured = i == CHASSIS;
        for (int hub = 0; hub < mechanism->hub_count; hub++) {
            measured |= mechanism->hubs[hub].spindle == i;
        }
        site_add_body(site, vehicle->body_names[i], assembly_body(assembly, i), measured);
    }
    add_chassis(vehicle, site, payload);
    for (int i = 0; i < mechanism->hub_count; i++) {
        const Wheel *wheel = &vehicle->model.wheels[i];
        for (int which = 0; which < wheel->tire_count; which++) {
            add_rim(site, assembly_body(assembly, mechanism->hubs[i].spindle), wheel,
                    i % 2 ? RIGHT : LEFT, which);
        }
    }
    for (size_t i = 0; i < mechanism->rods.count; i++) {
        const Rod *rod = &mechanism->rods.items[i];
        if (rod->span.a == rod->span.b) {
            const Pose pose = mechanism->links.items[rod->span.a].body.pose;
            add_cylinder(site, assembly_body(assembly, rod->span.a),
                         pose_unapply(pose, rod->span.from), pose_unapply(pose, rod->span.to),
                         rod->radius, STEEL);
        }
    }
}
