/* From DOT to the formats that need a layout. */
#ifndef GMC_COMMAND_PICTURE_H
#define GMC_COMMAND_PICTURE_H

#include "session.h"

/* What Graphviz's `dot` makes of the graph with an option such as -Tsvg. The caller frees it. */
char *run_graphviz(session *s, const char *dot, const char *option);

/* A tikzpicture of Graphviz's -Tjson output. False if that is not JSON. */
bool write_tikz(FILE *out, const char *layout);
/* Text for a TeX document, where it stays text. */
void write_tex_text(FILE *out, const char *text);

#endif
