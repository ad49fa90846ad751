/* The context's options. options.c has the one table of their keys, defaults and help. */
#ifndef GMC_BASE_OPTIONS_H
#define GMC_BASE_OPTIONS_H

#include <gmc/types.h>

typedef enum engine_choice { ENGINE_AUTO, ENGINE_BDD, ENGINE_EXPLICIT, ENGINE_LOCAL } engine_choice;

typedef struct options {
    uint64_t engine; /* an engine_choice */
    uint64_t ignore_conditions;
    uint64_t timeout_ns;
    uint64_t max_memory;
    uint64_t max_nodes;
    uint64_t progress_interval_ns;
    uint64_t poll_interval;
    uint64_t split_relations, cluster_size, saturation, leap_after, care_set;
    uint64_t static_order, race_after, reorder, reorder_threshold;
    uint64_t cone_of_influence, patience;
} options;

void options_init(options *o);

#endif
