#include "base/settings.h"
#include "base/text.h"
#include "parasail/parasail.h"
#include "world/world.h"

#include <string.h>

Status strand_boat_add(strand_world *world, const strand_boat_def *def, strand_id *boat,
                       Error *error)
{
    REQUIRE(world, error);
    strand_boat_def accepted;
    strand_racetrack_def racetrack;
    TRY(settings_accept(strand_boat_schema(), def, &accepted, error));
    if (accepted.racetrack) {
        TRY(settings_accept(strand_racetrack_schema(), accepted.racetrack, &racetrack, error));
        accepted.racetrack = &racetrack;
    }
    const PartRecipe recipe = {&boat_type, accepted.name, boat_build, strand_boat_schema(),
                               &accepted};
    return world_add_part(world, &recipe, boat, error);
}

static Status find_boat(const strand_world *world, const char *wanted, void **boat, Error *error)
{
    Nearest nearest = {.wanted = wanted};
    strand_id id;
    const char *name = NULL;
    for (int32_t i = 0; (name = strand_world_list(world, boat_type.kind, i, &id)); i++) {
        if (!wanted || strcmp(name, wanted) == 0) {
            return world_find_part(world, id, &boat_type, boat, error);
        }
        nearest_offer(&nearest, name);
    }
    return nearest.best
               ? BAD_INPUT(error, "parasail.boat: none is named \"%s\"; the nearest is \"%s\"",
                           wanted, nearest.best)
               : BAD_INPUT(error, "parasail.boat: there is none to tow it; add `boat` first");
}

static Status check_names(const strand_world *world, const strand_parasail_def *def, Error *error)
{
    const char *const parts[] = {"line", "pilot"};
    const char *const names[] = {def->line_name, def->pilot_name};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (world_check_name(world, parts[i], names[i], error) != STRAND_OK) {
            error_locate(error, "parasail.%s_name", parts[i]);
            return STRAND_BAD_INPUT;
        }
    }
    return STRAND_OK;
}

Status strand_parasail_add(strand_world *world, const strand_parasail_def *def, strand_id *parasail,
                           Error *error)
{
    REQUIRE(world, error);
    Site *site = world_site(world);
    ParasailOrder order;
    TRY(settings_accept(strand_parasail_schema(), def, &order.def, error));
    if (!site->sea.present) {
        return BAD_INPUT(error, "parasail: has no sea to be towed over; set `sea` first");
    }
    void *found = NULL;
    TRY(find_boat(world, order.def.boat, &found, error));
    TRY(world_require_building(world, parasail_type.kind, order.def.name, error));
    TRY(check_names(world, &order.def, error));

    Boat *boat = found;
    const BodyState before = *dynamics_body(site->dynamics, boat->body);
    const PartRecipe recipe = {&parasail_type, order.def.name, parasail_build,
                               strand_parasail_schema(), &order};
    order.boat = boat;
    strand_id id;
    const Status status = world_add_part(world, &recipe, &id, error);
    if (status != STRAND_OK) {
        dynamics_place_body(site->dynamics, boat->body, before.pose, before.velocity,
                            before.angular_velocity);
        return status;
    }
    TRY(world_find_part(world, id, &parasail_type, &found, error));
    boat_get_under_way(boat, site, &((Parasail *)found)->tow);
    world_bodies_jumped(world);
    if (parasail) {
        *parasail = id;
    }
    return STRAND_OK;
}

const strand_boat_def *strand_boat_settings(const strand_world *world, strand_id boat)
{
    const Boat *found = world_part(world, boat, &boat_type);
    return found ? &found->def : NULL;
}

const strand_parasail_def *strand_parasail_settings(const strand_world *world, strand_id parasail)
{
    const Parasail *found = world_part(world, parasail, &parasail_type);
    return found ? &found->def : NULL;
}

int32_t strand_parasail_line(const strand_world *world, strand_id parasail, strand_vec3 *points,
                             int32_t capacity)
{
    const Parasail *found = world_part(world, parasail, &parasail_type);
    if (!found) {
        return 0;
    }
    const Line *line = &found->line;
    for (int32_t i = 0; points && i < capacity && i <= line->def->links; i++) {
        char name[2 * STRAND_NAME_SIZE];
        text_format(name, sizeof name, "%s.link%d", line->def->line_name, (int)i - 1);
        strand_id body = {0};
        Pose pose = pose_identity();
        (void)strand_body_find(world, i == 0 ? line->def->boat : name, &body, NULL);
        (void)strand_body_drawn_pose(world, body, &pose, NULL);
        points[i] = pose_apply(pose, i == 0 ? line->post : vec3(0, 0, 0.5 * line->link_length));
    }
    return line->def->links + 1;
}
