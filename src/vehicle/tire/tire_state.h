/* A tyre's insides, for the files of this folder. */
#pragma once

#include "vehicle/tire/stock_patch.h"
#include "vehicle/tire/tire.h"
#include "vehicle/tire/touch.h"
#include "vehicle/tire/tread.h"

typedef struct KeptPatch {
    Vec3 normal; /* zero when unused */
    Tread tread;
    StockDelay delay;
} KeptPatch;

typedef struct TireState {
    TireContact contact;
    double flattening;  /* m: the deflection with which it presses into soil */
    double radius_loss; /* m: the unloaded radius less the rolling one */
    KeptPatch patches[PATCH_LIMIT];
} TireState;

struct Tire {
    TireMount mount;
    Carcass carcass;
    TreadSetting tread;
    double mass;      /* kg: its share of the spindle */
    double weight;    /* N that it carries at rest */
    double stiffness; /* N/m, about the static load */
    TireState state;
};

/* The tyre where its spindle is now. */
Disc tire_disc(const Tire *tire, const BodyState *spindle);

void tire_add_channels(Tire *tire, Site *site, const char *prefix);
