/* The instruments' layout. */
#pragma once

#include "show/camera/cameras.h"
#include "show/hud/sheet.h"

/* Fills the sheet anew. */
void hud_lay_out(Sheet *sheet, const Cast *cast, const Cameras *cameras, const strand_hud_def *def);

/* These take the picture's two bottom corners. */
void hud_vehicle(Sheet *sheet, const CastVehicle *vehicle);

/* Each stands at the left margin on `bottom`, and returns its top. */
double hud_parasail(Sheet *sheet, const CastParasail *parasail, double bottom);
double hud_boat(Sheet *sheet, const CastBoat *boat, double bottom);

/* It hangs from the rectangle's top, in its width. */
void hud_drone(Sheet *sheet, const CastDrone *drone, Rect place);
