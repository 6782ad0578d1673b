/* A vehicle's dial, its powertrain's readings, and its wheels. */
#include "show/hud/hud.h"

static const double dial_start = -0.72 * PI;
static const double dial_sweep = 1.44 * PI;
static const double red_line = 0.88;     /* of the engine's top speed */
static const double fuel_density = 0.83; /* kg/l */

static void draw_dial(Sheet *sheet, const CastVehicle *vehicle, double x, double y)
{
    const char *name = vehicle->actor.name;
    const double radius = 60.0;
    const double limit = greater(vehicle->info->max_engine_rpm, 500.0);
    const double major = 1000.0 * ceil(limit / 8000.0);
    const double top = 0.5 * major * ceil(limit / (0.5 * major));
    const double rpm = sheet_read(sheet, name, "engine_rpm");
    const double red = red_line * limit / top;
    sheet_arc(sheet, x, y, radius, 5.0, dial_start, dial_sweep, ink_faint);
    sheet_arc(sheet, x, y, radius + 5.0, 1.5, dial_start + red * dial_sweep,
              (1.0 - red) * dial_sweep, ink_red);
    sheet_arc(sheet, x, y, radius, 5.0, dial_start, dial_sweep * clamp(rpm / top, 0.0, 1.0),
              rpm > red * top ? ink_amber : ink_cyan);
    for (int tick = 0; 0.25 * major * tick <= top; tick++) {
        const double angle = dial_start + dial_sweep * 0.25 * major * tick / top;
        const double right = sin(angle);
        const double down = -cos(angle);
        const double length = tick % 4 ? 2.5 : 6.0;
        const double outer = radius - 6.0;
        sheet_line(sheet,
                   (Rect){x + right * outer, y + down * outer, -right * length, -down * length},
                   1.1, tick % 4 ? ink_dim : ink_label);
        if (tick % 4 == 0) {
            sheet_text(sheet, x + right * (outer - 13.0), y + down * (outer - 13.0) + 3.5,
                       (Type){STRAND_FONT_FIGURES, 10.0, STRAND_ALIGN_CENTER, ink_label},
                       figure_of(0.25 * major * tick / 1000.0, 0).text);
        }
    }
    sheet_text(sheet, x, y + 8.0, (Type){STRAND_FONT_BOLD, 34.0, STRAND_ALIGN_CENTER, ink_figure},
               figure_of(3.6 * fabs(sheet_read(sheet, name, "speed")), 0).text);
    sheet_text(sheet, x, y + 22.0, label_type(STRAND_ALIGN_CENTER, ink_label), "km/h");
    sheet_text(sheet, x + 4.0, y + 46.0,
               (Type){STRAND_FONT_BOLD, 13.0, STRAND_ALIGN_RIGHT, ink_cyan},
               figure_of(10.0 * round(0.1 * rpm), 0).text);
    sheet_text(sheet, x + 8.0, y + 46.0, label_type(STRAND_ALIGN_LEFT, ink_label), "rpm");
}

static void draw_selector(Sheet *sheet, const char *name, double x, double y)
{
    const strand_channel channel = sheet_channel(sheet, name, "selector");
    const strand_channel_info *info = strand_channel_describe(sheet->cast->world, channel);
    const int chosen = (int)cast_read(sheet->cast, channel);
    for (int i = 0; info && info->labels && info->labels[i]; i++) {
        sheet_text(
            sheet, x - 52.0 + 14.0 * i, y,
            (Type){STRAND_FONT_BOLD, 13.0, STRAND_ALIGN_CENTER, i == chosen ? ink_amber : ink_dim},
            info->labels[i]);
    }
    const double gear = sheet_read(sheet, name, "gear");
    sheet_text(sheet, x + 20.0, y, label_type(STRAND_ALIGN_LEFT, ink_label), "gear");
    sheet_text(sheet, x + 53.0, y, (Type){STRAND_FONT_BOLD, 15.0, STRAND_ALIGN_CENTER, ink_figure},
               gear > 0.0   ? figure_of(gear, 0).text
               : gear < 0.0 ? "R"
                            : "N");
}

/* The bar is what acts, and the tick what the driver asks for. */
static void draw_pedal(Sheet *sheet, Rect row, const char *label, double applied, double asked,
                       Ink ink)
{
    const Rect bar = {row.x + 56.0, row.y - 6.0, row.width - 56.0, 5.0};
    sheet_text(sheet, row.x, row.y, label_type(STRAND_ALIGN_LEFT, ink_label), label);
    sheet_bar(sheet, bar, 0.0, applied, ink);
    if (asked > 0.0) {
        sheet_box(sheet, (Rect){bar.x + asked * (bar.width - 1.5), bar.y - 2.0, 1.5, 9.0}, 0.0,
                  ink_figure);
    }
}

static void draw_powertrain(Sheet *sheet, const char *name, Rect row)
{
    draw_pedal(sheet, row, "Throttle", sheet_read(sheet, name, "throttle_applied"),
               sheet_read(sheet, name, "throttle"), ink_green);
    row.y += ROW;
    draw_pedal(sheet, row, "Brake", sheet_read(sheet, name, "brake_applied"),
               sheet_read(sheet, name, "brake"), ink_red);
    row.y += ROW;
    draw_pedal(sheet, row, "Load", sheet_read(sheet, name, "engine_load"), 0.0, ink_cyan);
    row.y += ROW + 5.0;
    sheet_reading(sheet, row, "Engine", figure_of(sheet_read(sheet, name, "engine_torque"), 0),
                  "N m");
    row.y += ROW;
    sheet_reading(sheet, row, "Output", figure_of(sheet_read(sheet, name, "output_torque"), 0),
                  "N m");
    row.y += ROW;
    sheet_reading(sheet, row, "Fuel",
                  figure_of(3600.0 * sheet_read(sheet, name, "fuel_flow") / fuel_density, 1),
                  "l/h");
    row.y += ROW;
    sheet_reading(sheet, row, "Sideslip",
                  figure_of(degrees(sheet_read(sheet, name, "sideslip")), 1), "deg");
}

static void draw_lamps(Sheet *sheet, const char *name, Rect row)
{
    static const char *const lamps[][2] = {
        {"LOCKS", "locks"}, {"ABS", "abs_active"}, {"TRACTION", "traction_active"}};
    static const double edges[] = {0.0, 0.3, 0.55, 1.0};
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        const bool lit = sheet_read(sheet, name, lamps[i][1]) > 0.0;
        const Rect lamp = {row.x + edges[i] * (row.width + 4.0), row.y,
                           (edges[i + 1] - edges[i]) * (row.width + 4.0) - 4.0, row.height};
        sheet_box(sheet, lamp, 3.0, lit ? ink_amber : (Ink){1, 1, 1, 0.08F});
        sheet_text(sheet, lamp.x + 0.5 * lamp.width, lamp.y + 11.5,
                   (Type){STRAND_FONT_BOLD, 10.0, STRAND_ALIGN_CENTER,
                          lit ? (Ink){0.05F, 0.05F, 0.05F, 1} : ink_dim},
                   lamps[i][0]);
    }
}

/* From above: the tyre turns with its steering, and its colour tells its slip. */
static void draw_wheel(Sheet *sheet, const CastWheel *wheel, double middle, double y)
{
    const Tread tread = wheel_tread(sheet->cast, wheel);
    const double side = wheel->info->position.y > 0.0 ? -1.0 : 1.0;
    const double steer = sheet_read(sheet, wheel->actor.name, "steer");
    const double slip = fabs(tread.slip);
    const Ink ink = !tread.touches ? ink_dim
                    : slip > 0.5   ? ink_red
                    : slip > 0.2   ? ink_amber
                                   : ink_cyan;
    sheet_line(sheet, (Rect){middle, y, side * 12.0, 0}, 1.5, ink_dim);
    sheet_line(sheet,
               (Rect){middle + side * 17.0 + 7.0 * sin(steer), y + 7.0 * cos(steer),
                      -14.0 * sin(steer), -14.0 * cos(steer)},
               8.0, ink);
    const double edge = middle + (side < 0.0 ? -56.0 : 66.0);
    const Type figures = {STRAND_FONT_BOLD, 12.0, STRAND_ALIGN_RIGHT, ink_figure};
    sheet_text(sheet, edge, y - 2.5, figures, figure_of(100.0 * tread.slip, 0).text);
    sheet_text(sheet, edge + 4.0, y - 2.5, label_type(STRAND_ALIGN_LEFT, ink_label), "%");
    sheet_text(sheet, edge, y + 11.0, figures, figure_of(100.0 * tread.sinkage, 1).text);
    sheet_text(sheet, edge + 4.0, y + 11.0, label_type(STRAND_ALIGN_LEFT, ink_label), "cm");
}

static void draw_wheels(Sheet *sheet, const CastVehicle *vehicle)
{
    const double pitch = 36.0; /* points from axle to axle */
    const int32_t axles = vehicle->wheels[vehicle->info->wheel_count - 1].info->axle + 1;
    const double height = 62.0 + pitch * axles;
    const Rect panel = {sheet->width - MARGIN - 204.0, sheet->height - MARGIN - height, 204.0,
                        height};
    const double middle = panel.x + 0.5 * panel.width;
    const double front = panel.y + 45.0;
    sheet_panel(sheet, panel);
    sheet_text(sheet, middle, panel.y + 19.0, label_type(STRAND_ALIGN_CENTER, ink_label),
               "Slip and sinkage");
    sheet_line(sheet, (Rect){middle, front, 0, pitch * (axles - 1)}, 1.5, ink_dim);
    for (int32_t w = 0; w < vehicle->info->wheel_count; w++) {
        draw_wheel(sheet, &vehicle->wheels[w], middle,
                   front + pitch * vehicle->wheels[w].info->axle);
    }
    draw_lamps(sheet, vehicle->actor.name,
               (Rect){panel.x + 10.0, panel.y + height - 26.0, panel.width - 20.0, 16.0});
}

void hud_vehicle(Sheet *sheet, const CastVehicle *vehicle)
{
    const double height = 158.0;
    const Rect panel = {MARGIN, sheet->height - MARGIN - height, 306.0, height};
    sheet_panel(sheet, panel);
    draw_dial(sheet, vehicle, panel.x + 78.0, panel.y + 76.0);
    draw_selector(sheet, vehicle->actor.name, panel.x + 78.0, panel.y + 145.0);
    draw_powertrain(sheet, vehicle->actor.name, (Rect){panel.x + 162.0, panel.y + 26.0, 132.0, 0});
    draw_wheels(sheet, vehicle);
}
