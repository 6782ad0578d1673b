#include "show/camera/subject.h"

#include <strand/body.h>

/* Both level axes vote, so that the facing holds when either points straight up. */
static Subject subject_of(const Actor *actor, Vec3 focus, double size)
{
    const Mat3 axes = quat_to_mat(actor->pose.rotation);
    const Vec3 facing = vec_add(vec_flat(axes.x), vec_cross(axes.y, vec3(0, 0, 1)));
    return (Subject){pose_apply(actor->pose, focus), actor->velocity, facing, size};
}

static Subject vehicle_subject(const CastVehicle *vehicle)
{
    const Vec3 low = vehicle->info->hull_min;
    const Vec3 high = vehicle->info->hull_max;
    return subject_of(&vehicle->actor, vec_lerp(low, high, 0.5),
                      greater(0.5 * vec_distance(low, high), 0.7 * vehicle->info->wheelbase));
}

/* Canopy and pilot face along the line, which is steadier than either of them. */
static Subject parasail_subject(const CastParasail *parasail, bool whole)
{
    const Vec3 hips = parasail->pilot.pose.position;
    const Vec3 line = vec_sub(parasail->boat->actor.pose.position, parasail->canopy.pose.position);
    return (Subject){whole ? vec_lerp(hips, parasail_cloth(parasail), 0.5)
                           : vec_lerp(hips, parasail->canopy.pose.position, 0.3),
                     parasail->canopy.velocity, vec_flat(line),
                     whole ? 0.7 * parasail->def.suspension : 1.3};
}

static bool figure_subject(const Cast *cast, strand_figure_kind kind, size_t number,
                           Subject *subject)
{
    for (size_t f = 0; f < cast->figures.count; f++) {
        const CastFigure *figure = &cast->figures.items[f];
        if (figure->kind == kind && number-- == 0) {
            const bool person = kind == STRAND_FIGURE_PERSON;
            *subject = subject_of(&figure->actor, vec3(0, 0, person ? 1.0 : 0.0),
                                  person ? 1.4 : 3.0 * figure->radius);
            return true;
        }
    }
    return false;
}

bool subject_find(const Cast *cast, SubjectKind kind, size_t number, Subject *subject)
{
    if (kind == SUBJECT_VEHICLE && number < cast->vehicles.count) {
        *subject = vehicle_subject(&cast->vehicles.items[number]);
    } else if (kind == SUBJECT_BOAT && number < cast->boats.count) {
        const CastBoat *boat = &cast->boats.items[number];
        *subject = subject_of(&boat->actor, vec3(0, 0, 1.5 * boat->def.freeboard),
                              0.55 * boat->def.length);
    } else if ((kind == SUBJECT_CANOPY || kind == SUBJECT_PILOT) &&
               number < cast->parasails.count) {
        *subject = parasail_subject(&cast->parasails.items[number], kind == SUBJECT_CANOPY);
    } else if (kind == SUBJECT_DRONE && number < cast->drones.count) {
        const CastDrone *drone = &cast->drones.items[number];
        *subject = subject_of(&drone->actor, vec3(0, 0, 0),
                              1.3 * (drone->def.arm + drone->def.rotor_radius));
    } else {
        return kind >= SUBJECT_PERSON &&
               figure_subject(cast, (strand_figure_kind)(kind - SUBJECT_PERSON), number, subject);
    }
    return true;
}

Subject subject_directed(const Cast *cast, const Direction *direction)
{
    Subject subject = {.facing = {1, 0, 0}, .size = 4.0};
    if (subject_find(cast, (SubjectKind)direction->subject, (size_t)direction->subject_number,
                     &subject)) {
        return subject;
    }
    for (SubjectKind kind = SUBJECT_VEHICLE; kind < SUBJECT_KINDS; kind++) {
        if (subject_find(cast, kind, 0, &subject)) {
            return subject;
        }
    }
    strand_id body;
    Pose pose;
    if (strand_body_list(cast->world, 0, &body) &&
        strand_body_drawn_pose(cast->world, body, &pose, NULL) == STRAND_OK &&
        vec_is_finite(pose.position)) {
        subject.focus = pose.position;
    } else {
        subject.focus.z = cast_floor(cast, subject.focus) + 1.0;
    }
    return subject;
}
