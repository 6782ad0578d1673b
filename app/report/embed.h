/* Pictures inside a page. */
#pragma once

#include "render/picture.h"

#include <stdio.h>

/* Writes it as a JPEG in a "data:" address. */
Status embed_picture(const Picture *picture, FILE *out, Error *error);
