#include "parasail/canopy.h"

static const double KNEE_SAG = 0.06; /* m that the legs give under the weight */
static const double SOLE_FRICTION = 0.7;
static const double CLOTH_SAG = 0.1; /* m */
static const double CLOTH_FRICTION = 0.8;
static const double CLOTH_DEPTH = 0.3;     /* m from where the air acts to the cloth's underside */
static const double SWIMMING_DRAFT = 0.4;  /* m of the hips, in a life vest */
static const double SWIMMING_AREA = 0.15;  /* m² */
static const double WET_CLOTH = 0.02;      /* drag area over the canopy's area */
static const double LANDED_AFTER = 1.0;    /* s on his feet */
static const double DITCHED_AFTER = 3.0;   /* s with the hips in the water */
static const double COLLAPSE_TIME = 3.0;   /* s */
static const double COLLAPSED_DRAG = 0.05; /* of the inflated canopy's */

static Vec3 below(Vec3 point, double depth)
{
    return vec3(point.x, point.y, point.z - depth);
}

static Vec3 cloth_point(const Canopy *canopy, const BodyState *body)
{
    return vec_add_scaled(body->pose.position, body->axes.z, canopy_cloth(canopy->def));
}

/* Sets the state's wind and load, and returns the cloth's velocity through the air. */
static Vec3 feel_air(Canopy *canopy, const Site *site, const BodyState *body)
{
    const Vec3 cloth = cloth_point(canopy, body);
    canopy->state.wind = wind_at(&site->wind, cloth);
    const Vec3 flow = vec_sub(body_velocity_at(body, cloth), canopy->state.wind);
    canopy->state.load = aero_canopy(canopy->def, site->wind.def.air_density, body->axes, flow,
                                     body->angular_velocity);
    return flow;
}

bool canopy_build(Canopy *canopy, Site *site, const strand_parasail_def *def, Pose pose,
                  Vec3 velocity)
{
    const double gravity = vec_length(site->gravity);
    const double cloth_mass = def->mass * canopy_center(def) / canopy_cloth(def);
    const double hung_mass = def->mass - cloth_mass;
    *canopy = (Canopy){
        .def = def,
        .soles = footing_for(hung_mass, KNEE_SAG, SOLE_FRICTION, site->step),
        .cloth = footing_for(cloth_mass, CLOTH_SAG, CLOTH_FRICTION, site->step),
        .passenger_buoy = {hung_mass, (hung_mass + def->pilot_body_mass) * gravity, SWIMMING_DRAFT,
                           SWIMMING_AREA},
        .cloth_buoy = {cloth_mass, cloth_mass * gravity, CLOTH_DEPTH, WET_CLOTH * def->area},
        .state = {.inflation = 1.0},
    };
    canopy->body =
        dynamics_add_body(site->dynamics, &(BodyDef){.pose = pose,
                                                     .center = {0, 0, canopy_center(def)},
                                                     .mass = def->mass,
                                                     .inertia = mat_diagonal(canopy_inertia(def))});
    if (canopy->body == DYNAMICS_NONE) {
        return false;
    }
    dynamics_place_body(site->dynamics, canopy->body, pose, velocity, vec3(0, 0, 0));
    feel_air(canopy, site, dynamics_body(site->dynamics, canopy->body));

    const double diameter = canopy_diameter(def);
    site_add_body(site, def->name, canopy->body, true);
    site_add_visual(site, canopy->body,
                    &(Visual){.type = VISUAL_CYLINDER,
                              .pose = pose_of(vec3(0, 0, canopy_cloth(def)), quat_identity()),
                              .lengths = {diameter, diameter, 2.0 * CLOTH_DEPTH},
                              .color = {0.8, 0.12, 0.05}});
    return true;
}

/* The pilot's body is too light to carry the passenger's weight, so ground and water bear it here,
 * straight under the yoke. */
static void apply_support(Canopy *canopy, Site *site, const BodyState *body)
{
    const strand_parasail_def *def = canopy->def;
    const Vec3 yoke = body->pose.position;
    const Vec3 yoke_velocity = body_velocity_at(body, yoke);
    const Vec3 standing =
        footing_force(&canopy->soles, &canopy->state.soles, site->ground,
                      below(yoke, def->hang + def->legs - KNEE_SAG), yoke_velocity, site->step);
    const Vec3 swimming = buoy_force(&canopy->passenger_buoy, &site->sea, below(yoke, def->hang),
                                     yoke_velocity, site->time, site->step);
    dynamics_apply_force(site->dynamics, canopy->body, vec_add(standing, swimming), yoke);

    const Vec3 cloth = cloth_point(canopy, body);
    const Vec3 underside = below(cloth, CLOTH_DEPTH);
    const Vec3 velocity = body_velocity_at(body, cloth);
    const Vec3 lying = footing_force(&canopy->cloth, &canopy->state.cloth, site->ground, underside,
                                     velocity, site->step);
    const Vec3 floating =
        buoy_force(&canopy->cloth_buoy, &site->sea, underside, velocity, site->time, site->step);
    dynamics_apply_force(site->dynamics, canopy->body, vec_add(lying, floating), cloth);
}

void canopy_apply_forces(Canopy *canopy, Site *site)
{
    const BodyState *body = dynamics_body(site->dynamics, canopy->body);
    CanopyLoad *load = &canopy->state.load;
    const Vec3 flow = feel_air(canopy, site, body);
    const double inflation = canopy->state.inflation;
    if (inflation < 1.0) {
        const double collapsed = COLLAPSED_DRAG * load->drag;
        load->force = vec_lerp(vec_scale(vec_unit(flow), -collapsed), load->force, inflation);
        load->drag = lerp(collapsed, load->drag, inflation);
        load->lift *= inflation;
        /* Slack cloth stops turning about its lines. */
        const double spin = clamp(vec_dot(body->angular_velocity, body->axes.z), -PI, PI);
        const Vec3 resting = vec_scale(body->axes.z, -spin * canopy_inertia(canopy->def).z);
        load->torque = vec_lerp(resting, load->torque, inflation);
    }
    dynamics_apply_force(site->dynamics, canopy->body, load->force, cloth_point(canopy, body));
    dynamics_apply_torque(site->dynamics, canopy->body, load->torque);
    apply_support(canopy, site, body);
}

static bool is_under_water(const Site *site, Vec3 point)
{
    return point.z < sea_crest(&site->sea) &&
           point.z < sea_height(&site->sea, point.x, point.y, site->time);
}

static void land(Canopy *canopy, Site *site, Vec3 at)
{
    const bool in_sea = ground_height(site->ground, at.x, at.y) < site->sea.def.level;
    canopy->state.place = in_sea ? CANOPY_IN_SEA : CANOPY_ON_SAND;
    site_emit(site, "canopy_landed", canopy->def->name, in_sea ? "sea" : "sand", 0.0);
}

void canopy_observe(Canopy *canopy, Site *site)
{
    CanopyState *state = &canopy->state;
    if (state->place != CANOPY_FLYING) {
        state->inflation = approach(state->inflation, 0.0, site->step / COLLAPSE_TIME);
        return;
    }
    const BodyState *body = dynamics_body(site->dynamics, canopy->body);
    const Vec3 cloth = below(cloth_point(canopy, body), CLOTH_DEPTH);
    const bool standing = state->soles.load > 0.0;
    const bool swimming = is_under_water(site, below(body->pose.position, canopy->def->hang));
    /* It runs down as fast as up, so that bouncing or a wave's trough doesn't start it anew. */
    state->down_for = greater(state->down_for + (standing || swimming ? 1 : -1) * site->step, 0.0);
    if (state->cloth.load > 0.0 || is_under_water(site, cloth)) {
        land(canopy, site, cloth);
    } else if (state->down_for > (standing ? LANDED_AFTER : DITCHED_AFTER)) {
        land(canopy, site, body->pose.position);
    }
}
