#include "audio/speaker.h"

#include <stdio.h>

Status listen_through_show(strand_sound *sound, const strand_show *show, Error *error)
{
    strand_camera camera;
    const bool exists = strand_show_camera(show, strand_show_view(show), &camera);
    /* The camera of a world that has failed may be nowhere. */
    return exists && strand_sound_update(sound, &camera, NULL) == STRAND_OK
               ? STRAND_OK
               : strand_sound_update(sound, NULL, error);
}

/* On SDL's audio thread. */
static void SDLCALL feed(void *sound, SDL_AudioStream *stream, int wanted, int total)
{
    enum { FRAMES = 256 };
    (void)total;
    float samples[2 * FRAMES];
    for (; wanted > 0; wanted -= (int)sizeof samples) {
        strand_sound_mix(sound, samples, FRAMES);
        SDL_PutAudioStreamData(stream, samples, sizeof samples);
    }
}

Status speaker_open(Speaker *speaker, const strand_world *world, Error *error)
{
    strand_sound_def def;
    strand_defaults(strand_sound_schema(), &def, sizeof def);
    TRY(strand_sound_create(world, &def, &speaker->sound, error));
    const SDL_AudioSpec format = {.format = SDL_AUDIO_F32, .channels = 2, .freq = def.sample_rate};
    speaker->started = SDL_InitSubSystem(SDL_INIT_AUDIO);
    if (speaker->started) {
        speaker->stream = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format,
                                                    feed, speaker->sound);
    }
    if (!speaker->stream || !SDL_ResumeAudioStreamDevice(speaker->stream)) {
        (void)fprintf(stderr, "warning: there is no sound device, so this is silent: %s\n",
                      SDL_GetError());
        speaker_close(speaker);
    }
    return STRAND_OK;
}

Status speaker_follow(Speaker *speaker, const strand_show *show, bool still, Error *error)
{
    if (!speaker->sound) {
        return STRAND_OK;
    }
    TRY(strand_sound_set_volume(speaker->sound, still || speaker->muted ? 0.0 : 1.0, error));
    return listen_through_show(speaker->sound, show, error);
}

void speaker_close(Speaker *speaker)
{
    SDL_DestroyAudioStream(speaker->stream);
    if (speaker->started) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    strand_sound_destroy(speaker->sound);
    *speaker = (Speaker){0};
}
