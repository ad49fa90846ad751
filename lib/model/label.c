/* The normal form of action labels. */
#include "model/model.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef VEC(const char *) part_vec;

static bool is_word_character(char c) {
    unsigned char byte = (unsigned char)c;
    return (unsigned)((byte | 0x20) - 'a') < 26 || (c >= '0' && c <= '9') || c == '_' ||
           c == '\'' || byte >= 0x80;
}

/* Returns the size of the result, which ends with a NUL. */
static size_t drop_spaces(char *to, const char *label, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        if (is_space(label[i]))
            continue;
        if (kept && is_space(label[i - 1]) && is_word_character(to[kept - 1]) &&
            is_word_character(label[i]))
            to[kept++] = ' ';
        to[kept++] = label[i];
    }
    to[kept] = '\0';
    return kept;
}

/* Cuts `text` at each single `|` outside brackets and quotes. */
static part_vec split_multi_action(pool *p, char *text) {
    part_vec parts = {0};
    vec_push(p, &parts, text);
    size_t depth = 0;
    bool is_quoted = false;
    for (char *c = text; *c; c++) {
        is_quoted ^= *c == '"';
        if (is_quoted)
            continue;
        if (*c == '(' || *c == '[' || *c == '{') {
            depth++;
        } else if (*c == ')' || *c == ']' || *c == '}') {
            depth -= depth > 0;
        } else if (*c == '|' && c[1] == '|') {
            c += strspn(c, "|") - 1;
        } else if (*c == '|' && !depth && c > text && c[1]) {
            *c = '\0';
            vec_push(p, &parts, c + 1);
        }
    }
    return parts;
}

static int compare_parts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void label_normalise(buffer *normal, const char *label, size_t size) {
    pool *p = normal->memory;
    char *tight = pool_alloc_raw(p, size + 1, 1);
    size_t tight_size = drop_spaces(tight, label, size);
    if (memchr(tight, '|', tight_size)) {
        part_vec parts = split_multi_action(p, tight);
        qsort(parts.at, parts.count, sizeof *parts.at, compare_parts);
        for (size_t i = 0; i < parts.count; i++) {
            buffer_put(normal, i ? "|" : "");
            buffer_put(normal, parts.at[i]);
        }
        vec_release(p, &parts);
    } else {
        buffer_add(normal, tight, tight_size);
    }
    pool_release(p, tight, size + 1);
}
