#include "vehicle/drive/transmission.h"

static const double DEFAULT_LATENCY = 0.5; /* s */
static const double LEAST_RATIO = 1e-4;
static const double LARGEST_RATIO = 1e3;

static void read_ratios(Node box, TransmissionSpec *transmission)
{
    const char *const reverse = "Reverse Gear Ratio";
    transmission->reverse_ratio = -fabs(node_between(box, reverse, -LARGEST_RATIO, LARGEST_RATIO));
    if (transmission->reverse_ratio > -LEAST_RATIO) {
        node_fail(box, reverse, "must not be 0: it is the output's speed over the input's");
    }
    const Node ratios = node_get(box, "Forward Gear Ratios");
    const size_t count = node_count(ratios);
    if (count < 1 || count > GEAR_LIMIT) {
        node_fail(ratios, NULL, "needs from 1 to %d gears, not %zu", GEAR_LIMIT, count);
        return;
    }
    transmission->gear_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        const Node item = node_item(ratios, i);
        transmission->gears[i + 1].ratio = node_between(item, NULL, LEAST_RATIO, LARGEST_RATIO);
        if (transmission->gears[i + 1].ratio < transmission->gears[i].ratio) {
            node_note(item, NULL, "is a lower gear than the one before it");
        }
    }
    if (transmission->gears[count].ratio < transmission->gears[1].ratio) {
        node_fail(ratios, NULL,
                  "the ratios must rise: each is the output's speed over the input's");
    }
}

static Table read_positive_map(Node node, const char *key)
{
    const Table map = node_table(node, key, 1, 1);
    for (size_t i = 0; i < map.count; i++) {
        if (map.points[i].y <= 0.0) {
            node_fail(node, key, "its values must all be above 0");
        }
    }
    return map;
}

static void read_shafts(Node file, Node box, TransmissionSpec *transmission)
{
    const Node maps = node_get(file, "Torque Converter");
    Converter *converter = &transmission->converter;
    transmission->has_converter = true;
    converter->capacity = read_positive_map(maps, "Capacity Factor Map");
    converter->torque_ratio = read_positive_map(maps, "Torque Ratio Map");
    converter->block_inertia = node_positive(file, "Transmission Block Inertia");
    converter->pump_inertia = node_positive(file, "Motorshaft Inertia");
    converter->turbine_inertia = node_positive(file, "Input Shaft Inertia");
    converter->output_inertia = node_positive(file, "Driveshaft Inertia");

    const double up = RPM * node_positive(box, "Upshift RPM");
    const double down = RPM * node_not_negative(box, "Downshift RPM");
    if (down >= up) {
        node_fail(box, "Downshift RPM", "must be less than \"Upshift RPM\"");
    }
    for (int gear = 1; gear <= transmission->gear_count; gear++) {
        transmission->gears[gear].down = down;
        transmission->gears[gear].up = up;
    }
    transmission->latency =
        node_has(box, "Shift Latency") ? node_not_negative(box, "Shift Latency") : DEFAULT_LATENCY;
}

static void read_simple_map(Node file, Node box, TransmissionSpec *transmission)
{
    (void)file;
    const Node bands = node_get(box, "Shift Points Map RPM");
    const size_t count = (size_t)transmission->gear_count;
    if (node_count(bands) < count) {
        node_fail(bands, NULL, "needs a pair [down, up] for each of the %zu forward gears", count);
        return;
    }
    if (node_count(bands) > count) {
        node_note(bands, NULL, "the pairs after the first %zu have no gear", count);
    }
    for (size_t i = 0; i < count; i++) {
        double band[2] = {0};
        node_numbers(node_item(bands, i), NULL, band, 2);
        if (band[0] >= band[1] || band[1] <= 0.0) {
            node_fail(node_item(bands, i), NULL, "must be [down, up], with up above down and 0");
        }
        transmission->gears[i + 1].down = RPM * band[0];
        transmission->gears[i + 1].up = RPM * band[1];
    }
}

static const struct Template {
    const char *name;
    void (*read)(Node file, Node box, TransmissionSpec *transmission);
} templates[] = {
    {"AutomaticTransmissionShafts", read_shafts},
    {"AutomaticTransmissionSimpleMap", read_simple_map},
};

const TransmissionSpec *transmission_spec_read(Node file)
{
    const struct Template *row = NODE_TEMPLATE(file, "Transmission", templates);
    TransmissionSpec *transmission = reader_take(file.reader, 1, sizeof *transmission);
    if (!row || !transmission) {
        return NULL;
    }
    const Node box = node_get(file, "Gear Box");
    read_ratios(box, transmission);
    row->read(file, box, transmission);
    return reader_failed(file.reader) ? NULL : transmission;
}

int transmission_gear_count(const TransmissionSpec *spec)
{
    return spec->gear_count;
}

double transmission_ratio(const TransmissionSpec *transmission, int gear)
{
    return gear == REVERSE ? transmission->reverse_ratio : transmission->gears[gear].ratio;
}

int transmission_next_gear(const TransmissionSpec *transmission, int gear, double input_speed,
                           double since_shift)
{
    if (since_shift < transmission->latency) {
        return gear;
    }
    if (input_speed > transmission->gears[gear].up && gear < transmission->gear_count) {
        return gear + 1;
    }
    return input_speed < transmission->gears[gear].down && gear > 1 ? gear - 1 : gear;
}

/* The pump takes (speed / K)². A turbine that overruns it drives it with the same law, mirrored
 * about equal speeds, and without multiplying the torque. */
ConverterTorques converter_torques(const Converter *converter, double pump, double turbine)
{
    if (pump <= 0.0) {
        return (ConverterTorques){0};
    }
    const bool overruns = turbine > pump;
    const double ratio = greater(overruns ? 2.0 * pump - turbine : turbine, 0.0) / pump;
    const double torque = square(pump / table_held(converter->capacity, ratio));
    if (overruns) {
        return (ConverterTorques){torque, -torque};
    }
    return (ConverterTorques){-torque, torque * table_held(converter->torque_ratio, ratio)};
}
