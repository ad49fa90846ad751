#include "draw/bits.h"

#include "base/call.h"
#include "bdd/symbolic/layout.h"
#include "draw/dot.h"
#include "model/listed/listed.h"
#include "model/symbolic/symbolic.h"

const char *bit_name(const space *s, int number, bool *is_next) {
    pool *p = scratch(context_of(s->model));
    if (s->model->listed) {
        uint32_t bit = 0;
        while (number != s->first_variables[bit] && number != s->first_variables[bit] + 1)
            bit++;
        *is_next = number != s->first_variables[bit];
        return pool_format(p, "p%u%s", bit, *is_next ? "′" : "");
    }
    const layout *l = symbolic_space_layout(s);
    uint32_t bit = l->bits[number];
    const variable *v = symbolic_owner(l->model, bit);
    *is_next = number != l->variables[bit];
    const char *place = v->bit_count > 1 ? pool_format(p, ".%u", bit - v->first_bit) : "";
    return pool_format(p, "%s%s%s", v->name, place, *is_next ? "′" : "");
}

void put_encoding(buffer *out, const space *s) {
    enum { MOST_CODES = 16, CODES_PER_LINE = 4 };
    gmc_model *model = s->model;
    if (!model->listed)
        return;
    buffer_format(out, "<br/>a state is its %s in binary, from p0",
                  s->codes ? "place in a breadth-first order," : "number");
    if (s->codes || model->listed->element_count > MOST_CODES)
        return;
    for (uint32_t element = 0; element < model->listed->element_count; element++) {
        buffer_put(out, element % CODES_PER_LINE ? ",  " : "<br/>");
        dot_put_text(out, model_element_name(model, element), MAX_LABEL);
        buffer_put(out, " = ");
        for (uint32_t bit = s->bit_count; bit-- > 0;)
            buffer_put_char(out, element >> bit & 1 ? '1' : '0');
    }
}
