/* In place of dot.c where Graphviz is not installed. */
#include "session.h"

gmc_model *read_dot(session *s, const char *path) {
    refuse(s,
           "%s: this gmc was built without Graphviz (Debian: libgraphviz-dev), so it cannot "
           "read DOT",
           path);
}
