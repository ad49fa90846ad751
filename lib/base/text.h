/* Characters and small pieces of text, whatever the host's locale. */
#ifndef GMC_BASE_TEXT_H
#define GMC_BASE_TEXT_H

#include <stdint.h>
#include <string.h>
#include <strings.h>

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Whether the byte of UTF-8 is not the first of its character. */
static inline bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static inline size_t character_size(const char *text) {
    size_t size = 1;
    while (continues_character(text[size]))
        size++;
    return size;
}

static inline size_t count_characters(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++)
        count += !continues_character(*from);
    return count;
}

/* In either letter case, and with or without .gz after it. */
static inline bool has_extension(const char *name, const char *extension) {
    size_t size = strlen(name);
    if (size >= strlen(".gz") && strcasecmp(name + size - strlen(".gz"), ".gz") == 0)
        size -= strlen(".gz");
    size_t wanted = strlen(extension);
    return size >= wanted && strncasecmp(name + size - wanted, extension, wanted) == 0;
}

static inline size_t digits_size(const char *text) {
    size_t size = 0;
    while (text[size] >= '0' && text[size] <= '9')
        size++;
    return size;
}

/* False if the value of the digits at `text` does not fit. */
static inline bool digits_value(const char *text, size_t size, uint32_t *value) {
    uint64_t sum = 0;
    for (size_t i = 0; i < size && sum <= UINT32_MAX; i++)
        sum = sum * 10 + (uint64_t)(text[i] - '0');
    *value = (uint32_t)sum;
    return sum <= UINT32_MAX;
}

#endif
