#include "base/cpu.h"

#if CPU_HAS_VECTORS
typedef double Part __attribute__((vector_size(64)));
#define TARGET TARGET_AVX512
#include "solver/kernel_body.h"

const Kernel kernel_avx512 = {eliminate, substitute};
#endif
