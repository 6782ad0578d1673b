/* Line plots as SVG, for a file of their own or for a web page. */
#pragma once

#include <stddef.h>
#include <stdio.h>

/* A point that is not finite breaks the line. */
typedef struct PlotLine {
    const char *label; /* for the legend, or NULL */
    const double *x;
    const double *y;
    size_t count;
} PlotLine;

typedef struct PlotPanel {
    const char *x_label; /* with the unit */
    const char *y_label;
    const PlotLine *lines;
    size_t line_count;
} PlotPanel;

typedef struct Plot {
    const char *title; /* Both may be NULL. */
    const char *subtitle;
    const PlotPanel *panels;
    size_t panel_count;
    size_t columns;     /* of panels */
    double panel_width; /* in pixels; 0 for the usual size */
    double panel_height;
} Plot;

/* Writes one <svg> element. A long line is thinned to what can be seen, and keeps its peaks. */
void plot_write(const Plot *plot, FILE *out);

/* The least step of 1, 2 or 5 times a power of ten that is not below `wanted`. */
double plot_round_step(double wanted);

/* Writes a user's text so that it stays text in XML and HTML. */
void plot_write_text(const char *text, FILE *out);
