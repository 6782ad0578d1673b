/* Coarser copies of a shape. */
#pragma once

#include "show/model/shape.h"

/* Fills the empty `coarse` with a copy from which edges have been collapsed until the next one
 * would move the surface by about `deviation` metres. Colours and texture coordinates stay with
 * their vertices, and normals are made anew. The material is the caller's to copy. */
void shape_simplify(const Shape *fine, double deviation, Shape *coarse);
