/* Landings and knocks of the suspension. */
#include "vehicle/vehicle_state.h"

static const double EVENT_SPACING = 0.3;    /* s */
static const double SHORTEST_FLIGHT = 0.15; /* s */
static const double KNOCK_RATE = 0.6;       /* m/s of the suspension */

void events_emit_spaced(Site *site, double *pause, const char *type, const char *name, double value)
{
    if (*pause <= 0.0) {
        site_emit(site, type, name, NULL, value);
        *pause = EVENT_SPACING;
    }
}

static void count_down(double *pause, double step)
{
    *pause = greater(*pause - step, 0.0);
}

bool vehicle_is_grounded(const Vehicle *vehicle)
{
    for (int i = 0; i < vehicle->info.wheel_count; i++) {
        for (int which = 0; which < vehicle->model.wheels[i].tire_count; which++) {
            if (tire_contact(vehicle->tires[i][which])->load > 0.0) {
                return true;
            }
        }
    }
    return vehicle->hull.touching > 0.0;
}

static void observe_suspension(Vehicle *vehicle, Site *site, int index)
{
    WheelState *wheel = &vehicle->wheels[index];
    const double rate = assembly_hub_rate(&vehicle->assembly, index);
    const bool turned = rate * wheel->fastest_rate < 0.0;
    if (turned && fabs(wheel->fastest_rate) > KNOCK_RATE) {
        events_emit_spaced(site, &wheel->knock_pause, "knock", vehicle->wheel_infos[index].name,
                           fabs(wheel->fastest_rate));
    }
    if (turned || fabs(rate) > fabs(wheel->fastest_rate)) {
        wheel->fastest_rate = rate;
    }
}

void events_observe(Vehicle *vehicle, Site *site)
{
    VehicleState *state = &vehicle->state;
    bool wet = state->immersion > 0.0;
    count_down(&vehicle->hull.impact_pause, site->step);
    for (int i = 0; i < vehicle->info.wheel_count; i++) {
        count_down(&vehicle->wheels[i].entry_pause, site->step);
        count_down(&vehicle->wheels[i].knock_pause, site->step);
        observe_suspension(vehicle, site, i);
        wet |= vehicle->wheels[i].water_depth > 0.0;
    }

    const bool grounded = vehicle_is_grounded(vehicle);
    if (!grounded && !wet) {
        state->air_time += site->step;
        state->fall_speed = -assembly_state(&vehicle->assembly, CHASSIS)->velocity.z;
        return;
    }
    if (state->air_time > SHORTEST_FLIGHT) {
        site_emit(site, "landing", vehicle->info.name, grounded ? "ground" : "water",
                  greater(state->fall_speed, 0.0));
    }
    state->air_time = 0.0;
}
