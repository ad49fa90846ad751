#include "runtime.h"

#include <caml/callback.h>
#include <caml/custom.h>
#include <caml/fail.h>
#include <caml/signals.h>
#include <stdlib.h>
#include <string.h>

typedef struct owned {
    void *pointer;
    gmc_destroy_fn unref;
    gmc_guard *guard;
} owned;

typedef struct copy {
    struct copy *next;
    void *data[];
} copy;

static _Thread_local call *running;

static owned *owned_by(value handle) {
    return Data_custom_val(Field(handle, HANDLE_POINTER));
}

/* The collector runs this on any thread, perhaps while another is using the context. */
static void finalize(value block) {
    owned *o = Data_custom_val(block);
    gmc_guard_release(o->guard, o->unref, o->pointer);
    gmc_guard_unref(o->guard);
}

static int compare(value left, value right) {
    uintptr_t a = (uintptr_t)((owned *)Data_custom_val(left))->pointer;
    uintptr_t b = (uintptr_t)((owned *)Data_custom_val(right))->pointer;
    return (a > b) - (a < b);
}

static struct custom_operations operations = {
    .identifier = "gmc.handle",
    .finalize = finalize,
    .compare = compare,
};

/* `bytes` makes the collector work in step with the memory that handles hold outside its heap. */
static value new_handle(owned o, size_t bytes, value progress, value rules) {
    CAMLparam2(progress, rules);
    CAMLlocal1(block);
    block = caml_alloc_custom_mem(&operations, sizeof o, bytes);
    *(owned *)Data_custom_val(block) = o;
    value handle = caml_alloc_small(HANDLE_SIZE, 0);
    Field(handle, HANDLE_POINTER) = block;
    Field(handle, HANDLE_PROGRESS) = progress;
    Field(handle, HANDLE_RULES) = rules;
    CAMLreturn(handle);
}

void ml_gmc_begin(call *c, value *roots) {
    enum { MS_BETWEEN_SIGNAL_CHECKS = 20 };
    gmc_guard *guard = owned_by(roots[0])->guard;
    caml_process_pending_actions(); /* a loop of short calls may give OCaml no other chance */
    for (bool has_entered = gmc_guard_enter(guard, 0); !has_entered;) {
        caml_process_pending_actions();
        caml_enter_blocking_section();
        has_entered = gmc_guard_enter(guard, MS_BETWEEN_SIGNAL_CHECKS);
        caml_leave_blocking_section();
    }
    size_t memory = gmc_context_memory(gmc_guard_context(guard));
    *c = (call){roots, .handles = 1, .guard = guard, .memory_felt = memory, .outer = running};
    running = c;
}

void ml_gmc_unlock(call *c) {
    c->is_unlocked = true;
    caml_enter_blocking_section_no_pending();
}

static void relock(call *c) {
    if (c->is_unlocked)
        caml_leave_blocking_section();
    c->is_unlocked = false;
}

static size_t take_growth(call *c) {
    size_t before = c->memory_felt;
    c->memory_felt = gmc_context_memory(gmc_guard_context(c->guard));
    return c->memory_felt > before ? c->memory_felt - before : 0;
}

static void leave(call *c) {
    for (copy *next; c->copies; c->copies = next) {
        next = c->copies->next;
        free(c->copies);
    }
    running = c->outer;
    gmc_guard_leave(c->guard);
}

/* An exception that a callback raised goes on as itself. Growth that no new handle stands for, such
 * as a builder's, is told to the collector through a block that is garbage at once. */
value ml_gmc_end(call *c) {
    static struct custom_operations no_operations = {.identifier = "gmc.growth"};
    size_t growth = take_growth(c);
    leave(c);
    if (growth)
        caml_alloc_custom_mem(&no_operations, 0, growth);
    if (c->roots[ROOT_EXCEPTION] != Val_unit)
        caml_raise(c->roots[ROOT_EXCEPTION]);
    return c->roots[ROOT_RESULT];
}

void ml_gmc_require(call *c, gmc_status status) {
    relock(c);
    if (status == GMC_OK)
        return;
    gmc_context *ctx = gmc_guard_context(c->guard);
    const char *strings[] = {gmc_error_message(ctx), gmc_error_file(ctx), gmc_error_report(ctx)};
    value *error = &c->roots[ROOT_RESULT];
    *error = caml_alloc_tuple(6);
    Store_field(*error, 0,
                Val_int((status < GMC_ERROR_INTERNAL ? status : GMC_ERROR_INTERNAL) - 1));
    Store_field(*error, 1, Val_long(gmc_error_line(ctx)));
    Store_field(*error, 2, Val_long(gmc_error_column(ctx)));
    for (int i = 0; i < 3; i++)
        Store_field(*error, 3 + i, caml_copy_string(strings[i]));
    ml_gmc_end(c);
    caml_raise_with_arg(*caml_named_value("gmc.error"), *error);
}

static void *allocate(call *c, size_t size) {
    copy *made = malloc(sizeof *made + size);
    if (!made) {
        leave(c);
        caml_raise_out_of_memory();
    }
    made->next = c->copies;
    c->copies = made;
    return made->data;
}

static void demand(call *c, bool condition, const char *complaint) {
    if (condition)
        return;
    leave(c);
    caml_invalid_argument(complaint);
}

void *ml_gmc_pointer(value handle) {
    return owned_by(handle)->pointer;
}

void *ml_gmc_handle(call *c, int index) {
    c->handles |= 1U << index;
    return ml_gmc_pointer(c->roots[index]);
}

static size_t size_with_nul(call *c, value string) {
    demand(c, caml_string_is_c_safe(string), "Gmc: a string has a NUL in it");
    return caml_string_length(string) + 1;
}

const char *ml_gmc_string(call *c, value string) {
    size_t size = size_with_nul(c, string);
    return memcpy(allocate(c, size), String_val(string), size);
}

void *ml_gmc_strings(call *c, value array) {
    size_t count = Wosize_val(array), bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += size_with_nul(c, Field(array, i));
    char **strings = allocate(c, count * sizeof *strings + bytes);
    char *next = (char *)(strings + count);
    for (size_t i = 0; i < count; i++) {
        strings[i] = next;
        next = stpcpy(next, String_val(Field(array, i))) + 1;
    }
    return strings;
}

void *ml_gmc_handles(call *c, value array) {
    void **pointers = allocate(c, Wosize_val(array) * sizeof *pointers);
    for (size_t i = 0; i < Wosize_val(array); i++)
        pointers[i] = ml_gmc_pointer(Field(array, i));
    return pointers;
}

int64_t ml_gmc_integer(call *c, value number, int64_t low, int64_t high) {
    demand(c, low <= Long_val(number) && Long_val(number) <= high, "Gmc: a number is out of range");
    return Long_val(number);
}

/* The closures travel with the handles that may call them, so the library owns no OCaml value. This
 * gives the list, among the arguments', that starts at the rule `key`, or any list if that is 0. */
static value find_rules(const call *c, intnat key, value *whole) {
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        *whole = c->handles >> i & 1 ? Field(c->roots[i], HANDLE_RULES) : Val_emptylist;
        for (value rest = *whole; rest != Val_emptylist; rest = Field(rest, 1))
            if (!key || Long_val(Field(Field(rest, 0), 0)) == key)
                return rest;
    }
    return Val_emptylist;
}

static value wrap(call *c, const handle_kind *kind, void *pointer, size_t bytes, value rules) {
    return new_handle((owned){pointer, kind->unref, gmc_guard_ref(c->guard)}, bytes,
                      Field(c->roots[0], HANDLE_PROGRESS), rules);
}

value ml_gmc_wrap(call *c, const handle_kind *kind, void *pointer) {
    demand(c, pointer, "Gmc: there is no such part");
    value rules = Val_emptylist;
    if (kind->has_rules)
        find_rules(c, 0, &rules);
    return wrap(c, kind, pointer, take_growth(c), rules);
}

value ml_gmc_text(gmc_text *text) {
    value string = caml_alloc_initialized_string(gmc_text_size(text), gmc_text_data(text));
    gmc_text_unref(text);
    return string;
}

value ml_gmc_optional_string(const char *string) {
    return string ? caml_alloc_some(caml_copy_string(string)) : Val_none;
}

/* Keeps an exception for ml_gmc_end(). */
static bool succeeded(call *c, value outcome) {
    if (Is_exception_result(outcome))
        c->roots[ROOT_EXCEPTION] = Extract_exception(outcome);
    return !Is_exception_result(outcome);
}

gmc_status ml_gmc_on_rule(void *key, gmc_logic *logic, gmc_expr *const *arguments, size_t count,
                          gmc_expr **result) {
    call *c = running;
    relock(c);
    CAMLparam0();
    CAMLlocal4(rules, rest, wrapped_logic, array);
    rest = find_rules(c, (intnat)key, &rules);
    if (rest == Val_emptylist || c->roots[ROOT_EXCEPTION] != Val_unit)
        CAMLreturnT(gmc_status, GMC_ERROR_CALLBACK);
    wrapped_logic = wrap(c, &ml_gmc_kind_of_logic, gmc_logic_ref(logic), 0, rules);
    array = caml_alloc(count, 0);
    for (size_t i = 0; i < count; i++)
        Store_field(array, i,
                    wrap(c, &ml_gmc_kind_of_expr, gmc_expr_ref(arguments[i]), 0, Val_emptylist));
    value outcome = caml_callback2_exn(Field(Field(rest, 0), 1), wrapped_logic, array);
    if (!succeeded(c, outcome))
        CAMLreturnT(gmc_status, GMC_ERROR_CALLBACK);
    bool is_ours = owned_by(outcome)->guard == c->guard;
    *result = is_ours ? gmc_expr_ref(ml_gmc_pointer(outcome)) : NULL;
    CAMLreturnT(gmc_status, GMC_OK);
}

static bool ask_progress(call *c, const char *task, uint64_t done, uint64_t total) {
    CAMLparam0();
    CAMLlocal1(name);
    if (c->roots[ROOT_EXCEPTION] != Val_unit || !succeeded(c, caml_process_pending_actions_exn()))
        CAMLreturnT(bool, false);
    name = caml_copy_string(task);
    value listener = Field(Field(c->roots[0], HANDLE_PROGRESS), 0);
    value outcome = caml_callback3_exn(listener, name, Val_long(done), Val_long(total));
    CAMLreturnT(bool, succeeded(c, outcome) && Bool_val(outcome));
}

static bool on_progress(void *user, const char *task, uint64_t done, uint64_t total) {
    (void)user;
    call *c = running;
    relock(c);
    bool goes_on = ask_progress(c, task, done, total);
    ml_gmc_unlock(c);
    return goes_on;
}

value ml_gmc_context_new(value progress) {
    gmc_context *ctx = NULL;
    gmc_guard *guard = NULL;
    if (gmc_context_new(&ctx) || gmc_context_set_progress(ctx, on_progress, NULL, NULL) ||
        gmc_guard_new(ctx, &guard)) {
        gmc_context_unref(ctx);
        caml_raise_out_of_memory();
    }
    enum { USUAL_BYTES = 64 * 1024 };
    return new_handle((owned){ctx, ml_gmc_kind_of_context.unref, guard}, USUAL_BYTES, progress,
                      Val_emptylist);
}

/* Without the guard, which the call to be stopped holds. */
value ml_gmc_context_interrupt(value context) {
    gmc_context_interrupt(ml_gmc_pointer(context));
    return Val_unit;
}
