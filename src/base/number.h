/* Numbers in text, with a decimal point whatever the host's locale. */
#pragma once

#include <stdbool.h>

enum { NUMBER_SIZE = 32 };

/* The whole text must be one finite decimal number, such as "-1.5e3". */
bool number_parse(const char *text, double *value);

/* The fewest digits that read back as the same bits. Returns `out`. */
const char *number_format(double value, char out[NUMBER_SIZE]);

/* Rounded to so many significant digits, at most 17. Returns `out`. */
const char *number_format_digits(double value, int digits, char out[NUMBER_SIZE]);
