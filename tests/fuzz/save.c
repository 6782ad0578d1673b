/* Whatever is changed in a saved world, it is refused or can be restored and stepped.
 *
 * The input is a list of changes to a sound file, whose checksum is then made right again, so that
 * the changes reach the decoders behind it.
 */
#include "base/random.h"
#include "fuzz.h"

#include <strand/ground.h>
#include <strand/obstacle.h>
#include <strand/save.h>
#include <strand/vehicle.h>
#include <strand/world.h>

#define PATH "build/fuzz/save.strand"

enum { CHANGE_SIZE = 4, LARGEST_SAVE = 1 << 24 };

static strand_world *world;
static Bytes sound;

static void make_sound_file(void)
{
    strand_soil_def soil;
    strand_ground_def ground;
    strand_vehicle_def vehicle;
    strand_obstacle_def crate;
    strand_defaults(strand_soil_schema(), &soil, sizeof soil);
    strand_defaults(strand_ground_schema(), &ground, sizeof ground);
    strand_defaults(strand_vehicle_schema(), &vehicle, sizeof vehicle);
    strand_defaults(strand_obstacle_schema(), &crate, sizeof crate);
    soil.preset = STRAND_SOIL_DUNE;
    ground.soil = &soil;
    ground.grid = 0.15;
    vehicle.preset = "hmmwv";
    crate.position.x = 6.0;
    strand_save *save = NULL;
    FUZZ_REQUIRE(strand_world_create(NULL, &world, NULL) == STRAND_OK &&
                 strand_ground_set(world, &ground, NULL) == STRAND_OK &&
                 strand_vehicle_add(world, &vehicle, NULL, NULL) == STRAND_OK &&
                 strand_world_step(world, 20, NULL) == STRAND_OK &&
                 strand_obstacle_add(world, &crate, NULL, NULL) == STRAND_OK &&
                 strand_world_save(world, &save, NULL) == STRAND_OK &&
                 strand_save_write(save, PATH, NULL) == STRAND_OK &&
                 file_read(PATH, LARGEST_SAVE, &sound, NULL) == STRAND_OK);
    strand_save_destroy(save);
}

static void write_changed_file(const uint8_t *changes, size_t size)
{
    char *bytes = malloc(sound.size);
    FUZZ_REQUIRE(bytes);
    memcpy(bytes, sound.data, sound.size);
    const size_t body = sound.size - sizeof(uint64_t);
    for (; size >= CHANGE_SIZE; size -= CHANGE_SIZE, changes += CHANGE_SIZE) {
        bytes[(changes[0] + 256U * changes[1] + 65536U * changes[2]) % body] = (char)changes[3];
    }
    const uint64_t checksum = hash_bytes(0, bytes, body);
    memcpy(bytes + body, &checksum, sizeof checksum);
    FILE *file = file_open(PATH, "r+b");
    FUZZ_REQUIRE(file && fwrite(bytes, sound.size, 1, file) == 1 && fclose(file) == 0);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!world) {
        make_sound_file();
    }
    write_changed_file(data, size);
    strand_save *save = NULL;
    const bool restored = strand_save_read(PATH, &save, NULL) == STRAND_OK &&
                          strand_world_restore(world, save, NULL) == STRAND_OK;
    FUZZ_REQUIRE(restored || size >= CHANGE_SIZE);
    if (restored) {
        strand_world_step(world, 2, NULL);
    }
    strand_save_destroy(save);
    return 0;
}
