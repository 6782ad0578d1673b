// The plugin's logic, driven as its shell drives it.
#include "driver.hpp"
#include "effects.hpp"
#include "hud.hpp"
#include "scenery.hpp"
#include "terrain.hpp"

#include <strand/weather.h>
#include <strand/world.h>

#include <atomic>
#include <thread>

extern "C" {
#include "support/check.h"
#include "support/places.h"
}

using namespace strand_bridge;

namespace
{

constexpr double frame = 1.0 / 30;

#define assert_done(session, call) \
    ((session).call ? (void)0 : check_failed(__FILE__, __LINE__, "%s", (session).error()))
#define assert_fails(session, call, part) \
    (assert_that(!(session).call), assert_contains((session).error(), part))

Setup car_on(Ground ground)
{
    Setup setup;
    setup.ground = ground;
    setup.things = {{Kind::vehicle, "car", "hmmwv", {500, 300, 0}, 90}};
    return setup;
}

Setup everything()
{
    Setup setup = car_on(Ground::hard);
    setup.sea = true;
    setup.sea_level = 500;
    setup.swell = 40;
    setup.time_of_day = 22;
    setup.things.push_back({Kind::parasail, "canopy", "", {3000, 0, 0}, 0});
    setup.things.push_back({Kind::drone, "drone", "", {0, -800, 2000}, 0});
    setup.things.push_back({Kind::figure, "anna", "person", {100, 200, 0}, -45});
    return setup;
}

double value(Session &session, const char *channel)
{
    double found = 0;
    assert_done(session, get(channel, found));
    return found;
}

Pose pose(Session &session, const char *name)
{
    Pose found = {};
    assert_done(session, pose(name, found));
    return found;
}

void play(Session &session, double seconds)
{
    for (int i = 0; i < seconds / frame; i++) {
        assert_done(session, advance(frame));
    }
}

void hold(Session &session, Driver &driver, const char *name, const Demand &demand, double seconds)
{
    for (int i = 0; i < seconds / frame; i++) {
        driver.drive(session, name, demand, frame);
        assert_done(session, advance(frame));
    }
}

Demand pressing(Action action, double amount = 1)
{
    Demand demand = {};
    demand[action] = amount;
    return demand;
}

// Unreal's front of a triangle, twice as long as its area.
Vec3 front_of(const Mesh &mesh, size_t index)
{
    const auto corner = [&](size_t i) {
        return mesh.vertices.at(mesh.indices[index + i]).position;
    };
    return vec_cross(vec_sub(corner(2), corner(0)), vec_sub(corner(1), corner(0)));
}

// The share of the area that faces the way of its normals.
double share_facing_out(const Mesh &mesh)
{
    double out = 0;
    double all = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3 front = front_of(mesh, i);
        all += vec_length(front);
        out += vec_dot(front, mesh.vertices[mesh.indices[i]].normal) > 0 ? vec_length(front) : 0;
    }
    return out / all;
}

// The engine's side of the terrain: what each slot shows.
struct Slots {
    Terrain terrain;
    std::vector<Mesh> meshes;

    size_t update(const Session &session, Vec3 eye)
    {
        const std::vector<Patch> &patches = terrain.update(session.world(), eye);
        for (const Patch &patch : patches) {
            assert_that(patch.slot <= meshes.size());
            meshes.resize(std::max(meshes.size(), patch.slot + 1));
            meshes[patch.slot] = patch.mesh;
        }
        return patches.size();
    }

    // How many patches cover the place. The last one's vertex nearest to it goes to `nearest`.
    int covering(Vec3 place, Vec3 &nearest) const
    {
        int count = 0;
        for (const Mesh &mesh : meshes) {
            if (mesh.vertices.empty()) {
                continue;
            }
            const Vec3 first = mesh.vertices.front().position;
            const Vec3 last = mesh.vertices.back().position;
            if (place.x >= first.x && place.x < last.x && place.y <= first.y && place.y > last.y) {
                const auto line = [](double share) { return 1 + std::lround(32 * share); };
                nearest = mesh.vertices[35 * line((place.y - first.y) / (last.y - first.y)) +
                                        line((place.x - first.x) / (last.x - first.x))]
                              .position;
                count++;
            }
        }
        return count;
    }

    // Asserts that one patch covers each place round the eye, with the world's own heights, and
    // returns the lowest of those in cm.
    double assert_is_ground(const Session &session, Vec3 eye, double reach) const
    {
        double lowest = INFINITY;
        for (int i = 0; i < 4000; i++) {
            const Vec3 place =
                vec_add_scaled(eye, vec3(std::cos(i), std::sin(i), 0), reach * (i + 0.37) / 4000);
            Vec3 vertex = {};
            assert_near(covering(place, vertex), 1, 0);
            const Vec3 at = strand_position_from(STRAND_UNREAL, vertex);
            strand_ground_point ground;
            assert_ok(
                strand_ground_sample(session.world(), at.x, at.y, true, &ground, &test_error));
            assert_near(at.z, ground.height, 1e-4);
            lowest = std::min(lowest, vertex.z);
        }
        return lowest;
    }
};

double loudness(const Voice &voice)
{
    float samples[4800];
    voice.read(samples, 4800);
    double most = 0;
    for (const float sample : samples) {
        most = std::max<double>(most, std::abs(sample));
    }
    return most;
}

} // namespace

TEST(things_begin_where_the_level_has_them)
{
    Session session;
    assert_done(session, open(everything()));
    assert_near(session.things().size(), 5, 0);
    const Pose car = pose(session, "car");
    assert_vec_near(vec_flat(car.position), vec3(500, 300, 0), 1);
    assert_vec_near(quat_rotate(car.rotation, vec3(1, 0, 0)), vec3(0, 1, 0), 0.1);
    assert_near(value(session, "car.y"), -3, 0.01);
    assert_vec_near(pose(session, "drone").position, vec3(0, -800, 2000), 0.01);
    assert_near(pose(session, "boat").position.z, 500, 40);
    assert_vec_near(quat_rotate(pose(session, "anna").rotation, vec3(1, 0, 0)),
                    vec_unit(vec3(1, -1, 0)), 1e-6);

    assert_done(session, send("anna", vec3(100, 400, 0), 300));
    assert_done(session, fly("drone", STRAND_MISSION_GO_TO, vec3(0, 5000, 2000), ""));
    play(session, 1.5);
    assert_vec_near(pose(session, "anna").position, vec3(100, 400, 0), 30);
    assert_between(pose(session, "drone").position.y, -750, 0);
}

TEST(mistakes_are_named_and_a_closed_session_is_harmless)
{
    Session session;
    Setup setup = car_on(Ground::hard);
    setup.things[0].variant = "hmmwv\",\"x\":\"\n";
    assert_fails(session, open(setup), "preset");
    setup = car_on(Ground::hard);
    setup.things[0].yaw_deg = NAN;
    assert_fails(session, open(setup), "heading_deg");
    setup = everything();
    setup.things.push_back({Kind::parasail, "second", "", {}, 0});
    assert_fails(session, open(setup), "one boat");
    setup.scenario = "Content/lost.lua";
    setup.folder = scratch_path("");
    assert_fails(session, open(setup), "/Content/lost.lua");

    Pose nowhere;
    View view;
    assert_that(!session.advance(frame) && !session.reset() && !session.pose("car", nowhere));
    assert_that(!session.view(STRAND_VIEW_DIRECTED, 1, view) && !session.next_event());
    assert_that(session.things().empty() && Terrain().update(session.world(), {}).empty());
    Demand all;
    all.fill(1);
    Driver().drive(session, "car", all, frame);
    assert_near(loudness(session.voice(0)), 0, 0);

    assert_done(session, open(car_on(Ground::hard)));
    assert_fails(session, set("car.trottle", 1), "car.throttle");
    assert_fails(session, set_label("car.selector", "X"), "D");
    assert_fails(session, load(scratch_path("none.save")), "none.save");
    assert_done(session, set_label("car.selector", "R"));
    assert_near(value(session, "car.selector"), 1, 0);
}

TEST(keys_drive_and_the_right_key_turns_right)
{
    Session session;
    Driver driver;
    Setup setup;
    setup.scenario = "slalom";
    setup.overrides = {"gates=2"};
    assert_done(session, open(setup));
    hold(session, driver, "car", pressing(stick_steering, 0.1), 0.2);
    assert_near(value(session, "car.autopilot"), 1, 0);
    const strand_event *event = session.next_event();
    assert_that(event != nullptr);
    assert_string_equal(event->type, "scene_start");

    Demand demand = pressing(key_throttle);
    demand[key_steering] = 1;
    hold(session, driver, "car", demand, 0.1);
    assert_between(value(session, "car.steering"), -0.5, -0.01);
    hold(session, driver, "car", demand, 2.5);
    assert_near(value(session, "car.autopilot"), 0, 0);
    assert_between(pose(session, "car").position.y, 30, 1000);
    hold(session, driver, "car", pressing(stick_steering, -1), frame);
    assert_near(value(session, "car.steering"), 1, 0);

    hold(session, driver, "car", pressing(toggle_reverse), 4 * frame);
    assert_near(value(session, "car.selector"), 1, 0);
    hold(session, driver, "car", pressing(hand_over), 2 * frame);
    assert_near(value(session, "car.autopilot"), 1, 0);
    hold(session, driver, "car", pressing(next_camera), frame);
    assert_near(strand_show_view(session.show()), STRAND_VIEW_DRIVER, 0);
    hold(session, driver, "car", pressing(reset_world), frame);
    assert_between(strand_world_time(session.world()), 0, frame);

    assert_done(session, open(everything()));
    hold(session, driver, "boat", pressing(trigger_brake), frame);
    assert_near(value(session, "boat.throttle"), -1, 0);
    for (int action = 0; action < action_count; action++) {
        assert_that(std::any_of(default_bindings().begin(), default_bindings().end(),
                                [action](const Binding &each) { return each.action == action; }));
    }
}

TEST(the_patches_follow_ruts_resets_and_loads)
{
    Session session;
    Slots slots;
    assert_done(session, open(car_on(Ground::dune)));
    assert_done(session, set("car.throttle", 0.6));
    slots.update(session, {});
    for (int i = 0; i < 75; i++) {
        play(session, frame);
        slots.update(session, pose(session, "car").position);
    }
    const Vec3 eye = pose(session, "car").position;
    const double deepest = slots.assert_is_ground(session, eye, 500);
    assert_between(deepest, -30, -2);
    assert_near(slots.update(session, eye), 0, 0);

    // While the eye rests, only what lies round the wheels is rebuilt.
    Terrain resting = slots.terrain;
    play(session, frame);
    const std::vector<Patch> &rebuilt = resting.update(session.world(), eye);
    assert_that(!rebuilt.empty());
    for (const Patch &patch : rebuilt) {
        assert_vec_near(patch.mesh.vertices.at(35 * 17 + 17).position, eye, 500);
    }
    slots.update(session, eye);
    const double saved = slots.assert_is_ground(session, eye, 500);

    assert_done(session, save(scratch_path("ruts.save")));
    assert_done(session, reset());
    slots.update(session, eye);
    assert_near(slots.assert_is_ground(session, eye, 500), 0, 0);
    const size_t pool = slots.meshes.size();
    assert_done(session, load(scratch_path("ruts.save")));
    slots.update(session, eye);
    assert_near(slots.assert_is_ground(session, eye, 500), saved, 0);
    assert_near(slots.meshes.size(), pool, 0);
}

TEST(the_island_is_covered_once_and_its_props_are_sent_once)
{
    Session session;
    Slots slots;
    Setup setup;
    setup.ground = Ground::island;
    assert_done(session, open(setup));
    for (const Vec3 eye : {vec3(0, 0, 0), vec3(21000, -30000, 0)}) {
        slots.update(session, eye);
        slots.assert_is_ground(session, eye, 300000);
        slots.assert_is_ground(session, eye, 10000);
    }
    assert_between(slots.meshes.size(), 50, 300);
    for (const Mesh &mesh : slots.meshes) {
        const size_t middle = size_t{6} * (34 * 17 + 17);
        assert_that(mesh.indices.empty() || front_of(mesh, middle).z > 0);
    }
    Scenery scenery;
    assert_that(scenery.update(session.show(), &test_error));
    play(session, frame);
    assert_that(scenery.update(session.show(), &test_error) && !scenery.layers().empty());
    for (const Layer &layer : scenery.layers()) {
        assert_that(!layer.changed);
    }
}

TEST(models_face_outward_and_stand_on_their_bodies)
{
    Session session;
    Scenery scenery;
    assert_done(session, open(everything()));
    play(session, 0.2);
    assert_that(scenery.update(session.show(), &test_error));
    const Vec3 anna = pose(session, "anna").position;
    const Pose wheel = pose(session, "car.wheel1");
    bool found_wheel = false;
    bool found_anna = false;
    uint32_t flags = 0;
    for (const Layer &layer : scenery.layers()) {
        flags |= layer.flags;
        const std::vector<Detail> details = details_of(session.show(), layer.model);
        assert_between(share_facing_out(layer.deforms ? layer.mesh : details[0].mesh), 0.8, 1);
        for (size_t i = 1; i < details.size(); i++) {
            assert_that(details[i].screen_size > 0 &&
                        details[i].screen_size < details[i - 1].screen_size);
        }
        for (const Instance &each : layer.instances) {
            found_wheel |= vec_distance(each.pose.position, wheel.position) < 0.01 &&
                           std::abs(quat_dot(each.pose.rotation, wheel.rotation)) > 0.9999;
        }
        found_anna |=
            layer.deforms && std::all_of(layer.mesh.vertices.begin(), layer.mesh.vertices.end(),
                                         [anna](const Vertex &each) {
                                             return vec_distance(each.position, anna) < 210;
                                         });
    }
    assert_that(found_wheel && found_anna);
    assert_near(flags, STRAND_INSTANCE_OF_DRIVER | STRAND_INSTANCE_OF_DRONE, 0);

    assert_done(session, set("anna.visible", 0));
    play(session, frame);
    assert_that(scenery.update(session.show(), &test_error));
    assert_that(
        std::any_of(scenery.layers().begin(), scenery.layers().end(), [](const Layer &layer) {
            return layer.changed && layer.deforms && layer.mesh.vertices.empty();
        }));
}

TEST(sea_spray_and_lights_are_the_worlds)
{
    Session session;
    assert_done(session, open(everything()));
    play(session, 1.5);
    const Vec3 eye = vec_add(pose(session, "boat").position, vec3(-900, 400, 300));
    Mesh mesh;
    build_sea(session.world(), eye, mesh);
    assert_near(share_facing_out(mesh), 1, 1e-12);
    int close = 0;
    for (const Vertex &vertex : mesh.vertices) {
        if (vec_distance(vertex.position, eye) < 2500) {
            const Vec3 at = strand_position_from(STRAND_UNREAL, vertex.position);
            strand_sea_point sea;
            assert_ok(strand_sea_sample(session.world(), at.x, at.y,
                                        strand_world_drawn_time(session.world()), &sea,
                                        &test_error));
            assert_near(at.z, sea.height, 1e-5);
            assert_vec_near(vertex.normal, strand_direction_to(STRAND_UNREAL, sea.normal), 1e-5);
            close++;
        }
    }
    assert_between(close, 2500, 3500);
    build_wakes(session.world(), session.show(), mesh);
    assert_between(share_facing_out(mesh), 0.99, 1);

    std::vector<Instance> spray;
    build_spray(session.show(), eye, spray);
    assert_that(!spray.empty() && spray.size() % 256 == 0 && spray[0].data[3] > 0);
    const Vec3 front = vec_unit(front_of(particle_mesh(), 0));
    double before = INFINITY;
    for (const Instance &each : spray) {
        const Vec3 to_eye = vec_sub(eye, each.pose.position);
        assert_that(vec_length(to_eye) <= before);
        before = vec_length(to_eye);
        assert_that(before == 0 ||
                    vec_dot(quat_rotate(each.pose.rotation, front), vec_unit(to_eye)) > 0.9999);
    }

    // The green light shines to starboard, which is +Y for a boat that heads along +X.
    std::vector<Lamp> lamps;
    build_lamps(session.show(), lamps);
    const auto green = std::find_if(lamps.begin(), lamps.end(), [](const Lamp &lamp) {
        return !lamp.all_round && lamp.color[1] == 1 && lamp.color[0] < 0.5;
    });
    assert_that(green != lamps.end());
    assert_near(green->outer_deg, 112.5 / 2, 0.01);
    assert_between(quat_rotate(green->pose.rotation, vec3(1, 0, 0)).y, 0.7, 0.95);

    // The morning sun shines down and to the west.
    assert_done(session, set("sky.time_of_day", 9));
    const Vec3 rays = quat_rotate(daylight_of(session.world()).sun, vec3(1, 0, 0));
    assert_that(rays.x < -0.3 && rays.z < -0.3);
}

TEST(the_camera_and_the_instruments_fit_the_picture)
{
    Session session;
    assert_done(session, open(car_on(Ground::hard)));
    play(session, 0.2);
    View square;
    View wide;
    assert_that(session.view(STRAND_VIEW_DIRECTED, 1, square) &&
                session.view(STRAND_VIEW_CHASE, 2, wide));
    assert_near(std::tan(radians(wide.fov_deg / 2)), 2 * std::tan(radians(square.fov_deg / 2)),
                1e-9);
    assert_between(vec_unit(pose_unapply(wide.pose, pose(session, "car").position)).x, 0.9, 1);
    assert_that(!session.view(STRAND_VIEW_DRONE, 1, wide));

    assert_done(session, choose_view(STRAND_VIEW_DRIVER));
    std::vector<Stroke> strokes;
    assert_that(build_hud(session, 1280, 720, 16, strokes));
    double drawn = 0;
    int insets = 0;
    for (const Stroke &stroke : strokes) {
        insets += stroke.is_inset ? 1 : 0;
        for (size_t i = 0; i < stroke.triangles.indices.size(); i += 3) {
            drawn += vec_length(front_of(stroke.triangles, i)) / 2;
        }
    }
    strand_hud_def def;
    strand_defaults(strand_hud_schema(), &def, sizeof def);
    def.frame_ms = 16;
    const strand_hud_item *items = nullptr;
    int32_t count = 0;
    assert_ok(strand_show_hud(session.show(), &def, &items, &count, &test_error));
    double area = 0;
    for (const strand_hud_item *item = items; item < items + count; item++) {
        const double areas[] = {
            item->width * item->height - (4 - PI) * item->radius * item->radius,
            item->thickness * (std::hypot(item->width, item->height) + PI / 4 * item->thickness),
            item->sweep * item->radius * item->thickness, 0, 0};
        area += areas[item->shape];
    }
    assert_within_percent(drawn, area, 0.2);
    assert_near(insets, 1, 0);

    strand_hud_item text = {};
    text.x = 100;
    text.height = 20;
    text.align = STRAND_ALIGN_RIGHT;
    const TextPlace place = place_text(text, 50, 12);
    assert_near(place.x + 50 * place.scale, 100, 1e-4);
    assert_between(12 * place.scale, 20, 26);
}

TEST(a_voice_yields_to_a_newer_one_and_outlives_its_level)
{
    Session session;
    assert_done(session, open(car_on(Ground::hard)));
    play(session, 0.2);
    const int32_t engine = strand_sound_find(session.sound(), STRAND_VOICE_ENGINE, "car");
    assert_vec_near(session.sound_place(engine).location, pose(session, "car").position, 300);
    const Voice first = session.voice(engine);
    assert_between(loudness(first), 0.001, 1);

    std::atomic<bool> reading{true};
    std::thread audio([&] {
        while (reading) {
            loudness(first);
            std::this_thread::yield();
        }
    });
    play(session, 0.2);
    const Voice second = session.voice(engine);
    loudness(second);
    reading = false;
    audio.join();
    assert_near(loudness(first), 0, 0);
    assert_between(loudness(second), 0.001, 1);

    session.close();
    for (int i = 0; i < 10; i++) {
        loudness(second);
    }
    assert_near(loudness(second), 0, 1e-4);
}

RUN_TESTS(CASE(things_begin_where_the_level_has_them),
          CASE(mistakes_are_named_and_a_closed_session_is_harmless),
          CASE(keys_drive_and_the_right_key_turns_right),
          CASE(the_patches_follow_ruts_resets_and_loads),
          CASE(the_island_is_covered_once_and_its_props_are_sent_once),
          CASE(models_face_outward_and_stand_on_their_bodies),
          CASE(sea_spray_and_lights_are_the_worlds),
          CASE(the_camera_and_the_instruments_fit_the_picture),
          CASE(a_voice_yields_to_a_newer_one_and_outlives_its_level))
