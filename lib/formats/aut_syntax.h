/* The lines of an .aut file in all their spellings, with the errors. */
#ifndef GMC_FORMATS_AUT_SYNTAX_H
#define GMC_FORMATS_AUT_SYNTAX_H

#include "formats/window.h"

/* Offsets in the window. */
typedef struct span {
    size_t from, to;
} span;

typedef struct aut_header {
    uint32_t initial, edge_count, state_count;
} aut_header;

typedef struct aut_transition {
    uint32_t source, target;
    span field; /* all that is between the two states */
    span label; /* the same without commas, padding and quotes */
} aut_transition;

/* The span without the white space at its ends. */
span aut_trim(const window *w, span s);

/* These take a trimmed line that is not empty. */
aut_header aut_parse_header(window *w, span line);
aut_transition aut_parse_transition(window *w, span line, uint32_t state_count);

#endif
