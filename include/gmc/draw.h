/** @file
 * Pictures, as text in Graphviz's DOT language. The `gmc draw` command makes SVG and TikZ of them.
 */
#ifndef GMC_DRAW_H
#define GMC_DRAW_H

#include <gmc/explain.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Draws a model with its letters, and shades the states of `marked`, which may be NULL. Preorders
 * are drawn as Hasse diagrams, and equivalences without their loops.
 *
 * At most `max_states` states are drawn, or 40 if that is 0: those nearest to `around` or, if that
 * is NULL, to the initial states. */
GMC_API gmc_status gmc_draw_model(gmc_model *model, gmc_set *marked, gmc_set *around,
                                  size_t max_states, gmc_text **dot);

/** Draws a neat expression as pages and books: the marked node has a hat, unary arcs are dashed,
 * binary arcs are labelled, and a complement is a bar above. */
GMC_API gmc_status gmc_draw_expr(gmc_expr *e, gmc_text **dot);

/** Draws every rule of a logic in that way. */
GMC_API gmc_status gmc_draw_logic(gmc_logic *logic, gmc_text **dot);

/** Draws an explanation, as far as it is open, on its model: the steps that it takes stand out, and
 * states say what holds or fails there. If `max_states` is 0, it shows a small model whole, and of
 * a larger one just those steps; otherwise it adds their neighbourhood, up to that many states. */
GMC_API gmc_status gmc_draw_explanation(gmc_explanation *explanation, size_t max_states,
                                        gmc_text **dot);

/** Draws the BDD of a set of states. */
GMC_API gmc_status gmc_draw_set_bdd(gmc_set *states, gmc_text **dot);

/** Draws the BDD of `relation`, a closed expression, on `model`; NULL stands for `any`. */
GMC_API gmc_status gmc_draw_relation_bdd(gmc_model *model, gmc_expr *relation, gmc_text **dot);

#ifdef __cplusplus
}
#endif
#endif
