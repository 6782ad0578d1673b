/* Each suspension, steering and anti-roll template on a fixed chassis without gravity, with a
 * geometry so plain that its path and its rate are known in closed form. */
#include "base/text.h"
#include "support/check.h"
#include "support/places.h"
#include "vehicle/mechanism/assembly.h"
#include "vehicle/steering/steering.h"
#include "vehicle/suspension/suspension.h"

/* Springs are long and upright, so that they stay upright. */
#define STIFFNESS 1e5
#define BODY "'Mass': 5, 'Inertia': [0.1, 0.1, 0.1], "
#define WHEEL(y)                                                                      \
    "'Spindle': {'Mass': 40, 'Inertia': [2, 4, 2], 'COM': [0, " #y ", 0]}, 'Axle': {" \
    "'Inertia': 0.4}"
#define UPRIGHT ", 'Upright': {" BODY "'COM': [0, 0.8, 0]}"
#define STRUT(name, x, y, key, law)                                                    \
    ", '" name "': {'Location Chassis': [" #x ", " #y ", 20], '" key "': [" #x ", " #y \
    ", 0], " law "}"
#define SPRING "'Spring Coefficient': 1e5, 'Free Length': 20"
#define DAMPER "'Damping Coefficient': 4000"
#define SPRUNG(x, y, key) STRUT("Spring", x, y, key, SPRING) STRUT("Shock", x, y, key, DAMPER)
#define WISHBONE(name, z)                                                                          \
    ", '" name "': {" BODY "'COM': [0, 0.5, " #z "], 'Location Chassis Front': [0.2, "             \
    "0.3, " #z "], 'Location Chassis Back': [-0.2, 0.3, " #z "], 'Location Upright': [0, 0.8, " #z \
    "]}"
#define TIE_ROD(more)                                                                             \
    ", 'Tierod': {" more "'Location Chassis': [-0.15, 0.3, 0], 'Location Upright': [-0.15, 0.8, " \
    "0]}"
#define LOWER_LINK(name, x)                                                                \
    ", '" name "': {" BODY "'COM': [0, 0.55, 0], 'Location Chassis': [" #x ", 0.3, 0], "   \
    "'Location Upright': [0, 0.8, 0], 'Universal Joint Axis Link': [0, 0, 1], 'Universal " \
    "Joint Axis Chassis': [1, 0, 0]}"
#define SIDE_LINK(name, y, z)                                                             \
    ", '" name "': {" BODY "'COM': [0.2, 0.6, 0], 'Location Chassis': [0.5, " #y ", 0], " \
    "'Location Arm': [0, 0.9, " #z "], 'Universal Joint Axis': [0, 0, 1]}"
#define TUBE                                                                              \
    ", 'Axle Tube': {'Mass': 50, 'Inertia': [9, 1, 9], 'COM': [0, 0, 0]}" SPRUNG(0, 0.45, \
                                                                                 "Location Axle")
#define THREE_LINKS                                                                               \
    ", 'Triangular Link': {" BODY "'Location Chassis': [0.8, 0.3, 0.3], 'Location Axle': [0, 0, " \
    "0.3]}, 'Longitudinal Link': {" BODY "'Location Chassis': [0.8, 0.5, 0], 'Location Axle': "   \
    "[0, 0.5, 0]}"
#define KNUCKLE(more)                                                                        \
    ", 'Knuckle': {" BODY "'COM': [0, 0.8, 0], 'Location Lower': [0, 0.8, -0.1], 'Location " \
    "Upper': [0, 0.8, 0.1], " more "}"

#define DOUBLE_WISHBONE(tie_rod)                                                                 \
    WHEEL(0.9)                                                                                   \
    UPRIGHT WISHBONE("Upper Control Arm", 0.3) WISHBONE("Lower Control Arm", 0) TIE_ROD(tie_rod) \
        SPRUNG(0, 0.55, "Location Arm")

/* Either the wheel swings about an axis with its carrier, or its carrier stays upright while
 * `swung` goes round that axis. Without an axis it moves straight up. */
typedef struct Suspension {
    const char *template_name;
    const char *keys;
    double motion_ratio; /* of the spring to the wheel */
    Vec3 pivot, axis, swung;
    bool tilts;
} Suspension;

enum {
    DOUBLE,
    DOUBLE_WITH_ROD,
    MULTI,
    SINGLE,
    SEMI_TRAILING,
    THREE_LINK,
    LEAF,
    TOE_BAR,
    SOLID,
    BELLCRANK,
    SUSPENSION_COUNT
};

static const Suspension suspensions[] = {
    [DOUBLE] =
        {"DoubleWishbone", DOUBLE_WISHBONE(""), 0.5, {0, 0.3, 0}, {1, 0, 0}, {0, 0.8, 0}, false},
    [DOUBLE_WITH_ROD] =
        {"DoubleWishbone", DOUBLE_WISHBONE(BODY), 0.5, {0, 0.3, 0}, {1, 0, 0}, {0, 0.8, 0}, false},
    [MULTI] = {"MultiLink",
               WHEEL(0.9) UPRIGHT WISHBONE("Upper Arm", 0.3) LOWER_LINK("Lateral", -0.1)
                   LOWER_LINK("Trailing Link", 0.3) TIE_ROD("") SPRUNG(0.15, 0.55, "Location Link"),
               0.5,
               {0, 0.3, 0},
               {1, 0, 0},
               {0, 0.8, 0},
               false},
    [SINGLE] = {"SingleWishbone",
                WHEEL(0.9) UPRIGHT
                ", 'Control Arm': {" BODY "'COM': [0, 0.5, 0], 'Location "
                "Chassis': [0, 0.3, 0], 'Location Upright': [0, 0.8, 0]}" TIE_ROD("")
                    STRUT("Shock", 0, 0.6, "Location Arm", SPRING ", " DAMPER),
                0.5,
                {0, 0.3, 0},
                {1, 0, 0},
                {0, 0.9, 0},
                true},
    [SEMI_TRAILING] =
        {"SemiTrailingArm",
         WHEEL(0.9) ", 'Trailing Arm': {" BODY "'COM': [0.2, 0.8, 0], 'Location "
                    "Chassis Outer': [0.6, 0.9, 0], 'Location Chassis Inner': [0.3, 0.5, 0], "
                    "'Location Spindle': [0, 0.8, 0]}" SPRUNG(0.3, 0.9, "Location Arm"),
         0.5,
         {0.6, 0.9, 0},
         {0.6, 0.8, 0},
         {0, 0.9, 0},
         true},
    [THREE_LINK] = {"ThreeLinkIRS",
                    WHEEL(
                        0.9) ", 'Trailing Arm': {" BODY "'COM': [0.2, 0.9, 0], 'Location "
                             "Chassis': [0.5, 0.9, 0], 'Location Spindle': [0, 0.8, 0]}" SIDE_LINK(
                                 "Upper Link", 0.2, 0.2) SIDE_LINK("Lower Link", 0.3, -0.2)
                                 SPRUNG(0.25, 0.9, "Location Arm"),
                    0.5,
                    {0.5, 0, 0},
                    {0, 1, 0},
                    {0, 0.9, 0},
                    true},
    [LEAF] = {"LeafspringAxle", WHEEL(0.9) TUBE, .motion_ratio = 1.0},
    [TOE_BAR] = {"ToeBarLeafspringAxle",
                 WHEEL(0.9) TUBE KNUCKLE(
                     "'Location Draglink': [0, 0.6, 0]") ", 'Tierod': {" BODY
                                                         "'Location Knuckle': [-0.2, 0.8, 0]}, "
                                                         "'Draglink': {" BODY
                                                         "'Location Chassis': [40, 0.6, 0]}",
                 .motion_ratio = 1.0},
    [SOLID] = {"SolidThreeLinkAxle",
               WHEEL(0.9) TUBE THREE_LINKS,
               1.0,
               {0.8, 0, 0},
               {0, 1, 0},
               {0, 0, 0},
               false},
    [BELLCRANK] = {"SolidBellcrankThreeLinkAxle",
                   WHEEL(0.9) TUBE THREE_LINKS KNUCKLE(
                       "'Location Tierod': [-0.2, 0.8, 0]") ", 'Bellcrank': {" BODY
                                                            "'Location Axle': [0, 0, 0], 'Location "
                                                            "Tierod': [-0.2, "
                                                            "0, 0]}, 'Tierod': {" BODY
                                                            "'Radius': 0.02}, 'Draglink': {" BODY
                                                            "'Location Steering': [0.8, 0.2, 0], "
                                                            "'Location Bellcrank': [0, 0.2, 0]}",
                   1.0,
                   {0.8, 0, 0},
                   {0, 1, 0},
                   {0, 0, 0},
                   false},
};

typedef struct Bench {
    Arena arena;
    Reader *reader;
    Mechanism mechanism;
    Assembly assembly;
    int file_count;
} Bench;

static void bench_open(Bench *bench)
{
    *bench = (Bench){0};
    assert_ok(reader_create(&bench->arena, NULL, &bench->reader, &test_error));
    mechanism_link(&bench->mechanism, "", (Inertia){1e3, .tensor = mat_diagonal(vec3(1, 1, 1))});
    bench->mechanism.links.items[CHASSIS].body.fixed = true;
}

static Node bench_file(Bench *bench, const char *type, const char *template_name, const char *keys)
{
    char text[4096], name[32];
    assert_that(text_format(text, sizeof text, "{'Type': '%s', 'Template': '%s', %s}", type,
                            template_name, keys));
    for (char *at = text; (at = strchr(at, '\''));) {
        *at = '"';
    }
    text_format(name, sizeof name, "part%d.json", bench->file_count++);
    return reader_open(bench->reader, scratch_text(name, text));
}

static void bench_suspend(Bench *bench, const Suspension *suspension)
{
    const Node file = bench_file(bench, "Suspension", suspension->template_name, suspension->keys);
    suspension_read(file, &bench->mechanism, vec3(0, 0, 0),
                    bench->mechanism.gear_count ? bench->mechanism.gears[0].link : NO_LINK);
}

/* The chassis stands askew, so that nothing passes by lying along the world's axes. */
static void bench_start(Bench *bench)
{
    assert_ok(reader_status(bench->reader, &test_error));
    Dynamics *dynamics = NULL;
    assert_ok(dynamics_create(vec3(0, 0, 0), &dynamics, &test_error));
    const Pose pose = pose_of(vec3(3, -2, 1), quat_from_angles(vec3(0.3, -0.2, 2.0)));
    assert_ok(assembly_build(&bench->mechanism, dynamics, pose, &bench->assembly, &test_error));
    assert_ok(dynamics_commit(dynamics, &test_error));
}

/* Pushes each wheel up until all is at rest. */
static void bench_load(Bench *bench, double left, double right)
{
    const Assembly *assembly = &bench->assembly;
    const Vec3 up = assembly_state(assembly, CHASSIS)->axes.z;
    for (int step = 0; step < 600; step++) {
        for (int i = 0; i < 2; i++) {
            const LinkIndex link = bench->mechanism.hubs[i].spindle;
            const BodyState *spindle = assembly_state(assembly, link);
            const Vec3 force =
                vec_add_scaled(vec_scale(up, i == LEFT ? left : right), spindle->velocity, -500.0);
            dynamics_apply_force(assembly->dynamics, assembly_body(assembly, link), force,
                                 spindle->center);
        }
        assembly_apply_forces(assembly);
        BodyIndex culprit;
        assert_ok(dynamics_step(assembly->dynamics, 0.002, &culprit, &test_error));
    }
    assert_between(dynamics_largest_gap(assembly->dynamics), 0.0, 1e-5);
}

static void bench_close(Bench *bench)
{
    dynamics_destroy(bench->assembly.dynamics);
    reader_destroy(bench->reader);
    mechanism_free(&bench->mechanism);
    arena_free(&bench->arena);
}

static Vec3 axle_of(const Bench *bench, int hub)
{
    return mat_unapply(
        assembly_state(&bench->assembly, CHASSIS)->axes,
        assembly_state(&bench->assembly, bench->mechanism.hubs[hub].spindle)->axes.y);
}

static double travel_of(const Bench *bench, int hub)
{
    return assembly_hub_position(&bench->assembly, hub).z;
}

static Vec3 mirror(Vec3 v)
{
    return vec3(v.x, -v.y, v.z);
}

static void assert_follows_its_path(const Suspension *suspension)
{
    const double travel = 0.08;
    const double load = STIFFNESS * square(suspension->motion_ratio) * travel;
    Bench bench;
    bench_open(&bench);
    bench_suspend(&bench, suspension);
    bench_start(&bench);
    bench_load(&bench, load, load);

    Vec3 center = vec3(0, 0.9, travel);
    Vec3 axle = vec3(0, 1, 0);
    if (vec_length(suspension->axis) > 0.0) {
        const Vec3 arm = vec_sub(suspension->swung, suspension->pivot);
        const Quat swing =
            quat_about(suspension->axis, asin(travel / vec_cross(suspension->axis, arm).z));
        center = vec_add(vec3(0, 0.9, 0), vec_sub(quat_rotate(swing, arm), arm));
        axle = suspension->tilts ? quat_rotate(swing, axle) : axle;
    }
    const double off = greater(
        greater(vec_distance(assembly_hub_position(&bench.assembly, LEFT), center),
                vec_distance(assembly_hub_position(&bench.assembly, RIGHT), mirror(center))),
        0.05 * greater(vec_distance(axle_of(&bench, LEFT), axle),
                       vec_distance(axle_of(&bench, RIGHT), vec_neg(mirror(axle)))));
    if (off > 2.5e-4) {
        check_failed(__FILE__, __LINE__, "%s is %g m off its path", suspension->template_name, off);
    }
    bench_close(&bench);
}

TEST(each_wheel_follows_its_linkage_and_rises_by_its_wheel_rate)
{
    for (int i = 0; i < SUSPENSION_COUNT; i++) {
        assert_follows_its_path(&suspensions[i]);
    }
}

TEST(a_macpherson_strut_leans_towards_its_top_mount)
{
    const Suspension strut = {
        "MacPhersonStrut",
        .keys = WHEEL(0.8) UPRIGHT WISHBONE("Control Arm", 0)
            TIE_ROD("") ", 'Strut': {" BODY
                        "'Radius': 0.03}, 'Spring': {'Location Chassis': [0, 0.8, 0.7], "
                        "'Location Upright': [0, 0.8, 0.2], 'Spring Coefficient': 1e5, 'Free "
                        "Length': 0.5}" STRUT("Shock", 0, 0.8, "Location Upright", DAMPER)};
    Bench bench;
    bench_open(&bench);
    bench_suspend(&bench, &strut);
    bench_start(&bench);
    bench_load(&bench, 8000.0, 0.0);
    const Vec3 ball = assembly_hub_position(&bench.assembly, LEFT);
    assert_within_percent(ball.z, 8000.0 / STIFFNESS, 1.0);
    assert_near(vec_distance(ball, vec3(0, 0.3, 0)), 0.5, 1e-5);
    assert_near(vec_dot(axle_of(&bench, LEFT), vec_unit(vec_sub(vec3(0, 0.8, 0.7), ball))), 0,
                1e-5);
    assert_near(travel_of(&bench, RIGHT), 0.0, 1e-6);
    bench_close(&bench);
}

TEST(a_rigid_suspension_keeps_its_camber_and_toe_under_any_load)
{
    const Suspension rigid = {"RigidSuspension",
                              .keys = WHEEL(0.9) ", 'Camber Angle (deg)': 3, 'Toe Angle (deg)': 2"};
    Bench bench;
    bench_open(&bench);
    bench_suspend(&bench, &rigid);
    bench_start(&bench);
    bench_load(&bench, 9000.0, 0.0);
    assert_near(travel_of(&bench, LEFT), 0.0, 1e-6);
    /* The fronts of the wheels point in, and their tops lean out. */
    assert_near(assembly_steer_angle(&bench.assembly, LEFT), radians(-2.0), 1e-6);
    assert_near(assembly_steer_angle(&bench.assembly, RIGHT), radians(2.0), 1e-6);
    assert_near(axle_of(&bench, LEFT).z, -sin(radians(3.0)), 1e-6);
    assert_near(axle_of(&bench, RIGHT).z, sin(radians(3.0)), 1e-6);
    bench_close(&bench);
}

TEST(a_solid_axle_rolls_against_its_springs_lever)
{
    for (int i = LEAF; i <= BELLCRANK; i++) {
        Bench bench;
        bench_open(&bench);
        bench_suspend(&bench, &suspensions[i]);
        bench_start(&bench);
        bench_load(&bench, 250.0, -250.0);
        const double expected = 250.0 / (STIFFNESS * square(0.45 / 0.9));
        assert_within_percent(travel_of(&bench, LEFT), expected, 1.5);
        assert_within_percent(travel_of(&bench, RIGHT), -expected, 1.5);
        assert_within_percent(axle_of(&bench, LEFT).z, expected / 0.9, 1.5);
        bench_close(&bench);
    }
}

TEST(an_antiroll_bar_stiffens_roll_but_not_heave)
{
    Bench bench;
    bench_open(&bench);
    bench_suspend(&bench, &suspensions[DOUBLE]);
    antiroll_read(bench_file(&bench, "Antirollbar", "AntirollBarRSD",
                             "'Arm': {" BODY "'Length': 0.55, 'Width': 0.25}, 'Droplink': "
                             "{'Height': -1}, 'RSD': {'Spring Coefficient': 5000, 'Damping "
                             "Coefficient': 5}"),
                  &bench.mechanism, vec3(-0.25, 0, 1));
    bench_start(&bench);
    bench_load(&bench, 500.0, 500.0);
    assert_within_percent(travel_of(&bench, LEFT), 500.0 / (0.25 * STIFFNESS), 1.0);

    /* In roll both halves twist the spring, each by its drop link's travel over its crank. */
    bench_load(&bench, 500.0, -500.0);
    const double bar_rate = 2.0 * 5000.0 * square(0.5 / 0.25);
    assert_within_percent(travel_of(&bench, LEFT), 500.0 / (0.25 * STIFFNESS + bar_rate), 1.0);
    bench_close(&bench);
}

/* Each linkage is a parallelogram, so both wheels take the angle that is expected. */
static void assert_steers(const char *template_name, const char *keys, int suspension,
                          double expected, double tolerance)
{
    Bench bench;
    bench_open(&bench);
    steering_read(bench_file(&bench, "Steering", template_name, keys), &bench.mechanism,
                  pose_identity());
    bench_suspend(&bench, &suspensions[suspension]);
    bench_start(&bench);
    for (int lock = 1; lock >= -1; lock -= 2) {
        assembly_steer(&bench.assembly, lock);
        bench_load(&bench, 0.0, 0.0);
        assert_near(assembly_steer_angle(&bench.assembly, LEFT), lock * expected, tolerance);
        assert_near(assembly_steer_angle(&bench.assembly, RIGHT), lock * expected, tolerance);
    }
    bench_close(&bench);
}

TEST(a_pitman_arm_turns_the_wheels_by_its_own_angle)
{
    const char *keys =
        "'Steering Link': {" BODY "'COM': [-0.15, 0, 0]}, 'Pitman Arm': {" BODY "'COM': [-0.07, "
        "0.2, 0]}, 'Revolute Joint': {'Location': [0, 0.2, 0], 'Direction': [0, 0, -1], 'Maximum "
        "Angle (deg)': 20}, 'Universal Joint': {'Location': [-0.15, 0.2, 0], 'Direction Arm': [0, "
        "0, 1], 'Direction Link': [1, 0, 0]}, 'Revolute-Spherical Joint': {'Location Chassis': [0, "
        "-0.2, 0], 'Location Link': [-0.15, -0.2, 0], 'Direction': [0, 0, 1]}, 'Tierod Locations': "
        "{'Pitman Side': [-0.15, 0.3, 0], 'Idler Side': [-0.15, -0.3, 0]}";
    assert_steers("PitmanArm", keys, DOUBLE, radians(20.0), 1e-4);
    assert_steers("PitmanArm", keys, MULTI, radians(20.0), 1e-4);
}

TEST(a_rack_moves_by_the_arc_of_its_pinion)
{
    const char *keys = "'Steering Link': {" BODY "'COM': 0, 'Length': 0.6}, 'Pinion': {'Radius': "
                       "0.02, 'Maximum Angle (deg)': 90}";
    const double expected = asin(0.02 * 0.5 * PI / 0.15);
    assert_steers("RackPinion", keys, DOUBLE_WITH_ROD, expected, 2e-4);
    assert_steers("RackPinion", keys, SINGLE, expected, 2e-4);
}

#define ROTARY_ARM(x, y, end)                                                                    \
    "'Pitman Arm': {" BODY "'Point of Rotation': [" #x ", " #y ", 0], 'Point to Draglink': [" #x \
    ", " #end ", 0], 'Axis of Rotation': [0, 0, -1], 'Maximum Angle (deg)': 20}"

TEST(a_rotary_arm_steers_both_kinds_of_solid_axle)
{
    assert_steers("RotaryArm", ROTARY_ARM(40, 0.8, 0.6), TOE_BAR, radians(20.0), 1e-4);
    assert_steers("RotaryArm", ROTARY_ARM(0.8, 0, 0.2), BELLCRANK, radians(20.0), 1e-4);
}

/* The angles that Chrono::Vehicle 10 adds to the Gator's wheels, by the heading that it starts at.
 */
TEST(a_stock_single_wishbone_toes_in_as_chronos_does)
{
    static const double cases[][3] = {
        {0, -0.0183, 0.0}, {30, -0.0171, 0.0012}, {90, -0.0092, 0.0092}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        bench_open(&bench);
        bench.mechanism.stock = true;
        bench.mechanism.start_heading = radians(cases[i][0]);
        suspension_read(reader_open(bench.reader, "gator/json/Gator_SingleWishboneFront.json"),
                        &bench.mechanism, vec3(0, 0, 0), NO_LINK);
        bench_start(&bench);
        assert_near(assembly_steer_angle(&bench.assembly, LEFT), cases[i][1], 1e-3);
        assert_near(assembly_steer_angle(&bench.assembly, RIGHT), cases[i][2], 1e-3);
        bench_close(&bench);
    }
}

static double force_of(const char *keys, double length, double rate)
{
    Bench bench;
    bench_open(&bench);
    const StrutLaw law = strut_law_read(bench_file(&bench, "", "", keys));
    assert_ok(reader_status(bench.reader, &test_error));
    const double force = strut_force(&law, length, rate);
    bench_close(&bench);
    return force;
}

TEST(springs_and_dampers_follow_chronos_laws)
{
    const char *linear = "'Spring Coefficient': 1000, 'Free Length': 0.5, 'Preload': 30, 'Damping "
                         "Coefficient': 10, 'Minimum Length': 0.3, 'Maximum Length': 0.6";
    assert_near(force_of(linear, 0.4, 2.0), 30.0 + 100.0 - 20.0, 1e-9);
    assert_near(force_of(linear, 0.275, 0.0), 30.0 + 225.0 + 3500.0, 1e-6);
    assert_near(force_of(linear, 0.605, 0.0), 30.0 - 105.0 - 500.0, 1e-6);
    assert_near(force_of(linear, 0.7, 0.0), 30.0 - 200.0 - 125000.0, 1e-6);

    const char *curves =
        "'Spring Curve Data': [[0.1, 50], [-0.1, -400], [0, 0]], 'Free Length': 1, "
        "'Damping Curve Data': [[-1, -10], [1, 70]]";
    assert_near(force_of(curves, 0.95, 0.5), 200.0 - 50.0, 1e-9);
    assert_near(force_of(curves, 0.5, -9.0), 400.0 + 10.0, 1e-9);

    const char *degressive =
        "'Damping Coefficient': 600, 'Degressivity Compression': 1, 'Degressivity Expansion': 2.5";
    assert_near(force_of(degressive, 1.0, -2.0), 400.0, 1e-9);
    assert_near(force_of(degressive, 1.0, 2.0), -200.0, 1e-9);

    const char *map =
        "'Deformation': [0.2, 0.4], 'Map Data': [[-1, -10, -30], [0, 0, 0], [2, 4, 12]]";
    assert_near(force_of(map, 0.3, -0.5), 10.0, 1e-9);
    assert_near(force_of(map, 0.5, 4.0), -32.0, 1e-9);
}

TEST(a_bushing_gives_by_its_stiffness)
{
    char keys[2048];
    const char *stiff = suspensions[SEMI_TRAILING].keys;
    const char *arm = strstr(stiff, "'COM': [0.2");
    text_format(keys, sizeof keys,
                "%.*s'Bushing Data': {'Stiffness Linear': 1e5, 'Damping Linear': 3e3, 'Stiffness "
                "Rotational': 1e9, 'Damping Rotational': 1e5}, %s",
                (int)(arm - stiff), stiff, arm);
    Bench bench;
    bench_open(&bench);
    bench_suspend(&bench, &(Suspension){"SemiTrailingArm", .keys = keys});
    bench_start(&bench);
    bench_load(&bench, 500.0, 500.0);
    /* The spring, half way along the arm, takes twice the load, and the bushing the rest. */
    const double at_spring = 1000.0 / STIFFNESS;
    const double at_bushing = -500.0 / 1e5;
    assert_within_percent(travel_of(&bench, LEFT), 2.0 * at_spring - at_bushing, 1.0);
    bench_close(&bench);
}

RUN_TESTS(CASE(each_wheel_follows_its_linkage_and_rises_by_its_wheel_rate),
          CASE(a_macpherson_strut_leans_towards_its_top_mount),
          CASE(a_rigid_suspension_keeps_its_camber_and_toe_under_any_load),
          CASE(a_solid_axle_rolls_against_its_springs_lever),
          CASE(an_antiroll_bar_stiffens_roll_but_not_heave),
          CASE(a_pitman_arm_turns_the_wheels_by_its_own_angle),
          CASE(a_rack_moves_by_the_arc_of_its_pinion),
          CASE(a_rotary_arm_steers_both_kinds_of_solid_axle),
          CASE(a_stock_single_wishbone_toes_in_as_chronos_does),
          CASE(springs_and_dampers_follow_chronos_laws), CASE(a_bushing_gives_by_its_stiffness))
