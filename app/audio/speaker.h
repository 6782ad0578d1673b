/* The sound device of a window. */
#pragma once

#include "base/error.h"

#include <SDL3/SDL.h>
#include <strand/sound.h>

/* Starts as `{0}`. */
typedef struct Speaker {
    strand_sound *sound; /* NULL without a device */
    SDL_AudioStream *stream;
    bool started; /* Whether SDL's subsystem is. */
    bool muted;
} Speaker;

/* Without a device it prints one line and stays silent. */
Status speaker_open(Speaker *speaker, const strand_world *world, Error *error);

/* Once in each frame, after the show's update. It fades out while the world stands `still`. */
Status speaker_follow(Speaker *speaker, const strand_show *show, bool still, Error *error);

void speaker_close(Speaker *speaker);

/* Updates a sound as the show's main camera hears it. */
Status listen_through_show(strand_sound *sound, const strand_show *show, Error *error);
