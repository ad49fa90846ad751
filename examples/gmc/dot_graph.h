/* DOT text, through Graphviz's own parser. That has global state and no way to fail, which is why
 * the library does without it. */
#ifndef GMC_COMMAND_DOT_GRAPH_H
#define GMC_COMMAND_DOT_GRAPH_H

#include "session.h"

#include <cgraph.h>

/* The one graph of a file. It lasts for the run: freeing it takes long, and cannot be stopped. */
Agraph_t *load_graph(session *s, const char *path);

#endif
