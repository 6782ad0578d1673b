#include "show/camera/director.h"

#include "base/settings.h"

#include <stdlib.h>
#include <strand/extension.h>
#include <strand/show.h>
#include <string.h>

static const char *const view_labels[] = {"chase",  "driver",     "drone", "canopy", "orbit",
                                          "mirror", "side",       "fixed", "boat",   "pilot",
                                          "escort", "underwater", NULL};
static const char *const subject_labels[] = {"first", "vehicle", "boat", "canopy", "pilot",
                                             "drone", "person",  "ball", "fish",   NULL};

static const Direction defaults = {.inset_driver = 1, .inset_drone = 1};

#define INPUT(name, field, unit, low, high, labels, meaning) \
    {name, unit, meaning, offsetof(Direction, field), true, low, high, labels}

static const strand_extension_channel channels[DIRECTOR_CHANNELS] = {
    INPUT("view", view, "", 0, STRAND_VIEW_UNDERWATER, view_labels, "the main picture's camera"),
    INPUT("subject", subject, "", 0, SUBJECT_KINDS - 1, subject_labels,
          "what the views chase, side, fixed, orbit and underwater look at"),
    INPUT("subject_number", subject_number, "", 0, 1000, NULL,
          "which one of its kind the subject is, from 0"),
    INPUT("distance", distance, "m", 0, 2000, NULL,
          "of the camera from its subject, over the ground; 0 for the view's own"),
    INPUT("bearing_deg", bearing_deg, "deg", -720, 720, NULL,
          "how far the camera moves round its subject, from behind towards its right"),
    INPUT("height", height, "m", -100, 2000, NULL,
          "of the camera above its subject, or of the fixed one above the ground; 0 for the "
          "view's own"),
    INPUT("fov_deg", fov_deg, "deg", 0, 120, NULL,
          "the vertical field of view; 0 for the view's own"),
    INPUT("x", place.x, "m", -WORLD_REACH, WORLD_REACH, NULL,
          "of the fixed camera; with x, y and z all 0 it finds places by itself"),
    INPUT("y", place.y, "m", -WORLD_REACH, WORLD_REACH, NULL, "of the fixed camera"),
    INPUT("z", place.z, "m", -WORLD_REACH, WORLD_REACH, NULL,
          "of the fixed camera, unless camera.height is set"),
    INPUT("inset_driver", inset_driver, "", 0, 1, NULL, "whether the driver's view is inset"),
    INPUT("inset_drone", inset_drone, "", 0, 1, NULL, "whether the drone's view is inset"),
    INPUT("inset_mirror", inset_mirror, "", 0, 1, NULL,
          "whether the wing mirror is inset; the driver's view always has it")};

const char *const *strand_view_labels(void)
{
    return view_labels;
}

strand_status strand_show_add_director(strand_world *world, strand_error *error)
{
    REQUIRE(world, error);
    Direction *direction = malloc(sizeof *direction);
    if (!direction) {
        return NO_MEMORY(error);
    }
    *direction = defaults;
    const strand_extension_def def = {.size = sizeof def,
                                      .name = "camera",
                                      .user = direction,
                                      .release = free,
                                      .state = direction,
                                      .state_size = sizeof *direction,
                                      .channels = channels,
                                      .channel_count = COUNT_OF(channels)};
    const Status status = strand_extension_add(world, &def, error);
    if (status != STRAND_OK) {
        free(direction);
    }
    return status;
}

Director director_find(const Cast *cast)
{
    Director director;
    for (size_t c = 0; c < DIRECTOR_CHANNELS; c++) {
        director.channels[c] = cast_channel(cast, "camera", channels[c].name);
    }
    return director;
}

Direction director_read(const Director *director, const Cast *cast)
{
    Direction direction = defaults;
    for (size_t c = 0; c < DIRECTOR_CHANNELS; c++) {
        if (director->channels[c] >= 0) {
            const double value = strand_channel_value(cast->world, director->channels[c]);
            memcpy((char *)&direction + channels[c].offset, &value, sizeof value);
        }
    }
    return direction;
}
