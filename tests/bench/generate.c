/* generate FAMILY STATES [shuffled]: writes an .aut file of about that many states, with the labels
 * a, b and c. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CYCLE = 4, RANDOM_DEGREE = 5 };

static bool is_shuffled;
static uint32_t *numbers;

static uint64_t next_random(uint64_t seed) {
    return seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
}

static void shuffle(uint32_t states) {
    numbers = calloc(states, sizeof *numbers);
    if (!numbers)
        exit(1);
    uint64_t seed = 1;
    for (uint32_t x = 0; x < states; x++) {
        seed = next_random(seed);
        uint32_t other = (uint32_t)((seed >> 32) * (x + 1) >> 32);
        numbers[x] = numbers[other];
        numbers[other] = x;
    }
}

static void put_header(uint64_t edges, uint32_t states) {
    if (is_shuffled)
        shuffle(states);
    printf("des (0,%" PRIu64 ",%" PRIu32 ")\n", edges, states);
}

static char *prepend_number(char *start, uint32_t number) {
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    return start;
}

/* printf() would take several times as long as the check that is measured. */
static void put_edge(uint32_t from, char label, uint32_t to) {
    char line[32];
    char *end = line + sizeof line;
    end[-2] = ')';
    end[-1] = '\n';
    const char field[] = {',', '"', label, '"', ','};
    char *start = prepend_number(end - 2, numbers ? numbers[to] : to) - sizeof field;
    memcpy(start, field, sizeof field);
    start = prepend_number(start, numbers ? numbers[from] : from);
    *--start = '(';
    fwrite_unlocked(start, 1, (size_t)(end - start), stdout);
}

/* Every third step is a b, and only the last state has a c. */
static void chain(uint32_t states) {
    put_header(states, states);
    for (uint32_t x = 0; x + 1 < states; x++)
        put_edge(x, x % 3 ? 'a' : 'b', x + 1);
    put_edge(states - 1, 'c', states - 1);
}

/* Small cycles with one b each. A c leads from each to the next; the last has none. */
static void ladder(uint32_t states) {
    states -= states % CYCLE;
    put_header((uint64_t)states + states / CYCLE - 1, states);
    for (uint32_t x = 0; x < states; x++) {
        int is_last = x % CYCLE == CYCLE - 1;
        put_edge(x, is_last ? 'b' : 'a', is_last ? x + 1 - CYCLE : x + 1);
        if (is_last && x + 1 < states)
            put_edge(x, 'c', x + 1);
    }
}

/* An a goes right, a b goes down, and a c leads from the last corner to the first. */
static void grid(uint32_t states) {
    uint32_t side = 1;
    while ((uint64_t)(side + 1) * (side + 1) <= states)
        side++;
    put_header(2 * (uint64_t)side * (side - 1) + 1, side * side);
    for (uint32_t x = 0; x < side * side; x++) {
        if (x % side < side - 1)
            put_edge(x, 'a', x + 1);
        if (x / side < side - 1)
            put_edge(x, 'b', x + side);
    }
    put_edge(side * side - 1, 'c', 0);
}

/* A c is rare, so that fixpoints have far to go. */
static void random_graph(uint32_t states) {
    put_header((uint64_t)states * RANDOM_DEGREE, states);
    uint64_t seed = 1;
    for (uint64_t i = 0; i < (uint64_t)states * RANDOM_DEGREE; i++) {
        seed = next_random(seed);
        put_edge((uint32_t)(i / RANDOM_DEGREE),
                 "aabc"[seed >> 20 & 0xfff ? (seed >> 24 & 0xff) % 3 : 3],
                 (uint32_t)((seed >> 32) * states >> 32));
    }
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*write)(uint32_t states);
    } FAMILIES[] = {{"chain", chain}, {"ladder", ladder}, {"grid", grid}, {"random", random_graph}};
    is_shuffled = count == 4 && strcmp(words[3], "shuffled") == 0;
    uint32_t states = count == 3 + is_shuffled ? (uint32_t)strtoul(words[2], NULL, 10) : 0;
    for (size_t i = 0; states >= CYCLE && i < sizeof FAMILIES / sizeof *FAMILIES; i++) {
        if (strcmp(words[1], FAMILIES[i].name) == 0) {
            FAMILIES[i].write(states);
            return fflush(stdout) || ferror(stdout);
        }
    }
    fputs("usage: generate chain|ladder|grid|random STATES [shuffled]\n", stderr);
    return 2;
}
