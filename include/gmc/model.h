/** @file
 * Models: building listed ones, reading and writing files, and looking inside.
 *
 * The elements of a listed model are numbered from 0: first its states, then its auxiliary
 * elements. Letters and relations are numbered in the order in which they were first named.
 */
#ifndef GMC_MODEL_H
#define GMC_MODEL_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Building
 * A call that refuses its arguments changes nothing. One that runs out of memory or is interrupted
 * may have added a part of them. Elements are added before the calls that refer to them.
 * @{ */

/** Collects the parts of a listed model. */
typedef struct gmc_model_builder gmc_model_builder;

/** Closures of a binary relation, to be combined with `|`. They are never expanded into pairs. */
typedef enum gmc_closure {
    GMC_CLOSE_REFLEXIVE = 1, /**< Every element, auxiliary or not, is related to itself. */
    GMC_CLOSE_SYMMETRIC = 2, /**< Every pair also holds the other way round. */
    GMC_CLOSE_TRANSITIVE = 4 /**< The ends of every path are related. */
} gmc_closure;

/** Makes a builder without states. */
GMC_API gmc_status gmc_model_builder_new(gmc_context *context, gmc_model_builder **builder);

/** Takes a reference, and returns `builder`. */
GMC_API gmc_model_builder *gmc_model_builder_ref(gmc_model_builder *builder);

/** Releases a reference. */
GMC_API void gmc_model_builder_unref(gmc_model_builder *builder);

/** Adds `count` states. If `state_names` is NULL, each is named by its index. */
GMC_API gmc_status gmc_model_builder_add_states(gmc_model_builder *builder,
                                                const char *const *state_names, size_t count);

/** Adds `count` elements that relations and pages may visit, but that are not states. They come
 * after the last state. If `element_names` is NULL, each is named by its index. */
GMC_API gmc_status gmc_model_builder_add_auxiliary(gmc_model_builder *builder,
                                                   const char *const *element_names, size_t count);

/** Writes the index of each of `count` named elements to `indices`. */
GMC_API gmc_status gmc_model_builder_find(gmc_model_builder *builder,
                                          const char *const *element_names, size_t count,
                                          uint32_t *indices);

/** Makes `count` states initial; `count` is not 0. */
GMC_API gmc_status gmc_model_builder_add_initial(gmc_model_builder *builder, const uint32_t *states,
                                                 size_t count);

/** Makes `letter` true at `count` more elements. With none, it only declares the letter. */
GMC_API gmc_status gmc_model_builder_add_letter(gmc_model_builder *builder, const char *letter,
                                                const uint32_t *elements, size_t count);

/** Adds `count` pairs to `relation`. `pairs` holds source, target, source, target, and so on. */
GMC_API gmc_status gmc_model_builder_add_pairs(gmc_model_builder *builder, const char *relation,
                                               const uint32_t *pairs, size_t count);

/** Adds `count` rows of `arity` elements each to `relation`. With an `arity` and a `count` of 0 it
 * declares an empty relation, which fits any arity. */
GMC_API gmc_status gmc_model_builder_add_tuples(gmc_model_builder *builder, const char *relation,
                                                uint32_t arity, const uint32_t *tuples,
                                                size_t count);

/** Closes the binary `relation`, with the pairs that it has and those that it will get, under
 * `closure`: any of #gmc_closure. All three together turn it into classes. */
GMC_API gmc_status gmc_model_builder_close(gmc_model_builder *builder, const char *relation,
                                           uint32_t closure);

/** Adds `count` classes to the equivalence `relation`, which has no pairs. Class `i` is the next
 * `sizes[i]` entries of `members`. An element in no class is in a class of its own; one in two
 * classes makes gmc_model_builder_finish() fail. */
GMC_API gmc_status gmc_model_builder_add_classes(gmc_model_builder *builder, const char *relation,
                                                 const uint32_t *members, const uint32_t *sizes,
                                                 size_t count);

/** Makes the model, which needs at least one state. On success the builder is empty again. */
GMC_API gmc_status gmc_model_builder_finish(gmc_model_builder *builder, gmc_model **model);

/** @}
 * @name Files
 * A format is `json`, `aut`, `smv` or `smcdel`. Where it is NULL, the extension of the name tells,
 * in any letter case and before an optional `.gz`. Without a known extension, the first word of
 * the text does.
 * @{ */

/** Reads a model from a file, which may be gzipped or a pipe. The path `-` is standard input. */
GMC_API gmc_status gmc_model_load(gmc_context *context, const char *path, const char *format,
                                  gmc_model **model);

/** Reads a model from `size` bytes of text. `name`, which may be NULL, is what errors call it. */
GMC_API gmc_status gmc_model_parse(gmc_context *context, const char *text, size_t size,
                                   const char *name, const char *format, gmc_model **model);

/** Writes a listed model as JSON, with its closures and classes as they are. A symbolic model
 * gives #GMC_ERROR_UNSUPPORTED. */
GMC_API gmc_status gmc_model_to_json(gmc_model *model, gmc_text **text);

/** Writes the same to a file, which is replaced only once the whole model is on the disk. */
GMC_API gmc_status gmc_model_save_json(gmc_model *model, const char *path);

/** @}
 * @name Any model
 * Names last as long as the model.
 * @{ */

/** Takes a reference, and returns `model`. */
GMC_API gmc_model *gmc_model_ref(gmc_model *model);

/** Releases a reference. */
GMC_API void gmc_model_unref(gmc_model *model);

/** The context of `model`, borrowed from it. */
GMC_API gmc_context *gmc_model_context(const gmc_model *model);

/** Whether the states are assignments to variables rather than a list. */
GMC_API bool gmc_model_is_symbolic(const gmc_model *model);

/** Whether the model names its initial states. */
GMC_API bool gmc_model_has_initial(const gmc_model *model);

/** The name of the shipped logic that suits the model's format: `km`, `mu`, `ctl` or `pal`. */
GMC_API const char *gmc_model_default_logic(const gmc_model *model);

/** The number of letters. */
GMC_API size_t gmc_model_letter_count(const gmc_model *model);

/** The name of letter number `letter`, or NULL past the last. */
GMC_API const char *gmc_model_letter_name(const gmc_model *model, size_t letter);

/** The number of the letter called `name`; #GMC_ERROR_NAME if there is none. */
GMC_API gmc_status gmc_model_find_letter(gmc_model *model, const char *name, size_t *letter);

/** The number of relations. */
GMC_API size_t gmc_model_relation_count(const gmc_model *model);

/** The name of relation number `relation`, or NULL past the last. A label of an `.aut` file is
 * spelled as the file first had it. */
GMC_API const char *gmc_model_relation_name(const gmc_model *model, size_t relation);

/** The number of the relation called `name`; #GMC_ERROR_NAME if there is none. */
GMC_API gmc_status gmc_model_find_relation(gmc_model *model, const char *name, size_t *relation);

/** The arity of a relation; 0 for an empty list, which fits any arity, and past the last. */
GMC_API uint32_t gmc_model_relation_arity(const gmc_model *model, size_t relation);

/** The #gmc_closure flags that apply to the stored pairs of a relation. */
GMC_API uint32_t gmc_model_relation_closure(const gmc_model *model, size_t relation);

/** Whether a relation is an equivalence that is stored by its classes, without pairs. */
GMC_API bool gmc_model_relation_is_classes(const gmc_model *model, size_t relation);

/** @}
 * @name Listed models
 * On a symbolic model the counts are 0, and the other calls give #GMC_ERROR_UNSUPPORTED. Calls that
 * read in bulk skip `from` items and write up to `capacity`; `written` is less when none is left.
 * @{ */

/** The number of states. */
GMC_API size_t gmc_model_state_count(const gmc_model *model);

/** The number of states and auxiliary elements. */
GMC_API size_t gmc_model_element_count(const gmc_model *model);

/** The names of `count` elements, apart by NULs. For one element, the text is just its name. */
GMC_API gmc_status gmc_model_element_names(gmc_model *model, const uint32_t *elements, size_t count,
                                           gmc_text **text);

/** Writes the index of each of `count` named elements to `indices`. */
GMC_API gmc_status gmc_model_find_elements(gmc_model *model, const char *const *element_names,
                                           size_t count, uint32_t *indices);

/** Reads the elements at which a letter is true, each once. */
GMC_API gmc_status gmc_model_letter_elements(gmc_model *model, size_t letter, size_t from,
                                             uint32_t *elements, size_t capacity, size_t *written);

/** The number of stored pairs of all binary relations, repeats included. */
GMC_API size_t gmc_model_edge_count(const gmc_model *model);

/** Reads those pairs, ordered by source, target and relation. Each takes three entries of `edges`:
 * the source, the number of the relation, and the target. */
GMC_API gmc_status gmc_model_edges(gmc_model *model, size_t from, uint32_t *edges, size_t capacity,
                                   size_t *written);

/** The number of rows of a relation whose arity is not 2. */
GMC_API size_t gmc_model_tuple_count(const gmc_model *model, size_t relation);

/** Reads the rows of a relation whose arity is not 2. Each takes that many entries of `tuples`. */
GMC_API gmc_status gmc_model_tuples(gmc_model *model, size_t relation, size_t from,
                                    uint32_t *tuples, size_t capacity, size_t *written);

/** Reads, for each element, the least element of its class in a relation stored by classes. */
GMC_API gmc_status gmc_model_classes(gmc_model *model, size_t relation, size_t from,
                                     uint32_t *leaders, size_t capacity, size_t *written);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
