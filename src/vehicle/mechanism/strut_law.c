#include "vehicle/mechanism/strut_law.h"

/* N over m of compression: what Chrono gives every spring that names its least and most length. */
static const TablePoint rubber_points[] = {{0.0, 0.0},      {0.01, 1000.0}, {0.02, 2500.0},
                                           {0.03, 4500.0},  {0.04, 7500.0}, {0.05, 12500.0},
                                           {0.06, 125000.0}};

static double rubber_force(double compression)
{
    return compression > 0.0
               ? table_held((Table){rubber_points, COUNT_OF(rubber_points)}, compression)
               : 0.0;
}

double stop_force(const Stop *stop, double position, double rate)
{
    const double beyond = position - stop->limit;
    if (beyond <= 0.0) {
        return 0.0;
    }
    return clamp(stop->stiffness * beyond + stop->damping * rate, 0.0, stop->cap);
}

/* The interval that holds `value`, or the nearest one, and how far along it the value lies. */
static size_t find_interval(const double *knots, size_t count, double value, double *share)
{
    size_t low = 0;
    while (low + 2 < count && knots[low + 1] < value) {
        low++;
    }
    *share = (value - knots[low]) / (knots[low + 1] - knots[low]);
    return low;
}

static double map_tension(const ForceMap *map, double length, double rate)
{
    double along, across;
    const size_t column = find_interval(map->lengths, map->length_count, length, &along);
    const size_t row = find_interval(map->rates, map->rate_count, rate, &across);
    const double *slower = map->forces + row * map->length_count + column;
    const double *faster = slower + map->length_count;
    return lerp(lerp(slower[0], slower[1], along), lerp(faster[0], faster[1], along), across);
}

double strut_force(const void *law, double length, double rate)
{
    const StrutLaw *strut = law;
    const double extension = length - strut->free_length;
    const double degressivity =
        rate < 0.0 ? strut->compression_degressivity : strut->expansion_degressivity;
    double force = strut->preload - strut->stiffness * extension -
                   strut->damping * rate / (1.0 + degressivity * fabs(rate));
    if (strut->spring_curve.count) {
        force -= table_held(strut->spring_curve, extension);
    }
    if (strut->damper_curve.count) {
        force -= table_held(strut->damper_curve, rate);
    }
    if (strut->map.forces) {
        force -= map_tension(&strut->map, length, rate);
    }
    if (strut->has_stops) {
        force +=
            rubber_force(strut->min_length - length) - rubber_force(length - strut->max_length);
    }
    return force - stop_force(&strut->rebound_stop, length, rate);
}

static void require_rising(Node node, const double *knots, size_t index)
{
    if (index > 0 && knots[index] <= knots[index - 1]) {
        node_fail(node, NULL, "is %g after %g, but the values must rise", knots[index],
                  knots[index - 1]);
    }
}

/* Chrono gives a map no free length, so its "Deformation" is the whole length. */
static ForceMap read_map(Node strut)
{
    enum { MOST_KNOTS = 256 };
    const Node columns = node_get(strut, "Deformation");
    const Node rows = node_get(strut, "Map Data");
    const size_t width = node_count(columns);
    const size_t height = node_count(rows);
    if (width < 2 || height < 2 || width > MOST_KNOTS || height > MOST_KNOTS) {
        node_fail(rows, NULL, "must have from 2 to %d rows and deformations", MOST_KNOTS);
        return (ForceMap){0};
    }
    double *lengths = reader_take(strut.reader, width + height + width * height, sizeof(double));
    if (!lengths) {
        return (ForceMap){0};
    }
    double *rates = lengths + width;
    double *forces = rates + height;
    for (size_t j = 0; j < width; j++) {
        lengths[j] = node_number(node_item(columns, j), NULL);
        require_rising(node_item(columns, j), lengths, j);
    }
    for (size_t i = 0; i < height; i++) {
        double row[1 + MOST_KNOTS] = {0};
        node_numbers(node_item(rows, i), NULL, row, 1 + width);
        rates[i] = row[0];
        require_rising(node_item(node_item(rows, i), 0), rates, i);
        for (size_t j = 0; j < width; j++) {
            forces[i * width + j] = row[1 + j];
        }
    }
    return (ForceMap){lengths, rates, forces, width, height};
}

static void read_spring_ends(Node strut, StrutLaw *law)
{
    law->free_length = node_not_negative(strut, "Free Length");
    law->preload = node_number_or(strut, "Preload", 0.0);
    law->has_stops = node_has(strut, "Minimum Length") && node_has(strut, "Maximum Length");
    if (law->has_stops) {
        law->min_length = node_number(strut, "Minimum Length");
        law->max_length = node_number(strut, "Maximum Length");
        if (law->max_length < law->min_length) {
            node_note(strut, "Maximum Length",
                      "is %g, below the minimum of %g, so one stop or both act at every length",
                      law->max_length, law->min_length);
        }
    }
}

static void read_curves(Node strut, StrutLaw *law)
{
    if (node_has(strut, "Spring Curve Data")) {
        law->spring_curve = node_table(strut, "Spring Curve Data", 1.0, 1.0);
        read_spring_ends(strut, law);
    }
    if (node_has(strut, "Damping Curve Data")) {
        law->damper_curve = node_table(strut, "Damping Curve Data", 1.0, 1.0);
    }
}

static void read_coefficients(Node strut, StrutLaw *law)
{
    if (node_has(strut, "Damping Coefficient")) {
        law->damping = node_not_negative(strut, "Damping Coefficient");
    }
    if (node_has(strut, "Spring Coefficient")) {
        law->stiffness = node_not_negative(strut, "Spring Coefficient");
        read_spring_ends(strut, law);
    } else if (node_has(strut, "Degressivity Compression") &&
               node_has(strut, "Degressivity Expansion")) {
        law->compression_degressivity = node_not_negative(strut, "Degressivity Compression");
        law->expansion_degressivity = node_not_negative(strut, "Degressivity Expansion");
    }
}

/* As in Chrono, a map displaces curves and a curve displaces coefficients. */
StrutLaw strut_law_read(Node strut)
{
    StrutLaw law = {0};
    if (node_has(strut, "Map Data")) {
        law.preload = node_number_or(strut, "Preload", 0.0);
        law.map = read_map(strut);
    } else if (node_has(strut, "Spring Curve Data") || node_has(strut, "Damping Curve Data")) {
        read_curves(strut, &law);
    } else if (node_has(strut, "Spring Coefficient") || node_has(strut, "Damping Coefficient")) {
        read_coefficients(strut, &law);
    } else {
        node_fail(strut, NULL,
                  "has no law; give it a \"Spring Coefficient\", a \"Damping Coefficient\", "
                  "\"Spring Curve Data\", \"Damping Curve Data\" or \"Map Data\"");
    }
    return law;
}
