/* The usual spelling of transitions, read many at a time and without a branch on any length. Each
 * step is a short loop of its own, which a processor overlaps far better than one long one. */
#ifndef GMC_FORMATS_AUT_SCAN_H
#define GMC_FORMATS_AUT_SCAN_H

#include "formats/window.h"

enum { SCAN_BLOCK_BYTES = 64, SCAN_LINES = 256, SCAN_CAPACITY = SCAN_LINES + SCAN_BLOCK_BYTES };

/* A bracket, up to eight digits, the field, up to eight digits, and a bracket. The field is not
 * checked: it counts only if an earlier line, read by aut_syntax.h, had the same one. */
typedef struct scanned_line {
    uint32_t source, target;
    uint32_t field;      /* its offset in the window */
    uint32_t field_size; /* 0 if the line has another form */
} scanned_line;

typedef struct scanned_batch {
    size_t count;
    uint32_t starts[SCAN_CAPACITY + 1]; /* of each line, and of the one after the last */
    scanned_line lines[SCAN_CAPACITY];
} scanned_batch;

/* Scans the first lines between `from` and `limit`. Here only LF ends a line, so there may be none.
 */
void aut_scan(const window *w, size_t from, size_t limit, scanned_batch *batch);

#endif
