#include "base/cpu.h"

#if CPU_HAS_VECTORS
typedef double Part __attribute__((vector_size(32)));
#define TARGET TARGET_AVX2
#include "solver/kernel_body.h"

const Kernel kernel_avx2 = {eliminate, substitute};
#endif
