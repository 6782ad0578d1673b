#include "island/layout.h"

static const Place course[] = {
    {"start", -345, -322, false},
    {"sandbank_left", -305, -303, false},
    {"sandbank_right", -262, -300, false},
    {"sandbank_end", -215, -272, false},
    {"cobbles_start", -168, -265, false},
    {"cobbles_end", -88, -265, false},
    {"washboard_start", -64, -265, false},
    {"washboard_end", 36, -265, false},
    {"jump", 125, -265, false},
    {"jump_end", 178, -265, false},
    {"south_bend", 218, -254, false},
    {"dune_approach", 246, -218, false},
    {"dune_foot", 250, -175, false},
    {"dune_crest", 250, -35, false},
    {"dune_end", 250, 75, false},
    {"north_bend", 232, -54, true},
    {"beach_start", 196, -22, true},
    {"beach_middle", 110, -16, true},
    {"ball_game", 25, -16, true},
    {"beach_end", -12, -12, true},
    {"wash_start", -42, 0, true},
    {"wash_end", -92, 4, true},
    {"swim_entry", -118, 17, true},
    {"swim_exit", -160, 17, true},
    {"ashore", -186, -10, true},
    {"jetty_bend", -228, 108, false},
    {"jetty_turn", -249, 96, false},
    {"jetty_axis", -262, 110, false},
    {"jetty_root", -262, 140, false},
    {"jetty_end", -262, 218, false},
    {"basin", -262, 246, false},
};

/* The coast's corners, counter-clockwise from the west end of the north beach. The north beach
 * itself is `shore_y`. */
static const double coast[][2] = {
    {-300, 188},  {-322, 226},  {-352, 262},  {-384, 240},  {-380, 180},  {-356, 128},
    {-372, 76},   {-424, 30},   {-412, -30},  {-346, -52},  {-300, -100}, {-292, -160},
    {-240, -196}, {-226, -236}, {-276, -262}, {-336, -280}, {-378, -312}, {-376, -346},
    {-340, -350}, {-292, -334}, {-226, -318}, {-160, -326}, {-104, -368}, {-48, -424},
    {6, -432},    {44, -388},   {70, -336},   {140, -322},  {214, -318},  {282, -290},
    {330, -236},  {384, -176},  {432, -132},  {428, -70},   {396, -4},    {372, 62},
    {346, 122},   {366, 172},   {356, 222},   {322, 216},   {296, 187},   {200, 172},
    {100, 163},   {0, 160},     {-100, 163},  {-200, 172},
};

const Place *course_place(int index)
{
    return index >= 0 && index < (int)COUNT_OF(course) ? &course[index] : NULL;
}

Vec3 place_position(const Place *place)
{
    return vec3(place->x, place->y + (place->on_shore ? shore_y(place->x) : 0.0), 0.0);
}

static double squared_distance(Vec3 point, Vec3 from, Vec3 to)
{
    const Vec3 along = vec_sub(to, from);
    const Vec3 off = vec_sub(point, from);
    const Vec3 across =
        vec_add_scaled(off, along, -clamp(vec_dot(off, along) / vec_dot(along, along), 0, 1));
    return vec_dot(across, across);
}

double course_distance(double x, double y)
{
    double least = INFINITY;
    for (size_t i = 1; i < COUNT_OF(course); i++) {
        least = lesser(least, squared_distance(vec3(x, y, 0), place_position(&course[i - 1]),
                                               place_position(&course[i])));
    }
    return sqrt(least);
}

double coast_distance(double x, double y)
{
    double least = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < COUNT_OF(coast); i++) {
        const double *next = coast[(i + 1) % COUNT_OF(coast)];
        const Vec3 a = vec3(coast[i][0], coast[i][1], 0);
        const Vec3 b = vec3(next[0], next[1], 0);
        least = lesser(least, squared_distance(vec3(x, y, 0), a, b));
        if ((a.y > y) != (b.y > y) && x < lerp(a.x, b.x, (y - a.y) / (b.y - a.y))) {
            inside = !inside;
        }
    }
    return inside ? sqrt(least) : -sqrt(least);
}
