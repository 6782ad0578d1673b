#include "base/number.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* Reads the "e-3" that may follow a number's digits. NULL if it is malformed. */
static const char *read_exponent(const char *at, long *exponent)
{
    enum { BEYOND_ANY_DOUBLE = 99999 };
    *exponent = 0;
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const bool negative = at[1] == '-';
    at += at[1] == '-' || at[1] == '+' ? 2 : 1;
    const size_t length = strspn(at, DIGITS);
    for (size_t i = 0; i < length && *exponent < BEYOND_ANY_DOUBLE; i++) {
        *exponent = *exponent * 10 + (at[i] - '0');
    }
    *exponent = negative ? -*exponent : *exponent;
    return length > 0 ? at + length : NULL;
}

/* Only the decimal mark depends on the locale, so strtod gets the digits without one. */
bool number_parse(const char *text, double *value)
{
    enum { MOST_DIGITS = 400 };
    const size_t sign = *text == '-' || *text == '+';
    const size_t whole = sign + strspn(text + sign, DIGITS);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t decimals = strspn(fraction, DIGITS);
    long exponent = 0;
    const char *end = read_exponent(fraction + decimals, &exponent);
    if (!end || *end || whole + decimals == sign || whole + decimals > MOST_DIGITS) {
        return false;
    }
    char plain[MOST_DIGITS + NUMBER_SIZE];
    memcpy(plain, text, whole);
    memcpy(plain + whole, fraction, decimals);
    text_format(plain + whole + decimals, NUMBER_SIZE, "e%ld", exponent - (long)decimals);
    const double parsed = strtod(plain, NULL);
    if (!isfinite(parsed)) {
        return false;
    }
    *value = parsed;
    return true;
}

const char *number_format_digits(double value, int digits, char out[NUMBER_SIZE])
{
    if (!isfinite(value)) {
        const char *infinite = value < 0 ? "-inf" : "inf";
        text_format(out, NUMBER_SIZE, "%s", isnan(value) ? "nan" : infinite);
        return out;
    }
    text_format(out, NUMBER_SIZE, "%.*g", digits, value);
    char *mark = out + strspn(out, "-0123456789");
    if (*mark && *mark != 'e') {
        const char *rest = mark + strcspn(mark, DIGITS);
        memmove(mark + 1, rest, strlen(rest) + 1);
        *mark = '.';
    }
    return out;
}

const char *number_format(double value, char out[NUMBER_SIZE])
{
    enum { ALWAYS_KEPT = 15, ALWAYS_ENOUGH = 17 };
    for (int digits = ALWAYS_KEPT; digits < ALWAYS_ENOUGH; digits++) {
        double back = 0;
        if (number_parse(number_format_digits(value, digits, out), &back) && back == value) {
            return out;
        }
    }
    return number_format_digits(value, ALWAYS_ENOUGH, out);
}
