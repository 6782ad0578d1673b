/* One running copy of a voice, and the way by which cues reach it from another thread. */
#pragma once

#include "base/error.h"
#include "show/sound/voice.h"

/* A triple buffer. Writer and reader each own a slot and swap it for the spare one, so neither
 * waits, and the reader always has a whole cue. */
typedef struct Mailbox {
    Cue slots[3];
    unsigned spare; /* with MAIL_IS_NEW; only touched atomically */
    unsigned writing, reading;
} Mailbox;

typedef struct Player {
    const VoiceType *type;
    double rate;
    Mailbox mailbox;

    /* The reader's. */
    void *state;
    bool cued;
    double values[CUE_VALUES];
    uint64_t hits_played;
    Random noise, chance;
    Filter rumble, air; /* They cut what lies below and above hearing. */
} Player;

/* Players of one `seed` make the same choices; `side` gives each a noise of its own. */
Status player_init(Player *player, const VoiceType *type, double rate, uint64_t seed, int side,
                   Error *error);
void player_free(Player *player);

/* On the world's thread. */
void player_post(Player *player, const Cue *cue);

/* The others are the reader's. The newest cue, or NULL before the first. */
const Cue *player_fetch(Player *player);

/* The next block of the cue last fetched. */
void player_render(Player *player, double out[BLOCK]);
