/* Seeded random SMV programs, small enough to list, that use most of the language. */
#ifndef GMC_TESTS_SMV_PROGRAMS_H
#define GMC_TESTS_SMV_PROGRAMS_H

#include <stdint.h>

/* The text lasts until the next call. NuSMV ignores compassion in CTL, so a comparison with it
 * leaves that out. */
const char *random_program(uint64_t seed, bool has_compassion);

#endif
