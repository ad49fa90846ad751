/* Writing DOT. Users' text goes in only through dot_put_text(). */
#ifndef GMC_DRAW_DOT_H
#define GMC_DRAW_DOT_H

#include "base/buffer.h"

#define INK "#1f2933"
#define FAINT "#9aa5b1"
#define BLUE "#1d4f91"
#define GREEN "#1b7f3b"
#define RED "#c0262d"
#define SHADE "#ffe08a"
#define ACCENT "#d9480f"

enum { MAX_LABEL = 60 }; /* characters of one name */

/* Appends text to a label, quoted or HTML-like, so that it is shown as it is, up to `most`
 * characters. */
void dot_put_text(buffer *out, const char *text, size_t most);
/* The same in a colour and a size. */
void dot_put_styled(buffer *out, const char *text, const char *colour, int points);

/* Opens a graph with the attributes that all pictures share. */
void dot_begin(buffer *out, const char *name, const char *font);

#endif
