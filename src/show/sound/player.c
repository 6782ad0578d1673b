#include "show/sound/player.h"

#include <stdlib.h>
#include <string.h>

enum { MAIL_IS_NEW = 4 };

static const double GLIDE = 0.02;     /* s: it bridges the steps between updates */
static const double OLDEST_HIT = 0.3; /* s: a stream that was not read doesn't catch up */
static const double LOWEST = 14;      /* Hz */
static const double HIGHEST = 9000;   /* Hz */

Status player_init(Player *player, const VoiceType *type, double rate, uint64_t seed, int side,
                   Error *error)
{
    player->type = type;
    player->rate = rate;
    player->mailbox.writing = 1;
    player->mailbox.spare = 2;
    player->chance.state = hash_mix(seed + 1);
    player->noise.state = hash_mix(player->chance.state + (uint64_t)side);
    filter_set(&player->rumble, LOWEST, FLAT_Q, rate);
    filter_set(&player->air, HIGHEST, FLAT_Q, rate);
    player->state = calloc(1, type->size);
    return player->state ? STRAND_OK : NO_MEMORY(error);
}

void player_free(Player *player)
{
    free(player->state);
}

static unsigned swap_for_spare(Mailbox *box, unsigned slot)
{
    return __atomic_exchange_n(&box->spare, slot, __ATOMIC_ACQ_REL) % MAIL_IS_NEW;
}

void player_post(Player *player, const Cue *cue)
{
    Mailbox *box = &player->mailbox;
    box->slots[box->writing] = *cue;
    box->writing = swap_for_spare(box, box->writing | MAIL_IS_NEW);
}

const Cue *player_fetch(Player *player)
{
    Mailbox *box = &player->mailbox;
    if (__atomic_load_n(&box->spare, __ATOMIC_RELAXED) >= MAIL_IS_NEW) {
        box->reading = swap_for_spare(box, box->reading);
        if (!player->cued) {
            memcpy(player->values, box->slots[box->reading].values, sizeof player->values);
        }
        player->cued = true;
    }
    return player->cued ? &box->slots[box->reading] : NULL;
}

void player_render(Player *player, double out[BLOCK])
{
    const Cue *cue = &player->mailbox.slots[player->mailbox.reading];
    Bar bar = {.rate = player->rate,
               .values = player->values,
               .noise = &player->noise,
               .chance = &player->chance};
    const double share = lag_share(GLIDE, player->rate / BLOCK);
    for (int i = 0; i < CUE_VALUES; i++) {
        player->values[i] += share * (cue->values[i] + FAINT - player->values[i]);
    }
    if (cue->hit_count - player->hits_played > CUE_HITS) {
        player->hits_played = cue->hit_count - CUE_HITS;
    }
    for (; player->hits_played < cue->hit_count; player->hits_played++) {
        const Hit *hit = &cue->hits[player->hits_played % CUE_HITS];
        if (fabs(cue->time - hit->time) < OLDEST_HIT) {
            bar.hits[bar.hit_count++] = *hit;
        }
    }
    memset(out, 0, BLOCK * sizeof *out);
    player->type->render(player->state, &bar, out);
    for (int i = 0; i < BLOCK; i++) {
        out[i] = filter_next(&player->air, filter_high(&player->rumble, out[i]));
    }
}
