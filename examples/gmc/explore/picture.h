/* From DOT to the formats that need a layout. */
#ifndef GMC_COMMAND_PICTURE_H
#define GMC_COMMAND_PICTURE_H

#include "session.h"

/* These run Graphviz's `dot`. The caller frees the result. */
char *svg_of(session *s, const char *dot);
char *tikz_of(session *s, const char *dot);

/* A tikzpicture of Graphviz's -Tjson output. False if that is not JSON. */
bool write_tikz(FILE *out, const char *layout);
/* Text for a TeX document, where it stays text. */
void write_tex_text(FILE *out, const char *text);

#endif
