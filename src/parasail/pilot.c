#include "parasail/pilot.h"

#include "parasail/aero.h"

#include <string.h>

static const double LOAD_FILTER = 0.5; /* s */
static const double PEAK_SLOT = 0.25;  /* s */
static const double DRY_AFTER = 1.0;   /* s: skimming from wave to wave is one contact */
static const double FLATTEST = 0.1;    /* cosine of his lean, for the wetted length */

const char *const contact_labels[] = {"air", "feet", "shins", "thighs", "torso", "ground", NULL};
const char *const wellbeing_labels[] = {
    "easy", "fun", "vomit", "call the ambulance", "jail the captain", NULL};

bool pilot_build(Pilot *pilot, Site *site, const strand_parasail_def *def, BodyIndex carrier,
                 Quat rotation)
{
    const BodyState yoke = *dynamics_body(site->dynamics, carrier);
    const Pose hung = pose_of(yoke.pose.position, rotation);
    const Pose pose = pose_of(pose_apply(hung, vec3(0, 0, -def->hang)), rotation);
    *pilot = (Pilot){.def = def,
                     .carrier = carrier,
                     .state = {.load = 1.0, .peaks = {1.0}, .dry_for = DRY_AFTER}};
    pilot->body =
        dynamics_add_body(site->dynamics, &(BodyDef){.pose = pose,
                                                     .mass = def->pilot_body_mass,
                                                     .inertia = mat_diagonal(person_inertia(def))});
    if (pilot->body == DYNAMICS_NONE) {
        return false;
    }
    dynamics_place_body(site->dynamics, pilot->body, pose, yoke.velocity, vec3(0, 0, 0));
    dynamics_add_joint(
        site->dynamics,
        &(JointDef){.type = JOINT_SPHERICAL, .a = pilot->body, .b = carrier, .frame = hung});
    site_add_body(site, def->pilot_name, pilot->body, true);
    site_add_visual(site, pilot->body,
                    &(Visual){.type = VISUAL_BOX,
                              .pose = pose_of(vec3(0, 0, -0.1 * def->legs), quat_identity()),
                              .lengths = {0.24, 0.38, 1.8 * def->legs},
                              .color = {0.05, 0.15, 0.5}});
    return true;
}

static void apply_water(Pilot *pilot, Site *site, const BodyState *body)
{
    const strand_parasail_def *def = pilot->def;
    const Vec3 soles = vec_add_scaled(body->center, body->axes.z, -def->legs);
    pilot->state.depth = 0.0;
    pilot->state.contact = CONTACT_AIR;
    if (soles.z >= sea_crest(&site->sea)) {
        return;
    }
    const strand_sea_point water = sea_sample(&site->sea, soles.x, soles.y, site->time);
    pilot->state.depth = greater(water.height - soles.z, 0.0);
    const Wetting wetting =
        person_wetting(def, pilot->state.depth / greater(body->axes.z.z, FLATTEST));
    const Vec3 centroid = vec_add_scaled(soles, body->axes.z, wetting.centroid);
    const Vec3 flow = vec_sub(body_velocity_at(body, centroid), water.velocity);
    dynamics_apply_force(site->dynamics, pilot->body,
                         person_water_drag(def, wetting, site->sea.def.density, flow), centroid);
    pilot->state.contact = (int32_t)wetting.contact;
}

void pilot_apply_forces(Pilot *pilot, Site *site)
{
    const BodyState *body = dynamics_body(site->dynamics, pilot->body);
    const BodyState *carrier = dynamics_body(site->dynamics, pilot->carrier);
    const Vec3 flow = vec_sub(body->velocity, wind_at(&site->wind, body->center));
    dynamics_apply_force(site->dynamics, pilot->body,
                         aero_pilot(pilot->def, site->wind.def.air_density, flow), body->center);
    const Vec3 harness = person_harness_torque(
        pilot->def, body->axes, vec_sub(body->angular_velocity, carrier->angular_velocity),
        carrier->axes.x);
    dynamics_apply_torque(site->dynamics, pilot->body, harness);
    dynamics_apply_torque(site->dynamics, pilot->carrier, vec_neg(harness));
    apply_water(pilot, site, body);
}

double pilot_peak_load(const Pilot *pilot)
{
    double peak = 0.0;
    for (int i = 0; i < PEAK_SLOTS; i++) {
        peak = greater(peak, pilot->state.peaks[i]);
    }
    return peak;
}

static void feel_load(PilotState *state, const Site *site, Vec3 acceleration)
{
    const double felt = vec_distance(acceleration, site->gravity) / vec_length(site->gravity);
    state->load = lerp(state->load, felt, site->step / (LOAD_FILTER + site->step));
    state->slot_age += site->step;
    if (state->slot_age >= PEAK_SLOT) {
        memmove(state->peaks + 1, state->peaks, (PEAK_SLOTS - 1) * sizeof state->peaks[0]);
        state->peaks[0] = 0.0;
        state->slot_age -= PEAK_SLOT;
    }
    state->peaks[0] = greater(state->peaks[0], state->load);
}

void pilot_observe(Pilot *pilot, Site *site, bool standing, bool canopy_in_sea)
{
    PilotState *state = &pilot->state;
    const char *name = pilot->def->pilot_name;
    feel_load(state, site, dynamics_body(site->dynamics, pilot->body)->acceleration);

    if (standing && state->contact == CONTACT_AIR) {
        state->contact = CONTACT_GROUND;
    }
    state->dry_for = state->contact == CONTACT_AIR ? state->dry_for + site->step : 0.0;
    if (state->contact > state->reported ||
        (state->dry_for > DRY_AFTER && state->reported != CONTACT_AIR)) {
        state->reported = state->contact;
        site_emit(site, "pilot_contact", name, contact_labels[state->contact], state->depth);
    }

    const double peak = pilot_peak_load(pilot);
    const strand_wellbeing wellbeing =
        person_wellbeing(peak, (PilotContact)state->reported, canopy_in_sea);
    if (wellbeing != state->wellbeing) {
        state->wellbeing = wellbeing;
        site_emit(site, "wellbeing", name, wellbeing_labels[wellbeing], peak);
    }
}
