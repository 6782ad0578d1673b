#include "drive/proving_ground.h"

static const double PARKED = 1e-3; /* m/s */
static const char *const BOTH_TIRES[] = {RIGID_TIRE, TMEASY_TIRE};

/* Under a sanitizer the second tyre does for both. */
static size_t first_tire(void)
{
    return test_is_sanitized() ? 1 : 0;
}

static double weight_of(const strand_world *world)
{
    strand_id car;
    assert_ok(strand_world_find(world, "car", &car, &test_error));
    return 9.81 * strand_vehicle_describe(world, car)->mass;
}

static double total(const strand_world *world, const char *quantity)
{
    double sum = 0;
    for (int wheel = 0; wheel < 4; wheel++) {
        sum += get_wheel(world, wheel, quantity);
    }
    return sum;
}

static strand_obstacle_def box(Vec3 position, Vec3 dimensions)
{
    DEFAULTS(obstacle, def);
    def.shape = STRAND_SHAPE_BOX;
    def.position = position;
    def.dimensions = dimensions;
    def.surface = STRAND_SURFACE_PLANKS;
    def.friction = 0.8;
    return def;
}

static void assert_parks(Trial trial)
{
    strand_world *world = trial_create(trial);
    run_for(world, test_is_sanitized() ? 2 : 4);
    const double speed = creep(world);
    print_message("moves %.4f mm/s\n", 1e3 * speed);
    assert_between(speed, 0, PARKED);
    strand_world_destroy(world);
}

TEST(it_parks_on_ten_degrees_on_either_tyre_and_either_ground)
{
    for (size_t i = first_tire(); i < COUNT_OF(BOTH_TIRES); i++) {
        assert_parks((Trial){.tire = BOTH_TIRES[i], .climb_deg = 10, .stock = true});
        assert_parks((Trial){.tire = BOTH_TIRES[i], .climb_deg = 10, .soil = STRAND_SOIL_DUNE});
    }
    assert_parks((Trial){.tire = TMEASY_TIRE, .climb_deg = -10});
    assert_parks((Trial){.tire = TMEASY_TIRE, .bank_deg = 10});
}

TEST(it_parks_on_every_other_kind_of_tyre)
{
    assert_parks((Trial){.tire = "hmmwv/tire/HMMWV_FialaTire.json", .climb_deg = 10});
    assert_parks((Trial){.tire = "hmmwv/tire/HMMWV_Pac02Tire.json", .climb_deg = 10});
    assert_parks((Trial){.tire = "hmmwv/tire/HMMWV_TMsimpleTire.json", .climb_deg = 10});
}

TEST(only_without_assists_do_the_wheels_chatter_as_in_chrono)
{
    for (int stock = 0; stock < 2; stock++) {
        strand_world *world =
            trial_create((Trial){.tire = TMEASY_TIRE, .speed = 4, .stock = stock});
        set(world, "car.selector", STRAND_SELECTOR_NEUTRAL);
        run_for(world, 1);
        Range slip = RANGE("car.wheel0.slip");
        run_watching(world, 0.2, &slip, 1);
        assert_between(slip.most - slip.least, stock ? 0.05 : 0, stock ? 1 : 1e-3);
        strand_world_destroy(world);
    }
}

TEST(on_ice_it_slides_as_coulomb_says)
{
    strand_world *world =
        trial_create((Trial){.tire = RIGID_TIRE, .friction = 0.1, .climb_deg = -10, .stock = true});
    run_for(world, 2);
    const double before = get(world, "car.speed");
    run_for(world, 1);
    assert_within_percent(get(world, "car.speed") - before,
                          9.81 * (sin(radians(10)) - 0.1 * cos(radians(10))), 2);
    assert_near(get_wheel(world, 0, "spin"), 0, 0.01);
    assert_near(get_wheel(world, 0, "slip"), -1, 0.01);
    strand_world_destroy(world);
}

TEST(the_wheel_channels_balance_gravity_on_a_slope)
{
    strand_world *world =
        trial_create((Trial){.tire = TMEASY_TIRE, .climb_deg = 10, .stock = true});
    run_for(world, 4);
    const double downhill = weight_of(world) * sin(radians(10));
    assert_within_percent(total(world, "load"), weight_of(world) * cos(radians(10)), 0.2);
    assert_within_percent(total(world, "force_x"), downhill, 0.5);
    assert_within_percent(total(world, "traction"), downhill, 3);
    const double arm = 0.4699 - total(world, "deflection") / 4;
    assert_within_percent(total(world, "torque") - total(world, "brake_torque"), downhill * arm, 3);
    assert_near(get_wheel(world, 0, "contact_z"), 0, 1e-9);
    assert_near(get_wheel(world, 0, "contact_x"), get(world, "car.x") + 1.67, 0.1);
    strand_world_destroy(world);
}

TEST(it_parks_on_a_sloping_box)
{
    strand_obstacle_def ramp = box(vec3(0, 0, 2), vec3(14, 4.5, 0.4));
    ramp.rotation_deg.y = -10;
    for (size_t i = first_tire(); i < COUNT_OF(BOTH_TIRES); i++) {
        strand_world *world =
            trial_create((Trial){.tire = BOTH_TIRES[i], .obstacles = &ramp, .obstacle_count = 1});
        run_for(world, 4);
        assert_between(creep(world), 0, PARKED);
        assert_near(degrees(get(world, "car.pitch")), -10, 1.5);
        assert_that(get_wheel(world, 3, "surface") == STRAND_SURFACE_PLANKS);
        strand_world_destroy(world);
    }
}

TEST(it_climbs_a_rock_and_parks_with_a_wheel_on_its_flank)
{
    DEFAULTS(obstacle, rock);
    rock.shape = STRAND_SHAPE_SPHERE;
    rock.dimensions = vec3(1.2, 1.2, 1.2);
    rock.position = vec3(3.5, 0.95, -0.42);
    rock.surface = STRAND_SURFACE_ROCK;
    for (size_t i = first_tire(); i < COUNT_OF(BOTH_TIRES); i++) {
        strand_world *world = trial_create((Trial){.tire = BOTH_TIRES[i],
                                                   .soil = STRAND_SOIL_BEACH,
                                                   .obstacles = &rock,
                                                   .obstacle_count = 1});
        while (get_wheel(world, 0, "contact_z") < 0.14) {
            cruise_step(world, 0.7);
            assert_that(strand_world_time(world) < 10);
        }
        set(world, "car.throttle", 0);
        set(world, "car.brake", 1);
        run_for(world, 4);
        assert_between(creep(world), 0, PARKED);
        assert_that(get_wheel(world, 0, "surface") == STRAND_SURFACE_ROCK);
        assert_between(get_wheel(world, 0, "contact_z"), 0.12, 0.181);
        assert_near(get_wheel(world, 0, "sinkage"), 0, 0);
        strand_world_destroy(world);
    }
}

TEST(joints_between_boxes_are_not_felt)
{
    strand_obstacle_def deck[16];
    for (size_t i = 0; i < COUNT_OF(deck); i++) {
        deck[i] = box(vec3(-3 + 1.5 * (double)i, 0, 1), vec3(1.5, 4.5, 0.3));
    }
    double roughest[2] = {0};
    for (int on_deck = 0; on_deck < 2; on_deck++) {
        strand_world *world = trial_create((Trial){.tire = TMEASY_TIRE,
                                                   .obstacles = deck,
                                                   .obstacle_count = on_deck ? COUNT_OF(deck) : 0,
                                                   .speed = 6});
        set(world, "car.selector", STRAND_SELECTOR_NEUTRAL);
        run_for(world, 1);
        while (get(world, "car.x") < 15) {
            const double before = get_wheel(world, 0, "load");
            assert_ok(strand_world_step(world, 1, &test_error));
            roughest[on_deck] =
                greater(roughest[on_deck], fabs(get_wheel(world, 0, "load") - before));
            assert_that(strand_world_time(world) < 5);
        }
        assert_near(get_wheel(world, 0, "contact_z"), on_deck ? 1.15 : 0, 1e-3);
        strand_world_destroy(world);
    }
    print_message("largest change of load in a step: %.2f N, on boxes %.2f N\n", roughest[0],
                  roughest[1]);
    assert_between(roughest[1], 0, roughest[0] + 60); /* 1 % of the load */
}

TEST(a_moving_deck_carries_the_braked_vehicle_along)
{
    strand_obstacle_def deck = box(vec3(0, 0, 1), vec3(10, 6, 0.3));
    deck.name = "deck";
    deck.mobility = STRAND_MOVED;
    strand_world *world =
        trial_create((Trial){.tire = TMEASY_TIRE, .obstacles = &deck, .obstacle_count = 1});
    run_for(world, 1);
    strand_id id;
    assert_ok(strand_world_find(world, "deck", &id, &test_error));
    assert_ok(
        strand_obstacle_move(world, id, pose_of(vec3(4, 2, 1), quat_identity()), 8, &test_error));
    run_for(world, 5);
    assert_vec_near(motion_of(world, "car").velocity, vec3(0.5, 0.25, 0), 0.002);
    assert_near(get_wheel(world, 0, "slip"), 0, 0.02);
    strand_world_destroy(world);
}

TEST(a_wheel_pushes_a_light_ball_away_without_flinging_it)
{
    DEFAULTS(obstacle, ball);
    ball.name = "ball";
    ball.shape = STRAND_SHAPE_SPHERE;
    ball.mobility = STRAND_FREE;
    ball.mass = 0.4;
    ball.dimensions = vec3(0.22, 0.22, 0.22);
    ball.position = vec3(4, 0.95, 0.11);
    strand_world *world = trial_create(
        (Trial){.tire = TMEASY_TIRE, .obstacles = &ball, .obstacle_count = 1, .speed = 3});
    double fastest = 0;
    for (int i = 0; i < 750; i++) {
        cruise_step(world, 3);
        fastest = greater(fastest, vec_length(motion_of(world, "ball").velocity));
    }
    assert_between(fastest, 1,
                   4 * 3); /* An elastic knock by the tread's front gives under 9 m/s. */
    strand_world_destroy(world);
}

static double sand_bed(double x, double y)
{
    return 4 - fabs(x + 0.3 * y - 9);
}

TEST(either_tyre_crosses_into_sand_and_out_again_without_a_jump_in_force)
{
    for (size_t i = first_tire(); i < COUNT_OF(BOTH_TIRES); i++) {
        strand_world *world = trial_create((Trial){
            .tire = BOTH_TIRES[i], .soil = STRAND_SOIL_DUNE, .is_soil = sand_bed, .speed = 2});
        run_for(world, 0.5);
        double largest_change = 0;
        double deepest = 0;
        while (get(world, "car.x") < 14) {
            const Vec3 before = {get_wheel(world, 0, "force_x"), 0, get_wheel(world, 0, "force_z")};
            cruise_step(world, 2);
            const Vec3 after = {get_wheel(world, 0, "force_x"), 0, get_wheel(world, 0, "force_z")};
            largest_change = greater(largest_change, vec_distance(before, after));
            deepest = greater(deepest, get_wheel(world, 0, "sinkage"));
            assert_that(strand_world_time(world) < 15);
        }
        print_message("largest change of force in a step: %.0f N\n", largest_change);
        assert_between(deepest, 0.05, 0.2);
        assert_between(4 * largest_change / weight_of(world), 0, i == 0 ? 0.35 : 0.1);
        assert_near(get_wheel(world, 0, "sinkage"), 0, 0);
        strand_world_destroy(world);
    }
}

static double washboard(double x, double y)
{
    (void)y;
    return x > 5 ? 0.03 * (1 - cos(2 * PI * (x - 5) / 1.2)) : 0;
}

static double cobbles(double x, double y)
{
    return x > 5 ? 0.04 * fabs(sin(PI * x / 0.25) * sin(PI * y / 0.25)) : 0;
}

TEST(rough_hard_ground_shakes_the_wheels_and_carries_the_weight)
{
    Relief *const reliefs[] = {washboard, cobbles};
    for (size_t i = test_is_sanitized() ? 3 : 0; i < 2 * COUNT_OF(reliefs); i++) {
        strand_world *world = trial_create(
            (Trial){.tire = BOTH_TIRES[i % 2], .relief = reliefs[i / 2], .x = 2, .speed = 4});
        double mean = 0;
        double most = 0;
        for (int step = 0; step < 2500; step++) {
            cruise_step(world, 4);
            mean += total(world, "force_z") / 2500;
            most = greater(most, get_wheel(world, 0, "load"));
        }
        print_message("peak load %.1f static, speed %.2f\n", 4 * most / weight_of(world),
                      get(world, "car.speed"));
        assert_within_percent(mean, weight_of(world), 2);
        assert_between(4 * most / weight_of(world), 1.2, i % 2 == 0 ? 12 : 3);
        assert_near(get(world, "car.speed"), 4, 1);
        assert_near(get(world, "car.y"), 0, 1.5);
        strand_world_destroy(world);
    }
}

TEST(a_restore_goes_on_alike_with_wheels_on_sand_and_on_a_box)
{
    const strand_obstacle_def plank = box(vec3(2, 1, 0), vec3(10, 1, 0.1));
    const Trial trial = {
        .tire = TMEASY_TIRE, .soil = STRAND_SOIL_DUNE, .obstacles = &plank, .obstacle_count = 1};
    strand_world *world = trial_create(trial);
    strand_world *twin = trial_create(trial);
    set(world, "car.throttle", 1);
    set(world, "car.locks", 1);
    run_for(world, 1);
    assert_twin_goes_on_alike(world, twin, 1);
    strand_world_destroy(world);
    strand_world_destroy(twin);
}

RUN_TESTS(CASE(it_parks_on_ten_degrees_on_either_tyre_and_either_ground),
          CASE(it_parks_on_every_other_kind_of_tyre),
          CASE(only_without_assists_do_the_wheels_chatter_as_in_chrono),
          CASE(on_ice_it_slides_as_coulomb_says),
          CASE(the_wheel_channels_balance_gravity_on_a_slope), CASE(it_parks_on_a_sloping_box),
          CASE(it_climbs_a_rock_and_parks_with_a_wheel_on_its_flank),
          CASE(joints_between_boxes_are_not_felt),
          CASE(a_moving_deck_carries_the_braked_vehicle_along),
          CASE(a_wheel_pushes_a_light_ball_away_without_flinging_it),
          CASE(either_tyre_crosses_into_sand_and_out_again_without_a_jump_in_force),
          CASE(rough_hard_ground_shakes_the_wheels_and_carries_the_weight),
          CASE(a_restore_goes_on_alike_with_wheels_on_sand_and_on_a_box))
