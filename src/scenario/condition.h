/* Conditions on the state of a world. */
#pragma once

#include "scenario/programme.h"

#include <strand/event.h>

/* NULL past the last one. */
const char *condition_word(int index);

/* Gives NONE for a missing value. */
Status condition_read(Loader *loader, Programme *programme, const Value *value, int *index,
                      Error *error);

/* Begins to watch it: earlier events and the time that it has held are forgotten. */
void condition_arm(Programme *programme, int index);

/* Call it in every step for as long as the condition is watched. False for NONE. */
bool condition_holds(Programme *programme, int index);

void conditions_hear(Programme *programme, const strand_event *event);

/* Appends it in words, such as "car.speed above 3". */
void condition_describe(const Programme *programme, int index, char *out, size_t size);

/* Appends what it last measured, such as ", car.speed is 2.5 m/s", and returns the first such value
 * or NaN. */
double condition_findings(const Programme *programme, int index, char *out, size_t size);
