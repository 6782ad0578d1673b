/* `strand wheel`: the single-wheel rig, over a sweep of slip. */
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "base/vec.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "plot/plot.h"

#include <stdlib.h>
#include <strand/wheel_rig.h>
#include <string.h>

enum { MOST_SLIPS = 400, WRITTEN_DIGITS = 6 };

/* The soil's grid, unless it is given, has this many nodes across the wheel. */
#define NODES_ACROSS 12.0
#define FINEST_GRID 0.005 /* m */

typedef enum Column { SLIP, PULL, TORQUE, SINKAGE, EFFICIENCY, COLUMNS } Column;

typedef struct Sweep {
    strand_wheel_rig_def rig;
    strand_soil_def soil;
    size_t count;
    double columns[COLUMNS][MOST_SLIPS];
} Sweep;

static const double usual_slips[] = {-0.5, -0.4, -0.3, -0.2, -0.15, -0.1, -0.05, 0.0, 0.05, 0.1,
                                     0.15, 0.2,  0.3,  0.4,  0.5,   0.6,  0.7,   0.8, 0.9};

/* The options that take a number are named as the settings are. */
static const Option options[] = {
    {"radius", "M", "The wheel's radius (0.467, as the HMMWV's)", false},
    {"width", "M", "The wheel's width (0.254)", false},
    {"load", "N", "The vertical load (6300)", false},
    {"speed", "M/S", "The axle's speed (1)", false},
    {"soil", "NAME", "A preset (dune), or custom; the next six replace its numbers", false},
    {"kphi", "PA/M^N", "Bekker's frictional modulus", false},
    {"kc", "PA/M^(N-1)", "Bekker's cohesive modulus", false},
    {"n", "N", "Bekker's exponent", false},
    {"cohesion", "PA", "The soil's cohesion", false},
    {"friction-deg", "DEG", "The soil's friction angle", false},
    {"janosi", "M", "Janosi's shear modulus", false},
    {"grid", "M", "The distance between the soil's nodes (a twelfth of the width)", false},
    {"no-bulldozing", NULL, "Let displaced soil vanish", false},
    {"slips", "A,B,...", "The slips to run (from -0.5 to 0.9)", false},
    {"csv", "OUT", "Write the table there instead of to standard output", false},
    {"plot", "OUT.svg", "Draw pull, torque, sinkage and efficiency against slip", false},
    {0},
};

static Status read_numbers(const Arguments *arguments, const strand_schema *schema, void *def,
                           Error *error)
{
    for (size_t i = 0; i < schema->setting_count; i++) {
        const strand_setting *setting = &schema->settings[i];
        char name[STRAND_NAME_SIZE];
        text_format(name, sizeof name, "%s", setting->name);
        for (char *at = name; (at = strchr(at, '_'));) {
            *at = '-';
        }
        if (setting->type == STRAND_SETTING_NUMBER) {
            TRY(argument_number(arguments, name, setting->min, setting->max,
                                (double *)((char *)def + setting->offset), error));
        }
    }
    return STRAND_OK;
}

static const char *const *soil_names(void)
{
    return strand_soil_schema()->settings[0].labels;
}

static Status read_options(const Arguments *arguments, Sweep *sweep, Error *error)
{
    strand_defaults(strand_soil_schema(), &sweep->soil, sizeof sweep->soil);
    int preset = STRAND_SOIL_DUNE;
    TRY(argument_choice(arguments, "soil", soil_names(), &preset, error));
    sweep->soil.preset = preset;
    TRY(read_numbers(arguments, strand_soil_schema(), &sweep->soil, error));
    TRY(strand_soil_complete(&sweep->soil, error));

    strand_wheel_rig_def *rig = &sweep->rig;
    strand_defaults(strand_wheel_rig_schema(), rig, sizeof *rig);
    TRY(read_numbers(arguments, strand_wheel_rig_schema(), rig, error));
    rig->soil = &sweep->soil;
    rig->bulldozing = !argument_text(arguments, "no-bulldozing");
    if (!argument_text(arguments, "grid")) {
        rig->grid = greater(lesser(rig->width, rig->radius) / NODES_ACROSS, FINEST_GRID);
    }
    memcpy(sweep->columns[SLIP], usual_slips, sizeof usual_slips);
    sweep->count = COUNT_OF(usual_slips);
    return argument_numbers(arguments, "slips", -STRAND_WHEEL_RIG_SLIP, STRAND_WHEEL_RIG_SLIP,
                            sweep->columns[SLIP], MOST_SLIPS, &sweep->count, error);
}

static Status check_outputs(const char *table, const char *picture, Error *error)
{
    TRY(output_check(table, error));
    if (picture && !text_ends_with(picture, ".svg")) {
        return BAD_INPUT(error, "--plot: %s must end in .svg", picture);
    }
    if (picture && output_same_file(table, picture)) {
        return BAD_INPUT(error, "--plot: %s is also the --csv; give each its own file", picture);
    }
    return picture ? output_check(picture, error) : STRAND_OK;
}

static Status write_rows(const Sweep *sweep, Output *output, Error *error)
{
    output_text(output, "slip,drawbar_pull,torque,sinkage,efficiency");
    TRY(output_end_line(output, error));
    for (size_t row = 0; row < sweep->count; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            char number[NUMBER_SIZE];
            output_text(output, column ? "," : "");
            output_text(output,
                        number_format_digits(sweep->columns[column][row], WRITTEN_DIGITS, number));
        }
        TRY(output_end_line(output, error));
    }
    return STRAND_OK;
}

static Status write_table(const Sweep *sweep, const char *path, Error *error)
{
    Output output = {0};
    Status status = output_open(&output, path, error);
    status = status == STRAND_OK ? write_rows(sweep, &output, error) : status;
    const Status closed = output_close(&output, status == STRAND_OK ? error : NULL);
    return status == STRAND_OK ? closed : status;
}

static void draw(const Sweep *sweep, FILE *out)
{
    static const char *const labels[COLUMNS] = {"Slip", "Drawbar pull, N", "Torque, N m",
                                                "Sinkage, m", "Tractive efficiency"};
    PlotLine lines[COLUMNS];
    PlotPanel panels[COLUMNS];
    for (int i = PULL; i < COLUMNS; i++) {
        lines[i] = (PlotLine){NULL, sweep->columns[SLIP], sweep->columns[i], sweep->count};
        panels[i] = (PlotPanel){labels[SLIP], labels[i], &lines[i], 1};
    }
    const strand_wheel_rig_def *rig = &sweep->rig;
    const strand_soil_def *soil = &sweep->soil;
    char title[200];
    char subtitle[300];
    text_format(title, sizeof title,
                "Rigid wheel of radius %g m and width %g m, under %g N at %g m/s", rig->radius,
                rig->width, rig->load, rig->speed);
    text_format(
        subtitle, sizeof subtitle,
        "Kphi %g, Kc %g, n %g, cohesion %g Pa, friction angle %g°, Janosi %g m; grid %.3g m, %s "
        "bulldozing",
        soil->kphi, soil->kc, soil->n, soil->cohesion, soil->friction_deg, soil->janosi, rig->grid,
        rig->bulldozing ? "with" : "without");
    plot_write(&(Plot){title, subtitle, panels + PULL, COLUMNS - PULL, .columns = 2}, out);
}

static Status write_plot(const Sweep *sweep, const char *path, Error *error)
{
    Bytes svg = {0};
    FILE *out = open_memstream(&svg.data, &svg.size);
    if (!out) {
        return NO_MEMORY(error);
    }
    draw(sweep, out);
    const Status status =
        fclose(out) == 0 ? file_replace(path, svg.data, svg.size, error) : NO_MEMORY(error);
    free(svg.data);
    return status;
}

static Status run(const Arguments *arguments, Error *error)
{
    Sweep sweep;
    const char *table = argument_text(arguments, "csv") ? argument_text(arguments, "csv") : "-";
    const char *picture = argument_text(arguments, "plot");
    TRY(read_options(arguments, &sweep, error));
    TRY(check_outputs(table, picture, error));
    for (size_t i = 0; i < sweep.count; i++) {
        strand_wheel_rig_result result;
        TRY(strand_wheel_rig_run(&sweep.rig, sweep.columns[SLIP][i], &result, error));
        sweep.columns[PULL][i] = result.pull;
        sweep.columns[TORQUE][i] = result.torque;
        sweep.columns[SINKAGE][i] = result.sinkage;
        sweep.columns[EFFICIENCY][i] = result.efficiency;
    }
    TRY(write_table(&sweep, table, error));
    return picture ? write_plot(&sweep, picture, error) : STRAND_OK;
}

const Command wheel_command = {
    .name = "wheel",
    .summary = "Sweep a single wheel's slip on a soil: drawbar pull, torque and sinkage",
    .options = (const Option *const[]){options, NULL},
    .run = run,
};
