/* What the tests of memory measure. */
#pragma once

/* Of the C library's allocator, so it means nothing under a sanitizer. */
double bytes_in_use(void);
