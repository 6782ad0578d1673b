typedef double Part;
#define TARGET
#include "solver/kernel_body.h"

const Kernel kernel_scalar = {eliminate, substitute};
