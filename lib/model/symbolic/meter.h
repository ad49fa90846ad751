/* A count of the steps of BDD operations, which lets a trial be given up. */
#ifndef GMC_MODEL_METER_H
#define GMC_MODEL_METER_H

#include <stdint.h>

/* A step that takes `done` past a `limit` other than 0 raises. */
typedef struct work_meter {
    uint64_t done, limit;
} work_meter;

#endif
