#include "formats/models.h"

#include "base/vec.h"

static const char SAMPLE[] = "{'states':['a','b','7'],'auxiliary':['n'],'initial':['b'],"
                             "'letters':{'p':['a','n'],'q':[]},'relations':{"
                             "'r':[['a','b'],['7','n']],'U':[['a']],'none':[],"
                             "'le':{'pairs':[],'close':['reflexive','symmetric']},"
                             "'e':{'classes':[['a','7']]}}}";

static void reads_what_it_writes(void **state) {
    assert_reads_as(*state, "m.json", SAMPLE, SAMPLE);
}

static void takes_keys_in_any_order(void **state) {
    assert_reads_as(*state, "m.json",
                    "{'letters': {'p': ['a', 'n'], 'q': []}, 'auxiliary': ['n'], 'relations': {"
                    "'r': {'pairs': [[7, 'n'], ['a', 'b']]}, 'U': [['a']], 'none': [],"
                    "'le': {'close': ['symmetric', 'reflexive']},"
                    "'e': {'classes': [['b'], [], [7, 'a', 7]]}},"
                    "'initial': ['b'], 'states': ['a', 'b', 7], 'version': 1}",
                    SAMPLE);
}

static void numbers_and_their_digits_are_one_name(void **state) {
    assert_reads_as(*state, "m.json", "{'initial': ['2'], 'states': 3, 'letters': {'p': [0, '1']}}",
                    "{'states':3,'initial':[2],'letters':{'p':[0,1]},'relations':{}}");
}

static void names_stay_text(void **state) {
    assert_reads_as(*state, "M.JSON",
                    "\xef\xbb\xbf\r\n{'states':\r\n['caf\\u00e9', '\\'a\\\\b\\n', '', '世界']}",
                    "{'states':['café','\\'a\\\\b\\u000a','','世界'],'letters':{},'relations':{}}");
}

static void refuses_bad_models(void **state) {
    const gmc_status bad = GMC_ERROR_INPUT;
    const refusal cases[] = {
        {"", bad, 1, 1, "ends too early"},
        {"{'states': ['a'", bad, 1, 16, "ends too early"},
        {"{'states': ['a',]}", bad, 1, 17, "not JSON"},
        {"{'states': ['é' 'b']}", bad, 1, 17, "not JSON"},
        {"{'states': 1} x", bad, 1, 15, "not JSON"},
        {"[]", bad, 1, 1, "expected a model"},
        {"{}", bad, 1, 2, "no \"states\""},
        {"{'states': []}", bad, 1, 12, "at least one state"},
        {"{'states': 0, 'initial': [0]}", bad, 1, 12, "at least one state"},
        {"{'states': -1}", bad, 1, 12, "digits"},
        {"{'states': [null]}", bad, 1, 13, "name of a state"},
        {"{'states': ['a',\r\n  'a']}", bad, 2, 3, "two elements are called 'a'"},
        {"{'states': ['a\\u0000']}", bad, 1, 13, "0x00"},
        {"{'states': ['caf\xe9']}", bad, 1, 13, "UTF-8"},
        {"\xff\xfe{", bad, 1, 1, "UTF-16"},
        {"{'states': 1, 'states': 1}", bad, 1, 15, "'states' is repeated"},
        {"{'States': 1}", bad, 1, 2, "unknown key 'States'"},
        {"{'version': 2}", GMC_ERROR_UNSUPPORTED, 1, 13, "version 2"},
        {"{'states': 1, 'initial': []}", bad, 1, 27, "empty"},
        {"{'initial':\n['bee'],\n'states': ['be']}", GMC_ERROR_NAME, 2, 2, "mean 'be'"},
        {"{'states': 2, 'letters': {'p': [2]}}", GMC_ERROR_NAME, 1, 33, "0 to 1"},
        {"{'states': 2, 'auxiliary': [1]}", bad, 1, 29, "called '1'"},
        {"{'auxiliary': [1, 1]}", bad, 1, 19, "called '1'"},
        {"{'states': 1, 'auxiliary': ['n'], 'initial': ['n']}", bad, 1, 46, "auxiliary"},
        {"{'letters': {'p': [], 'p': []}}", bad, 1, 23, "'p' is repeated"},
        {"{'relations': {'r': [], 'r': []}}", bad, 1, 25, "'r' is repeated"},
        {"{'relations': {'r': [0, 1]}}", bad, 1, 22, "expected a tuple"},
        {"{'relations': {'r': [[]]}}", bad, 1, 23, "at least one"},
        {"{'relations': {'r': [[0, 1], [0]]}}", bad, 1, 32, "arity 2"},
        {"{'relations': {'r': {'pairs': [[0, 1, 2]]}}}", bad, 1, 40, "arity 2"},
        {"{'relations': {'r': {}}}", bad, 1, 22, "expected \"pairs\""},
        {"{'relations': {'r': {'close': ['serial']}}}", bad, 1, 32, "unknown closure"},
        {"{'relations': {'r': {'classes': [], 'pairs': []}}}", bad, 1, 37, "either"},
        {"{'states': 3, 'relations': {'r': {'classes': [[0, 1], [2, 1]]}}}", bad, 1, 29,
         "'1' is in two classes"},
        {"{'states': 900000000}", GMC_ERROR_LIMIT, 1, 12, "so short a file"},
        {"{'states': 99999999999999999999999}", GMC_ERROR_LIMIT, 1, 12, "at most"},
    };
    assert_refusals(*state, "m.json", cases, COUNT_OF(cases));
}

/* Long enough for tokens to straddle the window's edge. */
static char *long_model(size_t states, const char *separator, const char *end) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fputs("{'states':[", out);
    for (size_t i = 0; i < states; i++)
        fprintf(out, "'é%zu',%s", i * i, separator);
    fputs(end, out);
    fclose(out);
    return text;
}

static void streams_long_files(void **state) {
    enum { STATES = 40000 };
    gmc_context *ctx = *state;
    char *text = long_model(STATES, "", "'z'],'letters':{},'relations':{}}");
    assert_reads_as(ctx, "m.json", text, text);
    free(text);

    text = long_model(STATES, "\r\n", " true");
    assert_refusals(ctx, "m.json", &(refusal){text, GMC_ERROR_INPUT, STATES + 1, 2, "true"}, 1);
    free(text);

    text = long_model(STATES, "", "true");
    size_t column = strlen(text) - STATES - strlen("true") + 1;
    assert_refusals(ctx, "m.json", &(refusal){text, GMC_ERROR_INPUT, 1, column, ",true"}, 1);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(reads_what_it_writes),
        CONTEXT_TEST(takes_keys_in_any_order),
        CONTEXT_TEST(numbers_and_their_digits_are_one_name),
        CONTEXT_TEST(names_stay_text),
        CONTEXT_TEST(refuses_bad_models),
        CONTEXT_TEST(streams_long_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
