/* Calls every public function with one bad argument at a time, and all others as plausible as their
 * types allow. None may crash, each must refuse what it has a status for, and the world must go on.
 */
#include "abi/calls.h"
#include "base/text.h"
#include "support/check.h"
#include "support/places.h"
#include "support/scenarios.h"

#include <strand/body.h>
#include <strand/save.h>
#include <strand/show.h>
#include <strand/sound.h>
#include <strand/world.h>
#include <unistd.h>

static const char bare[] = "return { sea = { level = 5 } }";
static const char full[] =
    "return { sea = { level = 5 }, ground = { soil = 'dune' }, boat = {}, parasail = {},"
    "  vehicles = { { name = 'car', preset = 'hmmwv' } }, drones = { { name = 'drone' } },"
    "  figures = { { name = 'anna' } }, sensors = { 'imu', 'range' },"
    "  obstacles = { { name = 'ram', mobility = 'moved', position = { 0, 9, 0 } } } }";

typedef struct Fixture {
    strand_scenario *scenario;
    strand_world *world;
    strand_save *save;
    strand_show *show;
    strand_sound *sound;
    strand_id ids[16], stale;
    int id_count;
} Fixture;

typedef union Argument {
    void *pointer;
    double numbers[7];
    strand_id id;
    int64_t whole;
} Argument;

typedef struct Call {
    const Function *function;
    Argument arguments[MOST_PARAMETERS];
    strand_id id;
} Call;

static bool is(const char *type, const char *ending)
{
    return text_ends_with(type, ending);
}

static const strand_schema *schema_of(const char *type)
{
    for (const Settings *settings = all_settings; settings->type; settings++) {
        if (is(type, settings->type)) {
            return settings->schema();
        }
    }
    return NULL;
}

/* How many doubles a value of that type is made of. */
static int doubles_in(const char *type)
{
    return is(type, "double") + 3 * is(type, "strand_vec3") + 7 * is(type, "strand_pose");
}

static void *handle_for(const Fixture *fixture, const char *type)
{
    void *const handles[] = {fixture->world, fixture->scenario, fixture->save, fixture->show,
                             fixture->sound};
    const char *const types[] = {"strand_world *", "strand_scenario *", "strand_save *",
                                 "strand_show *", "strand_sound *"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (is(type, types[i])) {
            return handles[i];
        }
    }
    return NULL;
}

static Call plausible_call(const Fixture *fixture, const Function *function, strand_id id)
{
    static double rooms[MOST_PARAMETERS][1024];
    memset(rooms, 0, sizeof rooms);
    Call call = {.function = function};
    for (int i = 0; function->parameters[i]; i++) {
        const char *type = function->parameters[i];
        Argument *argument = &call.arguments[i];
        if (is(type, "const char *")) {
            argument->pointer = "car";
        } else if (is(type, "const strand_schema *")) {
            argument->pointer = (void *)strand_world_schema();
        } else if (is(type, "*")) {
            argument->pointer = handle_for(fixture, type) ? handle_for(fixture, type) : rooms[i];
            if (schema_of(type)) {
                strand_defaults(schema_of(type), rooms[i], schema_of(type)->size);
            }
            if (is(type, "_writer *")) {
                argument->pointer = NULL;
            }
        } else if (is(type, "strand_id")) {
            argument->id = id;
        } else if (doubles_in(type) > 0) {
            argument->numbers[doubles_in(type) == 7 ? 3 : 0] = 1;
        } else {
            argument->whole = 1;
        }
    }
    return call;
}

/* Ends what the call has made. */
static void release(const char *type, void *const *made)
{
    if (strcmp(type, "strand_world **") == 0) {
        strand_world_destroy(*made);
    } else if (strcmp(type, "strand_scenario **") == 0) {
        strand_scenario_destroy(*made);
    } else if (strcmp(type, "strand_save **") == 0) {
        strand_save_destroy(*made);
    } else if (strcmp(type, "strand_show **") == 0) {
        strand_show_destroy(*made);
    } else if (strcmp(type, "strand_sound **") == 0) {
        strand_sound_destroy(*made);
    }
}

static void make(Call call, int at, Argument bad, bool must_refuse, const char *fault)
{
    void *addresses[MOST_PARAMETERS];
    call.arguments[at] = bad;
    for (int i = 0; i < MOST_PARAMETERS; i++) {
        addresses[i] = &call.arguments[i];
    }
    const int status = call.function->call(addresses);
    if (must_refuse && status == STRAND_OK) {
        check_failed(__FILE__, __LINE__, "%s accepts %s as argument %d", call.function->name, fault,
                     at + 1);
    }
    for (int i = 0; status == STRAND_OK && call.function->parameters[i]; i++) {
        const char *type = call.function->parameters[i];
        if (is(type, "**") && call.arguments[i].pointer) {
            release(type, call.arguments[i].pointer);
            *(void **)call.arguments[i].pointer = NULL;
        }
    }
}

/* Each struct has just the bytes that it claims, so that ASan sees a read beyond them. */
static void misuse_settings(Call call, int at, const strand_schema *schema, bool slow)
{
    for (size_t i = 0; i < schema->setting_count; i++) {
        const strand_setting *setting = &schema->settings[i];
        char *whole = malloc(schema->size);
        char *older = malloc(setting->offset);
        assert_that(whole && older);
        strand_defaults(schema, older, setting->offset);
        if (!slow && (i == 0 || i + 1 == schema->setting_count || test_is_long())) {
            make(call, at, (Argument){older}, false, "an older struct");
        }
        strand_defaults(schema, whole, schema->size);
        if (setting->type == STRAND_SETTING_NUMBER || setting->type == STRAND_SETTING_VECTOR) {
            memcpy(whole + setting->offset, &(double){NAN}, sizeof(double));
            make(call, at, (Argument){whole}, true, setting->name);
        }
        memset(whole, 0, schema->size);
        make(call, at, (Argument){whole}, true, "a struct without a size");
        free(whole);
        free(older);
    }
}

static void misuse(const Fixture *fixture, const Function *function, strand_id id)
{
    /* A call of these that succeeds takes a second, or ends the fixture. */
    const bool slow =
        !test_is_long() && (is(function->name, "island_build") || is(function->name, "rig_run"));
    const bool ends = is(function->name, "_destroy");
    for (int at = 0; function->parameters[at]; at++) {
        const char *type = function->parameters[at];
        const Call call = plausible_call(fixture, function, id);
        if (is(type, "*") && (!slow || at == 0) && (!ends || at == 0)) {
            make(call, at, (Argument){NULL}, handle_for(fixture, type) != NULL, "NULL");
        }
        if (schema_of(type)) {
            misuse_settings(call, at, schema_of(type), slow);
        }
        for (int i = 0; i < doubles_in(type); i++) {
            Argument bad = call.arguments[at];
            bad.numbers[i] = NAN;
            make(call, at, bad, true, "NaN");
        }
        if (is(type, "strand_id")) {
            make(call, at, (Argument){.id = fixture->stale}, true, "a stale id");
            make(call, at, (Argument){.id = {0}}, true, "no id");
            make(call, at, (Argument){.id = {id.kind, UINT16_MAX, id.generation}}, true,
                 "a wild id");
        }
        if (is(type, "int32_t") || is(type, "int64_t") || is(type, "strand_channel")) {
            make(call, at, (Argument){.whole = -7}, false, "a negative number");
        }
    }
}

static bool takes(const Function *function, const char *type)
{
    bool found = false;
    for (int i = 0; function->parameters[i]; i++) {
        found |= strstr(function->parameters[i], type) != NULL;
    }
    return found;
}

static Fixture open_fixture(const char *text, bool shown)
{
    Fixture fixture = {.scenario = scenario_of(text, NULL), .stale = {1, 0, 0}};
    fixture.world = strand_scenario_world(fixture.scenario);
    (void)strand_world_find(fixture.world, "car", &fixture.stale, NULL);
    assert_ok(strand_world_reset(fixture.world, &test_error));
    assert_ok(strand_world_save(fixture.world, &fixture.save, &test_error));
    const char *const names[] = {"car", "boat", "canopy", "drone", "anna", "ram", "imu", "range"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fixture.id_count += strand_world_find(fixture.world, names[i],
                                              &fixture.ids[fixture.id_count], NULL) == STRAND_OK;
    }
    assert_ok(strand_sound_create(fixture.world, NULL, &fixture.sound, &test_error));
    if (shown) {
        assert_ok(strand_show_create(fixture.world, NULL, &fixture.show, &test_error));
    }
    return fixture;
}

static void close_fixture(Fixture *fixture)
{
    strand_show_destroy(fixture->show);
    strand_sound_destroy(fixture->sound);
    strand_save_destroy(fixture->save);
    strand_scenario_destroy(fixture->scenario);
}

/* With `shown`, the functions that need a show; these share one, which is slow to make. */
static int misuse_all(const char *text, bool shown)
{
    int count = 0;
    Fixture fixture = open_fixture(text, shown);
    for (const Function *function = functions; function->name; function++) {
        if (!function->parameters[0] || takes(function, "strand_show") != shown) {
            continue;
        }
        for (int i = 0; i == 0 || (takes(function, "strand_id") && i < fixture.id_count); i++) {
            misuse(&fixture, function, fixture.ids[i]);
        }
        /* The next function gets a world at its start, unless this one could not change it. */
        const char *first = function->parameters[0];
        const bool changes = !strstr(first, "const") && handle_for(&fixture, first);
        if (changes && strand_world_step(fixture.world, 2, &test_error) != STRAND_OK) {
            check_failed(__FILE__, __LINE__, "after %s: %s", function->name, test_error.message);
        }
        if (changes && !shown) {
            close_fixture(&fixture);
            fixture = open_fixture(text, shown);
        }
        count++;
    }
    close_fixture(&fixture);
    return count;
}

TEST(every_function_survives_null_nan_stale_ids_and_older_structs)
{
    assert_int_equal(chdir(scratch_path(".")), 0);
    assert_between(misuse_all(bare, false) + misuse_all(bare, true), 120, 999);
    assert_between(misuse_all(full, false), 100, 999);
}

RUN_TESTS(CASE(every_function_survives_null_nan_stale_ids_and_older_structs))
