/* Logics from parents, tables and callbacks. */
#include "logic/load.h"

#include "base/call.h"
#include "expr/quote.h"

struct gmc_logic_builder {
    object base;
    blueprint plan;
    bool is_finished;
};

DEFINE_REF_AND_UNREF(gmc_logic_builder)

static void require_unfinished(gmc_logic_builder *builder) {
    if (builder->is_finished)
        raise_error(memory_of(builder)->ctx, GMC_ERROR_MISUSE, "the builder has made its logic");
}

static cursor tokenize_line(pool *memory, const char *text) {
    return table_tokenize(memory, source_new(memory, NULL, text, strlen(text)), true);
}

gmc_status gmc_logic_builder_new(gmc_context *context, const char *name,
                                 gmc_logic_builder **builder) {
    CLEAR_RESULT(builder);
    BEGIN_CALL(context);
    REQUIRE(context, builder);
    gmc_logic_builder *made = NEW_OBJECT(scratch(context), gmc_logic_builder);
    made->plan.keeper = made;
    if (name) {
        cursor c = tokenize_line(scratch(context), name);
        made->plan.name = read_logic_name(&c, memory_of(made));
        if (c.at->kind < TABLE_END_OF_ITEM)
            cursor_raise(&c, GMC_ERROR_INPUT, "a logic's name has letters, digits, '_' and '-'");
    }
    *builder = gmc_logic_builder_ref(made);
    return END_CALL();
}

gmc_status gmc_logic_builder_extend(gmc_logic_builder *builder, gmc_logic *parent) {
    BEGIN_CALL_ON(builder);
    REQUIRE_HANDLE(ctx, parent);
    require_unfinished(builder);
    vec_push(memory_of(builder), &builder->plan.parents, object_hold(memory_of(builder), parent));
    return END_CALL();
}

static void add_document(gmc_logic_builder *builder, document *d) {
    require_unfinished(builder);
    vec_push(memory_of(builder), &builder->plan.documents, object_hold(memory_of(builder), d));
}

gmc_status gmc_logic_builder_add_table(gmc_logic_builder *builder, const char *text,
                                       const char *source_name) {
    BEGIN_CALL_ON(builder);
    REQUIRE(ctx, text);
    add_document(builder, document_from_text(scratch(ctx), text, source_name));
    return END_CALL();
}

gmc_status gmc_logic_builder_add_file(gmc_logic_builder *builder, const char *path) {
    BEGIN_CALL_ON(builder);
    REQUIRE(ctx, path);
    add_document(builder, document_from_file(scratch(ctx), path));
    return END_CALL();
}

gmc_status gmc_logic_builder_add_notation(gmc_logic_builder *builder, const char *rule_name,
                                          const char *pattern, int precedence, bool groups_right) {
    BEGIN_CALL_ON(builder);
    REQUIRE(ctx, rule_name);
    REQUIRE(ctx, pattern);
    if (!is_identifier(rule_name))
        raise_error(ctx, GMC_ERROR_INPUT, "'%s' is not the name of a rule", rule_name);
    buffer line = {.memory = scratch(ctx)};
    buffer_format(&line, "notation %s ", rule_name);
    buffer_put_quoted(&line, pattern);
    if (precedence >= 0)
        buffer_format(&line, " %d", precedence);
    buffer_put(&line, groups_right ? " right" : "");
    add_document(builder, document_from_text(scratch(ctx), buffer_string(&line), NULL));
    return END_CALL();
}

/* The clean-up's entry is made first and armed last, so that `user` is the caller's to release if
 * anything here fails. */
typedef struct owned_user {
    void *user;
    gmc_destroy_fn destroy;
    gmc_context *ctx;
} owned_user;

static void release_user(void *argument) {
    const owned_user *owned = argument;
    if (owned->destroy) {
        before_callback(owned->ctx);
        owned->destroy(owned->user);
    }
}

static gmc_status add_rule(gmc_logic_builder *builder, const char *signature, gmc_rule_fn callback,
                           void *user, gmc_destroy_fn destroy) {
    BEGIN_CALL_ON(builder);
    REQUIRE(ctx, signature);
    REQUIRE(ctx, callback);
    require_unfinished(builder);
    pool *memory = memory_of(builder);
    cursor c = tokenize_line(memory, signature);
    definition *d = signature_read(&c, memory);
    if (c.at->kind < TABLE_END_OF_ITEM)
        cursor_unexpected(&c, "the end of the signature");
    d->callback = callback;
    d->user = user;
    owned_user *owned = NEW(memory, owned_user);
    pool_defer(memory, release_user, owned);
    vec_push(memory, &builder->plan.callbacks, d);
    *owned = (owned_user){user, destroy, ctx};
    return END_CALL();
}

gmc_status gmc_logic_builder_add_rule(gmc_logic_builder *builder, const char *signature,
                                      gmc_rule_fn callback, void *user, gmc_destroy_fn destroy) {
    gmc_status status = add_rule(builder, signature, callback, user, destroy);
    if (status != GMC_OK && destroy)
        destroy(user);
    return status;
}

gmc_status gmc_logic_builder_finish(gmc_logic_builder *builder, gmc_logic **logic) {
    CLEAR_RESULT(logic);
    BEGIN_CALL_ON(builder);
    REQUIRE(ctx, logic);
    require_unfinished(builder);
    *logic = gmc_logic_ref(logic_from_blueprint(ctx, &builder->plan));
    builder->is_finished = true;
    return END_CALL();
}
