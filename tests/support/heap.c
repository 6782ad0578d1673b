#include "support/heap.h"

#include <malloc.h>

double bytes_in_use(void)
{
#if __GLIBC_PREREQ(2, 33)
    const struct mallinfo2 use = mallinfo2();
#else
    const struct mallinfo use = mallinfo();
#endif
    return (double)use.uordblks + (double)use.hblkhd;
}
