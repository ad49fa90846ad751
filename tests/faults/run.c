#include "faults/scenario.h"

#include "base/memory.h"

bool fault_strikes(fault *f) {
    bool strikes = f->is_armed && f->events++ == f->victim;
    f->has_fired |= strikes;
    return strikes;
}

size_t next_victim(size_t victim) {
    enum { ALL_BELOW = ADDRESS_SANITIZER ? 20 : 200, SPARSENESS = ADDRESS_SANITIZER ? 3 : 12 };
    if (victim < ALL_BELOW || getenv("GMC_TEST_ROUNDS"))
        return victim + 1;
    return victim + 1 + (victim - ALL_BELOW) / SPARSENESS;
}

void begin_call(run *r) {
    if (!r->fault)
        return;
    if (r->fault->in_each_call)
        r->fault->events = r->fault->victim = 0;
    r->fault->has_fired = false;
    r->fault->is_armed = true;
}

bool must_repeat(run *r, gmc_status status, gmc_status expected, const char *call) {
    fault *f = r->fault;
    if (f && f->has_fired && status == f->status) {
        f->has_fired = false;
        if (f->in_each_call) {
            f->victim = next_victim(f->victim);
            f->events = 0;
        }
        return true;
    }
    if (f)
        f->is_armed = false;
    if (status != expected && !r->problem[0])
        (void)snprintf(r->problem, sizeof r->problem, "%s gave %s at fault %zu: %s", call,
                       gmc_status_string(status), f ? f->victim : 0, gmc_error_report(r->ctx));
    return false;
}

void hold(run *r, void *handle, void (*unref)(void *)) {
    if (r->held_count == MAX_HELD)
        abort();
    r->held[r->held_count].handle = handle;
    r->held[r->held_count++].unref = unref;
}

void note(run *r, const char *answer) {
    size_t size = strlen(r->answers);
    (void)snprintf(r->answers + size, sizeof r->answers - size, "%s\n", answer ? answer : "-");
}

void play(const scenario *s, run *r) {
    s->script(r);
    for (size_t i = 0; i < r->held_count; i++)
        r->held[i].unref(r->held[i].handle);
    r->held_count = 0;
}
