/* Constants that several models share, in SI. */
#pragma once

/* m/s²: for laws and ratings that are stated for the Earth, whatever a world's gravity is. */
#define EARTH_GRAVITY 9.81
