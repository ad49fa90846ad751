#include "base/options.h"

#include "base/call.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef enum option_type { CHOICE, SWITCH, COUNT, BYTES, SECONDS } option_type;

typedef struct option {
    const char *key;
    size_t offset;
    option_type type;
    uint64_t initial;
    const char *choices;
    const char *help;
} option;

#define FIELD(name) offsetof(options, name)

static const option OPTIONS[] = {
    {"engine", FIELD(engine), CHOICE, ENGINE_AUTO, "auto, bdd, explicit, local",
     "auto (the default), bdd, explicit or local"},
    {"ignore-conditions", FIELD(ignore_conditions), SWITCH, false, NULL,
     "evaluate on a model that breaks the logic's frame conditions (default: false)"},
    {"timeout", FIELD(timeout_ns), SECONDS, 0, NULL,
     "seconds that one call may take (default: 0, no limit)"},
    {"max-memory", FIELD(max_memory), BYTES, 0, NULL,
     "bytes that the context may hold, as in 500M or 2G (default: 0, no limit)"},
    {"max-nodes", FIELD(max_nodes), COUNT, 0, NULL,
     "BDD nodes that one model may hold (default: 0, no limit)"},
    {"progress-interval", FIELD(progress_interval_ns), SECONDS, 100000000, NULL,
     "seconds between calls of the progress callback (default: 0.1)"},
    {"poll-interval", FIELD(poll_interval), COUNT, 16384, NULL,
     "steps of work between looks at the clock and at interruptions (default: 16384)"},
    {"split-relations", FIELD(split_relations), SWITCH, true, NULL,
     "split a symbolic relation into moves that change few variables (default: true)"},
    {"cluster-size", FIELD(cluster_size), COUNT, 2000, NULL,
     "BDD nodes up to which the parts of a move are conjoined (default: 2000)"},
    {"saturation", FIELD(saturation), SWITCH, true, NULL,
     "reach along local moves by saturation, not breadth first (default: true)"},
    {"leap-after", FIELD(leap_after), COUNT, 256, NULL,
     "layers of a fixpoint before its relation is squared, or 0 for never (default: 256)"},
    {"care-set", FIELD(care_set), SWITCH, true, NULL,
     "simplify backward steps by the reachable states (default: true)"},
    {"static-order", FIELD(static_order), SWITCH, true, NULL,
     "order BDD variables by the model's structure, not as declared (default: true)"},
    {"race-after", FIELD(race_after), COUNT, 500000, NULL,
     "steps of saturation before other orders race the first, or 0 for never (default: 500000)"},
    {"reorder", FIELD(reorder), SWITCH, true, NULL,
     "sift the BDD variables of a symbolic model when its BDDs grow (default: true)"},
    {"reorder-threshold", FIELD(reorder_threshold), COUNT, 3000, NULL,
     "live BDD nodes at which sifting is first tried (default: 3000)"},
    {"cone-of-influence", FIELD(cone_of_influence), SWITCH, true, NULL,
     "leave out the SMV variables that cannot change a verdict (default: true)"},
    {"patience", FIELD(patience), COUNT, 100000, NULL,
     "steps for an SMV model's reachable states before a try without them, or 0 for never "
     "(default: 100000)"},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

static uint64_t *field_of(options *o, const option *entry) {
    return (uint64_t *)((char *)o + entry->offset);
}

void options_init(options *o) {
    for (size_t i = 0; i < OPTION_COUNT; i++)
        *field_of(o, &OPTIONS[i]) = OPTIONS[i].initial;
}

static bool parse_choice(const char *choices, const char *text, uint64_t *value) {
    *value = 0;
    for (const char *choice = choices; *choice; ++*value) {
        size_t length = strcspn(choice, ",");
        if (strlen(text) == length && strncasecmp(choice, text, length) == 0)
            return true;
        choice += length + strspn(choice + length, ", ");
    }
    return false;
}

/* Not strtod(), whose decimal point depends on the host's locale. */
static bool parse_decimal(const char **text, double *value) {
    size_t digits = 0;
    *value = 0;
    for (; isdigit((unsigned char)**text); ++*text, digits++)
        *value = *value * 10 + (**text - '0');
    if (**text == '.') {
        double place = 1;
        for (++*text; isdigit((unsigned char)**text); ++*text, digits++) {
            place /= 10;
            *value += place * (**text - '0');
        }
    }
    return digits > 0;
}

static bool parse_quantity(option_type type, const char *text, uint64_t *value) {
    double number;
    if (!parse_decimal(&text, &number))
        return false;
    uint64_t unit = 0;
    if (type == SECONDS) {
        number *= 1e9;
    } else if (type == BYTES && *text) {
        text += strspn(text, " ");
        if (!parse_choice("b, k, m, g, t, b, kb, mb, gb, tb, b, kib, mib, gib, tib", text, &unit))
            return false;
        number *= (double)(UINT64_C(1) << (unit % 5 * 10));
        text = "";
    }
    if (*text || number > 1e18)
        return false;
    /* Zero means no limit, so a tiny limit must not round down to it. */
    *value = number > 0 && number < 1 ? 1 : (uint64_t)number;
    return true;
}

static uint64_t parse_value(gmc_context *ctx, const option *entry, const char *text) {
    static const char *const EXPECTED[] = {[SWITCH] = "true or false",
                                           [COUNT] = "a number",
                                           [BYTES] = "a size such as 500M or 2G",
                                           [SECONDS] = "a number of seconds"};
    uint64_t value;
    if (entry->type == CHOICE) {
        if (parse_choice(entry->choices, text, &value))
            return value;
        raise_error(ctx, GMC_ERROR_INPUT, "%s is one of %s, not '%s'", entry->key, entry->choices,
                    text);
    }
    if (entry->type == SWITCH) {
        if (parse_choice("false, true, 0, 1, off, on, no, yes", text, &value))
            return value % 2;
    } else if (parse_quantity(entry->type, text, &value)) {
        return value;
    }
    raise_error(ctx, GMC_ERROR_INPUT, "%s is %s, not '%s'", entry->key, EXPECTED[entry->type],
                text);
}

static const option *find_option(gmc_context *ctx, const char *key) {
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (strcmp(OPTIONS[i].key, key) == 0)
            return &OPTIONS[i];
    raise_error(ctx, GMC_ERROR_NAME, "there is no option '%s'", key);
}

gmc_status gmc_context_set_option(gmc_context *context, const char *key, const char *value) {
    BEGIN_CALL(context);
    REQUIRE(context, key);
    const option *entry = find_option(context, key);
    *field_of(&context->options, entry) =
        value ? parse_value(context, entry, value) : entry->initial;
    return END_CALL();
}

const char *gmc_option_key(size_t index) {
    return index < OPTION_COUNT ? OPTIONS[index].key : NULL;
}

const char *gmc_option_help(size_t index) {
    return index < OPTION_COUNT ? OPTIONS[index].help : NULL;
}
