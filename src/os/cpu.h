// Which vector instructions the processor has and the system has switched on.
#pragma once

#include "os/base.h"

bool cpu_has_avx2(void);
bool cpu_has_fma(void);
bool cpu_has_avx512(void); // with the byte, word and short-vector instructions
bool cpu_has_avx512_vnni(void);
bool cpu_has_neon_dot_product(void);
