/* Scripts that walk through the families of the API. A script repeats each call that a planted
 * fault stopped, on the same handles, and keeps a record of its answers. It asserts nothing
 * itself, so that it can run in any thread. */
#ifndef GMC_TESTS_FAULTS_SCENARIO_H
#define GMC_TESTS_FAULTS_SCENARIO_H

#include "support/support.h"

/* Counts events, such as allocations, and makes one of them fail. */
typedef struct fault {
    gmc_status status; /* what a call that meets it must give */
    bool in_each_call; /* fail each event of each call in turn, rather than one of the whole run */
    bool is_armed, has_fired;
    size_t events, victim;
} fault;

/* Whether this event is the one to fail. */
bool fault_strikes(fault *f);
/* Every event at first, and then ever fewer, unless GMC_TEST_ROUNDS is set. */
size_t next_victim(size_t victim);

enum { MAX_HELD = 64 };

typedef struct run {
    gmc_context *ctx;
    fault *fault; /* may be NULL */
    char answers[8192];
    char problem[3000]; /* the first; empty if all went well */
    struct {
        void *handle;
        void (*unref)(void *);
    } held[MAX_HELD];
    size_t held_count;
} run;

typedef struct scenario {
    const char *name;
    void (*script)(run *r);
} scenario;

extern const scenario SCENARIOS[];
extern const size_t SCENARIO_COUNT;

/* Runs the script, and releases its handles oldest first. */
void play(const scenario *s, run *r);

/* For the scripts. */

void begin_call(run *r);
bool must_repeat(run *r, gmc_status status, gmc_status expected, const char *call);
void hold(run *r, void *handle, void (*unref)(void *));
void note(run *r, const char *answer);

#define EXPECT(r, expected, call)                                                                  \
    for (begin_call(r); must_repeat(r, call, expected, #call);)                                    \
    continue
#define STEP(r, call) EXPECT(r, GMC_OK, call)

/* Declares `name`, which the call fills and the run releases. */
#define MAKE(r, type, name, call)                                                                  \
    type *name = NULL;                                                                             \
    STEP(r, call);                                                                                 \
    hold(r, name, release_##type)

#endif
