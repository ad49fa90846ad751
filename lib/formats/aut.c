/* The Aldebaran format. Transitions go straight into the forward adjacency; only once they turn out
 * not to be ordered by source are the sources kept, for a counting sort. */
#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "formats/aut_labels.h"
#include "formats/aut_scan.h"
#include "formats/aut_syntax.h"
#include "formats/readers.h"
#include "model/listed/adjacency.h"

#include <sys/param.h>

enum { SHORTEST_LINE = sizeof "(0,a,0)", FIRST_CAPACITY = 4096 };

typedef struct edge_list {
    /* While the edges are in order, offsets[x + 1] is where the row of x ends, or 0 if it is empty.
     * After that, `sources` is set instead. */
    adjacency rows;
    uint32_t *sources;
    uint32_t last_source;
    size_t count, capacity;
} edge_list;

typedef struct aut_reader {
    window *w;
    gmc_model *model;
    pool *memory;      /* the model's */
    aut_header header; /* it has no states until it is read */
    place header_place;
    label_table labels;
    edge_list edges;
    scanned_batch *batch;
    uint32_t batch_labels[SCAN_CAPACITY];
} aut_reader;

static inline void put_edge(edge_list *e, uint32_t from, uint32_t label, uint32_t to) {
    e->rows.targets[e->count] = to;
    adjacency_set_label(&e->rows, e->count, label);
    if (e->rows.offsets) {
        e->rows.offsets[from + 1] = (uint32_t)e->count + 1;
        e->last_source = from;
    } else {
        e->sources[e->count] = from;
    }
    e->count++;
}

static void keep_sources(aut_reader *r) {
    edge_list *e = &r->edges;
    e->sources = pool_alloc_raw(r->memory, e->capacity, sizeof *e->sources);
    for (uint32_t x = 0, edge = 0; edge < e->count; x++) {
        spend(r->w->ctx, 1);
        for (; edge < e->rows.offsets[x + 1]; edge++)
            e->sources[edge] = x;
    }
    pool_release(r->memory, e->rows.offsets, (r->header.state_count + 1) * sizeof(uint32_t));
    e->rows.offsets = NULL;
    e->last_source = 0;
}

static void *resize(aut_reader *r, void *items, size_t item_size, size_t capacity) {
    return items
               ? pool_resize(r->memory, items, r->edges.capacity * item_size, capacity * item_size)
               : NULL;
}

static void grow(aut_reader *r) {
    edge_list *e = &r->edges;
    size_t capacity = MIN(2 * (uint64_t)e->capacity, r->header.edge_count);
    e->rows.targets = resize(r, e->rows.targets, sizeof(uint32_t), capacity);
    e->rows.narrow_labels = resize(r, e->rows.narrow_labels, sizeof(uint16_t), capacity);
    e->rows.wide_labels = resize(r, e->rows.wide_labels, sizeof(uint32_t), capacity);
    e->sources = resize(r, e->sources, sizeof(uint32_t), capacity);
    e->capacity = capacity;
}

static void widen_labels(aut_reader *r) {
    adjacency *rows = &r->edges.rows;
    rows->wide_labels = pool_alloc_raw(r->memory, r->edges.capacity, sizeof(uint32_t));
    for (size_t i = 0; i < r->edges.count; i++) {
        spend(r->w->ctx, 1);
        rows->wide_labels[i] = rows->narrow_labels[i];
    }
    pool_release(r->memory, rows->narrow_labels, r->edges.capacity * sizeof(uint16_t));
    rows->narrow_labels = NULL;
}

/* The header's counts are believed only as far as the size of the file bears them out. */
static void read_header(aut_reader *r, span line) {
    r->header_place = window_place(r->w, line.from);
    r->header = aut_parse_header(r->w, line);
    uint64_t file_size = r->w->in->size;
    edge_list *e = &r->edges;
    e->capacity = MIN(file_size / SHORTEST_LINE + FIRST_CAPACITY, r->header.edge_count);
    e->rows.targets = pool_alloc_raw(r->memory, e->capacity, sizeof(uint32_t));
    e->rows.narrow_labels = pool_alloc_raw(r->memory, e->capacity, sizeof(uint16_t));
    if (r->header.state_count <= file_size + MAX_UNMENTIONED_STATES)
        e->rows.offsets = row_cursors_new(r->memory, r->header.state_count);
    else
        keep_sources(r);
    r->labels = labels_new(scratch(r->w->ctx), r->model, r->header.edge_count);
}

static void read_transition(aut_reader *r, span line) {
    edge_list *e = &r->edges;
    aut_transition t = aut_parse_transition(r->w, line, r->header.state_count);
    if (e->count == r->header.edge_count)
        window_raise(r->w, line.from, GMC_ERROR_INPUT,
                     "there are more transitions than the %u that the header gives",
                     r->header.edge_count);
    if (e->count == e->capacity)
        grow(r);
    const char *text = r->w->text;
    uint32_t label = labels_add(&r->labels, text + t.field.from, t.field.to - t.field.from,
                                text + t.label.from, t.label.to - t.label.from);
    if (label == MAX_NARROW_LABELS && e->rows.narrow_labels)
        widen_labels(r);
    if (t.source < e->last_source)
        keep_sources(r);
    put_edge(e, t.source, label, t.target);
}

/* Notes the relation of each line from number `first` on, and returns the first without one. */
static size_t find_labels(aut_reader *r, size_t first, size_t end) {
    const label_table labels = r->labels;
    const char *text = r->w->text;
    for (scanned_line *s = &r->batch->lines[first]; first < end; first++, s++) {
        uint32_t label = labels_find(&labels, text + s->field, s->field_size);
        if (label == NO_INDEX)
            break;
        r->batch_labels[first] = label;
    }
    return first;
}

/* Takes scanned lines, from number `first` on, while they have a known label and need no new
 * memory. Returns the number of the first one that it leaves. */
static size_t take_usual_lines(aut_reader *r, size_t first) {
    edge_list e = r->edges;
    if (e.count == e.capacity)
        return first;
    uint32_t state_count = r->header.state_count;
    size_t end = MIN(first + (e.capacity - e.count), r->batch->count);
    end = find_labels(r, first, end);
    size_t i = first;
    for (const scanned_line *s = &r->batch->lines[i]; i < end; i++, s++) {
        if (s->source >= state_count || s->target >= state_count || s->source < e.last_source)
            break;
        put_edge(&e, s->source, r->batch_labels[i], s->target);
    }
    r->w->counted.line += i - first;
    r->w->cursor = r->batch->starts[i];
    r->edges = e;
    return i;
}

/* Reads up to `limit`, where a line ends. A CR ends one too. */
static void read_unusual_lines(aut_reader *r, size_t limit) {
    window *w = r->w;
    while (w->cursor < limit) {
        size_t end = w->cursor;
        while (w->text[end] != '\n' && w->text[end] != '\r')
            end++;
        span line = aut_trim(w, (span){w->cursor, end});
        if (line.from < line.to)
            (r->header.state_count ? read_transition : read_header)(r, line);
        w->cursor = end + 1 + (w->text[end] == '\r' && w->text[end + 1] == '\n');
        w->counted = (place){w->counted.line + 1, 1};
    }
}

static void read_lines(aut_reader *r, size_t limit) {
    while (r->w->cursor < limit) {
        aut_scan(r->w, r->w->cursor, limit, r->batch);
        if (r->batch->count == 0) {
            read_unusual_lines(r, limit);
            return;
        }
        for (size_t i = 0; (i = take_usual_lines(r, i)) < r->batch->count;)
            read_unusual_lines(r, r->batch->starts[++i]);
    }
}

/* Where the last whole line ends. A final CR may be half of a CRLF, so it waits. */
static size_t whole_lines_size(const window *w) {
    size_t size = w->size - (w->text[w->size - 1] == '\r');
    while (size && w->text[size - 1] != '\n' && w->text[size - 1] != '\r')
        size--;
    return size;
}

static void check_complete(aut_reader *r) {
    if (r->header.state_count && r->edges.count == r->header.edge_count)
        return;
    pool *p = scratch(r->w->ctx);
    error_record_message(
        p->ctx, GMC_ERROR_INPUT,
        r->header.state_count
            ? pool_format(p, "the header gives %u transitions but the file has %zu; is it cut off?",
                          r->header.edge_count, r->edges.count)
            : "the file is empty, without the header 'des (...)'");
    window_raise_again_at(r->w, r->header_place);
}

static void close_empty_rows(gmc_context *ctx, uint32_t *offsets, uint32_t state_count) {
    uint32_t last = 0;
    for (size_t x = 0; x < state_count;) {
        size_t end = batch_end(x, state_count);
        spend(ctx, end - x);
        for (; x < end; x++) {
            last = offsets[x + 1] > last ? offsets[x + 1] : last;
            offsets[x + 1] = last;
        }
    }
}

static void finish(aut_reader *r) {
    edge_list *e = &r->edges;
    uint32_t count = r->header.state_count;
    if (e->rows.offsets) {
        close_empty_rows(r->w->ctx, e->rows.offsets, count);
    } else {
        adjacency_group(r->memory, &e->rows, e->sources, e->count, count);
        pool_release(r->memory, e->sources, e->capacity * sizeof *e->sources);
    }
    listed *l = NEW(r->memory, listed);
    l->state_count = l->element_count = l->numbered_count = count;
    l->element_names.memory = r->memory;
    l->initial = bits_new(r->memory, count);
    bits_add(l->initial, r->header.initial);
    l->relations = NEW_ARRAY(r->memory, listed_relation, r->model->relation_infos.count);
    l->forward = e->rows;
    r->model->listed = l;
    r->model->has_initial = r->model->has_action_labels = true;
    r->model->default_logic = "mu";
}

gmc_model *read_aut(window *w) {
    gmc_model *model = model_new(w->ctx);
    aut_reader r = {.w = w, .model = model, .memory = memory_of(model), .header_place = {1, 1}};
    r.batch = pool_alloc_raw(scratch(w->ctx), 1, sizeof *r.batch);
    while (!w->is_last) {
        size_t size = whole_lines_size(w);
        read_lines(&r, size);
        window_slide(w, size);
    }
    w->text[w->size] = '\n';
    read_lines(&r, w->size + 1);
    check_complete(&r);
    finish(&r);
    return model;
}
