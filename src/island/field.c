#include "island/field.h"

#include <stdlib.h>

typedef struct Knots {
    int first;
    double weights[3];
} Knots;

static Knots knots_at(double metres)
{
    const double at = clamp((metres + ISLAND_HALF) / FIELD_SPACING, 0.5, FIELD_SIDE - 1.501);
    const int first = (int)(at - 0.5);
    const double t = at - 0.5 - first;
    return (Knots){first, {0.5 * square(1 - t), 0.5 + t * (1 - t), 0.5 * square(t)}};
}

double field_at(const Field *field, double x, double y)
{
    const Knots across = knots_at(x);
    const Knots up = knots_at(y);
    double sum = 0.0;
    for (int j = 0; j < 3; j++) {
        const float *row = field->values + (up.first + j) * FIELD_SIDE + across.first;
        sum += up.weights[j] * (across.weights[0] * row[0] + across.weights[1] * row[1] +
                                across.weights[2] * row[2]);
    }
    return sum;
}

static void blur_line(float *values, int stride)
{
    float before = values[0];
    for (int i = 1; i + 1 < FIELD_SIDE; i++) {
        const float here = values[i * stride];
        values[i * stride] = 0.5F * here + 0.25F * (before + values[(i + 1) * stride]);
        before = here;
    }
}

void field_blur(Field *field, int passes)
{
    for (int pass = 0; pass < passes; pass++) {
        for (int line = 0; line < FIELD_SIDE; line++) {
            blur_line(field->values + line * FIELD_SIDE, 1);
        }
        for (int line = 0; line < FIELD_SIDE; line++) {
            blur_line(field->values + line, FIELD_SIDE);
        }
    }
}

/* The stream power law, dh/dt = −K √area × slope, solved implicitly from the outlets upward (Braun
 * and Willett's ordering). Slopes steeper than the angle of repose slide. */
enum { EROSION_ROUNDS = 36 };
static const double erodibility = 0.03; /* per round, for an area counted in nodes */
static const double steepest = 0.9;

typedef struct Drainage {
    int receiver[FIELD_NODES]; /* the neighbour that water runs to; itself at an outlet */
    int donors[FIELD_NODES];   /* how many that run to it are not yet in the order */
    int order[FIELD_NODES];    /* each node before its receiver */
    float run[FIELD_NODES];    /* to the receiver, in nodes */
    float area[FIELD_NODES];
} Drainage;

static void find_receiver(const float *heights, Drainage *drainage, int node)
{
    const int column = node % FIELD_SIDE;
    const bool edge = node < FIELD_SIDE || node >= FIELD_NODES - FIELD_SIDE || column == 0 ||
                      column == FIELD_SIDE - 1;
    float fall = 0.0F;
    drainage->receiver[node] = node;
    for (int dy = -1; dy <= 1 && !edge && heights[node] > 0.0F; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const int other = node + dy * FIELD_SIDE + dx;
            const float run = dx && dy ? 1.41421356F : 1.0F;
            if (heights[node] - heights[other] > fall * run) {
                fall = (heights[node] - heights[other]) / run;
                drainage->receiver[node] = other;
                drainage->run[node] = run;
            }
        }
    }
}

/* Returns how many nodes drain. */
static int route(const float *heights, Drainage *drainage)
{
    for (int node = 0; node < FIELD_NODES; node++) {
        drainage->donors[node] = 0;
        drainage->area[node] = 1.0F;
    }
    for (int node = 0; node < FIELD_NODES; node++) {
        find_receiver(heights, drainage, node);
        drainage->donors[drainage->receiver[node]]++;
    }
    int count = 0;
    for (int source = 0; source < FIELD_NODES; source++) {
        for (int node = source; drainage->donors[node] == 0; node = drainage->receiver[node]) {
            drainage->order[count++] = node;
            drainage->donors[node] = -1;
            drainage->donors[drainage->receiver[node]]--;
            drainage->area[drainage->receiver[node]] += drainage->area[node];
        }
    }
    return count;
}

bool field_erode(Field *heights)
{
    Drainage *drainage = calloc(1, sizeof *drainage);
    if (!drainage) {
        return false;
    }
    float *values = heights->values;
    for (int round = 0; round < EROSION_ROUNDS; round++) {
        for (int i = route(values, drainage); i-- > 0;) {
            const int node = drainage->order[i];
            const double below = values[drainage->receiver[node]];
            const double cut = erodibility * sqrt(drainage->area[node] - 1.0) / drainage->run[node];
            values[node] = (float)lesser((values[node] + cut * below) / (1.0 + cut),
                                         below + steepest * FIELD_SPACING * drainage->run[node]);
        }
    }
    free(drainage);
    return true;
}
