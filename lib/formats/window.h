/* The part of a streamed input that is in memory, and errors that point into it. */
#ifndef GMC_FORMATS_WINDOW_H
#define GMC_FORMATS_WINDOW_H

#include "base/input.h"

constexpr int MAX_PIECE_BYTES = 4 << 20; /* of a line of an .aut file, or a token of JSON */

/* So many zero bytes lie before and after the text, for scanners that read by words. */
enum { WINDOW_MARGIN = 64 };

typedef struct place {
    size_t line, column;
} place;

typedef struct window {
    gmc_context *ctx;
    input *in;
    char *text;
    size_t size, capacity;
    bool is_last;  /* the input ends where the text does */
    size_t cursor; /* lines are counted up to this offset, which is at `counted` */
    place counted;
} window;

/* The start of the input, without its byte-order mark. It lives in the scratch pool. */
window *window_open(input *in);
/* Drops the first `dropped` bytes, and reads more. */
void window_slide(window *w, size_t dropped);

/* Offsets are asked for in ascending order. */
place window_place(window *w, size_t offset);

PRINTF_LIKE(4)
[[noreturn]] void window_raise(window *w, size_t offset, gmc_status status, const char *format,
                               ...);
/* Pass on the recorded error, with a position. A place may have left the window. */
[[noreturn]] void window_raise_again(window *w, size_t offset);
[[noreturn]] void window_raise_again_at(window *w, place at);
/* Raises unless the bytes, which the input has at `offset`, are UTF-8 without a NUL. */
void window_require_text(window *w, size_t offset, const char *text, size_t size);

#endif
