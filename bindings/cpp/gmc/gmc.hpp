/** @file
 * libgmc for C++23. Handles are values that share their object, and failures are gmc::Error. Each
 * member is the C function of the like name. `get()` and `call()` lead to the rest of the C API.
 * As in C, a context and its handles are used by one thread at a time.
 */
#ifndef GMC_GMC_HPP
#define GMC_GMC_HPP

#include <gmc/handle.hpp>

#include <filesystem>
#include <format>
#include <map>
#include <optional>

namespace gmc {

#define GMC_HANDLE(name) Handle<gmc_##name, gmc_##name##_ref, gmc_##name##_unref>

/** Options, limits, progress and interruption. */
struct Context : GMC_HANDLE(context) {
    using Progress =
        std::move_only_function<bool(std::string_view task, uint64_t done, uint64_t total)>;

    Context() {
        detail::require(nullptr, gmc_context_new(&raw_));
        context_ = raw_;
    }
    explicit Context(gmc_context *borrowed) : Handle(borrowed, borrowed) {}

    void set(std::string_view key, std::string_view value) const {
        call(gmc_context_set_option, key, value);
    }
    size_t memory() const { return gmc_context_memory(raw_); }
    /** Safe from a signal handler and from another thread. */
    void interrupt() const noexcept { gmc_context_interrupt(raw_); }

    /** `hear` stops a call by returning false or by throwing. It must not own a handle of this
     * context, which would then never be freed. */
    void on_progress(Progress hear) const {
        gmc_progress_fn relay = [](void *user, const char *task, uint64_t done, uint64_t total) {
            return detail::shielded(
                [&] { return (*static_cast<Progress *>(user))(task, done, total); });
        };
        Progress *kept = hear ? new Progress(std::move(hear)) : nullptr;
        call(gmc_context_set_progress, kept ? relay : nullptr, kept, detail::destroy<Progress>);
    }

    std::vector<std::string> take_warnings() const {
        std::vector<std::string> warnings;
        while (const char *warning = gmc_warning_message(raw_, warnings.size()))
            warnings.emplace_back(warning);
        gmc_warnings_clear(raw_);
        return warnings;
    }
};

/** A neat expression. */
struct Expr : GMC_HANDLE(expr) {
    using Handle::Handle;

    /** Reads the language of rule bodies, in which each name of `values` stands for its value. */
    static Expr parse(const Context &ctx, std::string_view text,
                      const std::map<std::string, Expr> &values = {}) {
        return ctx.call<Expr>(gmc_expr_parse_with, text, Names(std::views::keys(values)),
                              detail::mapped(std::views::values(values), &Expr::get),
                              values.size());
    }
    static Expr make(const Context &ctx, gmc_expr_kind kind, Span<Expr> operands) {
        return ctx.call<Expr>(gmc_expr_new, kind, detail::mapped(operands, &Expr::get),
                              operands.size());
    }

    Context context() const { return Context(context_); }
    gmc_expr_kind kind() const { return gmc_expr_get_kind(raw_); }
    uint32_t number() const { return gmc_expr_number(raw_); }
    size_t size() const { return gmc_expr_operand_count(raw_); }
    Expr operator[](size_t index) const { return {context_, gmc_expr_operand(raw_, index)}; }
    Expr simplify() const { return call<Expr>(gmc_expr_simplify); }
    std::string str() const { return call<std::string>(gmc_expr_print); }
    std::string dot() const { return call<std::string>(gmc_draw_expr); }

    /** The complement, page and book of sets, and the follow-page along this relation. */
    Expr operator~() const { return make(context(), GMC_EXPR_COMPLEMENT, {*this}); }
    Expr operator&(const Expr &e) const { return make(context(), GMC_EXPR_PAGE, {*this, e}); }
    Expr operator|(const Expr &e) const { return make(context(), GMC_EXPR_BOOK, {*this, e}); }
    Expr follow(const Expr &e) const { return make(context(), GMC_EXPR_FOLLOW, {*this, e}); }
    bool operator==(const Expr &e) const { return raw_ == e.raw_; }
};

/** A formula of one logic. */
struct Formula : GMC_HANDLE(formula) {
    using Handle::Handle;

    Expr convert() const { return call<Expr>(gmc_formula_convert); }
    std::string str() const { return call<std::string>(gmc_formula_print); }
};

/** Elimination rules with their notations and frame conditions. */
struct Logic : GMC_HANDLE(logic) {
    using Handle::Handle;

    static Logic load(const Context &ctx, const std::filesystem::path &name_or_path) {
        return ctx.call<Logic>(gmc_logic_load, name_or_path.native());
    }
    static Logic from_table(const Context &ctx, std::string_view table,
                            std::string_view source = "") {
        return ctx.call<Logic>(gmc_logic_parse, table, detail::or_null(source));
    }

    Context context() const { return Context(context_); }
    Formula parse(std::string_view text) const { return call<Formula>(gmc_formula_parse, text); }
    Expr relation(std::string_view text) const {
        return call<Expr>(gmc_logic_parse_relation, text);
    }
    Expr apply(std::string_view rule, Span<Expr> arguments) const {
        return call<Expr>(gmc_logic_apply, rule, detail::mapped(arguments, &Expr::get),
                          arguments.size());
    }
};

/** Gathers parents, lines of a table and lambdas into one logic. */
struct LogicBuilder : GMC_HANDLE(logic_builder) {
    using Rule = std::move_only_function<Expr(const Logic &logic, std::span<const Expr> arguments)>;

    LogicBuilder(const Context &ctx, std::string_view name)
        : Handle(ctx.call<Handle>(gmc_logic_builder_new, detail::or_null(name))) {}

    LogicBuilder &extend(const Logic &parent) {
        return call(gmc_logic_builder_extend, parent), *this;
    }
    LogicBuilder &table(std::string_view lines) {
        return call(gmc_logic_builder_add_table, lines, nullptr), *this;
    }
    /** What `body` throws comes out of the call that converts the formula. */
    LogicBuilder &rule(std::string_view signature, Rule body) {
        std::string checked = detail::terminated(signature); // before there is a Rule to leak
        call(gmc_logic_builder_add_rule, checked.c_str(), relay, new Rule(std::move(body)),
             detail::destroy<Rule>);
        return *this;
    }
    LogicBuilder &notation(std::string_view name, std::string_view pattern, int precedence = -1,
                           bool groups_right = false) {
        return call(gmc_logic_builder_add_notation, name, pattern, precedence, groups_right), *this;
    }
    Logic finish() const { return call<Logic>(gmc_logic_builder_finish); }

  private:
    static gmc_status relay(void *user, gmc_logic *logic, gmc_expr *const *raws, size_t count,
                            gmc_expr **result) {
        gmc_context *ctx = gmc_logic_context(logic);
        auto wrap = [ctx](gmc_expr *raw) { return Expr(ctx, raw); };
        auto run = [&] {
            std::vector<Expr> arguments = detail::mapped(std::span(raws, count), wrap);
            *result = gmc_expr_ref((*static_cast<Rule *>(user))({ctx, logic}, arguments).get());
            return true;
        };
        return detail::shielded(run) ? GMC_OK : GMC_ERROR_CALLBACK;
    }
};

/** A set of states. It is a lazy range of their names. */
struct Set : GMC_HANDLE(set) {
    using Handle::Handle;

    class iterator {
      public:
        using value_type = std::string;
        using difference_type = std::ptrdiff_t;

        explicit iterator(const Set &set) : walk_(set.call<Walk>(gmc_iterator_new)) { ++*this; }
        const std::string &operator*() const { return name_; }
        iterator &operator++() {
            if (const char *name = walk_.call<const char *>(gmc_iterator_next))
                name_ = name;
            else
                walk_ = {};
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t) const { return !walk_.get(); }

      private:
        using Walk = gmc::GMC_HANDLE(iterator);
        Walk walk_;
        std::string name_;
    };

    iterator begin() const { return iterator(*this); }
    std::default_sentinel_t end() const { return {}; }
    bool empty() const { return gmc_set_is_empty(raw_); }
    uint64_t size() const { return call<uint64_t>(gmc_set_size); }
    /** The exact number of states in decimal, also where size() overflows. */
    std::string count() const { return call<std::string>(gmc_set_count); }
    bool contains(std::string_view name) const { return call<bool>(gmc_set_contains, name); }
    std::vector<uint32_t> indices() const {
        std::vector<uint32_t> found(gmc_model_is_symbolic(gmc_set_model(raw_)) ? 0 : size());
        call<size_t>(gmc_set_indices, 0U, found.data(), found.size());
        return found;
    }

    Set operator|(const Set &s) const { return call<Set>(gmc_set_union, s); }
    Set operator&(const Set &s) const { return call<Set>(gmc_set_intersection, s); }
    Set operator-(const Set &s) const { return call<Set>(gmc_set_difference, s); }
    Set operator~() const { return call<Set>(gmc_set_complement); }
    bool operator<=(const Set &s) const { return call<bool>(gmc_set_is_subset, s); }
    bool operator==(const Set &s) const { return *this <= s && s <= *this; }
    Set image(const Expr &along = {}) const { return call<Set>(gmc_set_image, along); }
    Set preimage(const Expr &along = {}) const { return call<Set>(gmc_set_preimage, along); }
    Set reach(const Expr &along = {}) const { return call<Set>(gmc_set_reach, along); }
};

/** The outcome of a check. It is true if the formula holds. */
struct Result : GMC_HANDLE(result) {
    using Handle::Handle;

    explicit operator bool() const { return gmc_result_holds(raw_); }
    Set states() const { return call<Set>(gmc_result_states); }
    Set judged() const { return call<Set>(gmc_result_judged); }
    Set failing() const { return call<Set>(gmc_result_failing); }
};

/** A tree of numbered reasons, with 0 at its root. */
struct Explanation : GMC_HANDLE(explanation) {
    using Handle::Handle;

    bool holds() const { return gmc_explanation_holds(raw_); }
    void open(size_t reason, size_t count) const { call(gmc_explanation_open, reason, count); }
    std::string str(size_t reason = 0) const {
        return call<std::string>(gmc_explanation_print, reason, 0U);
    }
    std::string json(size_t reason = 0) const {
        return call<std::string>(gmc_explanation_json, reason);
    }
    std::string dot() const { return call<std::string>(gmc_draw_explanation, 0U); }
    /** The states of the path or lasso that joins the witnesses. */
    std::vector<std::string> trace() const {
        std::vector<std::string> states;
        size_t path = gmc_explanation_trace(raw_);
        while (states.size() <= gmc_explanation_step_count(raw_, path))
            states.push_back(call<std::string>(gmc_explanation_state, path, states.size()));
        return states;
    }
};

/** A finite model, listed or symbolic. */
struct Model : GMC_HANDLE(model) {
    using Handle::Handle;

    static Model load(const Context &ctx, const std::filesystem::path &path,
                      std::string_view format = "") {
        return ctx.call<Model>(gmc_model_load, path.native(), detail::or_null(format));
    }
    static Model parse(const Context &ctx, std::string_view text, std::string_view format = "") {
        return ctx.call<Model>(gmc_model_parse, text.data(), text.size(), nullptr,
                               detail::or_null(format));
    }

    Set states() const { return call<Set>(gmc_set_new_all); }
    Set initial() const { return call<Set>(gmc_set_new_initial); }
    Set select(const Names &names) const {
        return call<Set>(gmc_set_new_named, names, names.size());
    }
    Result check(const Formula &f, const Set &at = {}) const {
        return call<Result>(gmc_check, f, at);
    }
    Set evaluate(const Formula &f) const { return call<Set>(gmc_evaluate, f); }
    Set evaluate(const Expr &e) const { return call<Set>(gmc_evaluate_expr, e); }
    Explanation explain(const Formula &f, const Set &at = {},
                        gmc_detail depth = GMC_DETAIL_FORMULA) const {
        return call<Explanation>(gmc_explain, f, at, depth);
    }
    size_t spec_count() const { return gmc_spec_count(raw_); }
    Result check_spec(size_t index) const { return call<Result>(gmc_spec_check, index); }
    std::string json() const { return call<std::string>(gmc_model_to_json); }
    std::string dot(const Set &marked = {}) const {
        return call<std::string>(gmc_draw_model, marked, nullptr, 0U);
    }
};

/** Builds a listed model, whose elements are numbered from 0. */
struct ModelBuilder : GMC_HANDLE(model_builder) {
    explicit ModelBuilder(const Context &ctx) : Handle(ctx.call<Handle>(gmc_model_builder_new)) {}

    ModelBuilder &numbered_states(size_t count) {
        return call(gmc_model_builder_add_states, nullptr, count), *this;
    }
    ModelBuilder &states(const Names &names) {
        return call(gmc_model_builder_add_states, names, names.size()), *this;
    }
    ModelBuilder &auxiliary(const Names &names) {
        return call(gmc_model_builder_add_auxiliary, names, names.size()), *this;
    }
    ModelBuilder &initial(Span<uint32_t> at) {
        return call(gmc_model_builder_add_initial, at, at.size()), *this;
    }
    ModelBuilder &letter(std::string_view name, Span<uint32_t> at) {
        return call(gmc_model_builder_add_letter, name, at, at.size()), *this;
    }
    /** `rows` has the tuples one after another: by default source, target, source, and so on. */
    ModelBuilder &relation(std::string_view name, Span<uint32_t> rows, uint32_t arity = 2) {
        if (!arity || rows.size() % arity)
            throw std::invalid_argument("the last row of the relation is not whole");
        return call(gmc_model_builder_add_tuples, name, arity, rows, rows.size() / arity), *this;
    }
    ModelBuilder &close(std::string_view name, uint32_t closure) {
        return call(gmc_model_builder_close, name, closure), *this;
    }
    ModelBuilder &add_class(std::string_view name, Span<uint32_t> members) {
        auto size = static_cast<uint32_t>(members.size());
        return call(gmc_model_builder_add_classes, name, members, &size, 1U), *this;
    }
    Model finish() const { return call<Model>(gmc_model_builder_finish); }
};

/** A model, and its state at which a formula fails or two differ. */
struct Countermodel {
    Model model;
    std::string state;
};

namespace detail {
std::optional<Countermodel> search(const auto &start, auto function, const auto &...arguments) {
    auto outcome = start.template call<GMC_HANDLE(search)>(function, arguments...);
    if (gmc_model *model = gmc_search_model(outcome.get()))
        return Countermodel{{gmc_model_context(model), model}, gmc_search_state(outcome.get())};
    return std::nullopt;
}
} // namespace detail

/** The smallest model in which `f` fails. A negative bound asks for the default. */
inline std::optional<Countermodel> refute(const Formula &f, int32_t max_states = -1,
                                          int32_t max_auxiliary = -1) {
    return detail::search(f, gmc_refute, max_states, max_auxiliary);
}
/** The smallest model with a state at which just one of the two is true. */
inline std::optional<Countermodel> compare(const Formula &f, const Formula &g,
                                           int32_t max_states = -1, int32_t max_auxiliary = -1) {
    return detail::search(f, gmc_compare, g, max_states, max_auxiliary);
}
/** The frame with a valuation under which `f` fails; none if it is valid there. */
inline std::optional<Countermodel> refute_on(const Model &frame, const Formula &f) {
    return detail::search(frame, gmc_valid, f);
}

/** A term of one Symbolic, which it keeps alive. The operators make new terms. */
struct Term {
    GMC_HANDLE(symbolic) builder;
    gmc_term raw;

    gmc_term get() const { return raw; }
    /** Applies `op` to this term and the `others`. */
    Term apply(gmc_term_op op, Span<Term> others = {}) const {
        std::vector<gmc_term> raws = detail::mapped(others, &Term::raw);
        raws.insert(raws.begin(), raw);
        return {builder, builder.call<gmc_term>(gmc_term_apply, op, raws, raws.size())};
    }
    Term next() const { return apply(GMC_TERM_NEXT); }
    Term operator!() const { return apply(GMC_TERM_NOT); }
#define GMC_INFIX(symbol, op)                                                                      \
    Term operator symbol(const Term &other) const { return apply(GMC_TERM_##op, {other}); }        \
    Term operator symbol(int64_t n) const {                                                        \
        return *this symbol Term{builder, builder.call<gmc_term>(gmc_term_integer, n)};            \
    }
    GMC_INFIX(&&, AND)
    GMC_INFIX(||, OR)
    GMC_INFIX(==, EQUAL)
    GMC_INFIX(!=, NOT_EQUAL)
    GMC_INFIX(<, LESS)
    GMC_INFIX(<=, LESS_EQUAL)
    GMC_INFIX(>, GREATER)
    GMC_INFIX(>=, GREATER_EQUAL)
    GMC_INFIX(+, ADD)
    GMC_INFIX(-, SUBTRACT)
    GMC_INFIX(*, MULTIPLY)
    GMC_INFIX(/, DIVIDE)
    GMC_INFIX(%, MODULO)
#undef GMC_INFIX
};

/** Builds a symbolic model. */
struct Symbolic : GMC_HANDLE(symbolic) {
    explicit Symbolic(const Context &ctx) : Handle(ctx.call<Handle>(gmc_symbolic_new)) {}

    /** The term that any C function gives, as in `term(gmc_term_symbol, "red")`. */
    Term term(auto function, const auto &...arguments) const {
        return {*this, call<gmc_term>(function, arguments...)};
    }
    Term boolean(std::string_view name, gmc_variable_role role = GMC_VARIABLE_STATE) const {
        return term(gmc_symbolic_add_boolean, name, role);
    }
    Term range(std::string_view name, int64_t low, int64_t high,
               gmc_variable_role role = GMC_VARIABLE_STATE) const {
        return term(gmc_symbolic_add_range, name, role, low, high);
    }
    Term enumeration(std::string_view name, Span<Term> values,
                     gmc_variable_role role = GMC_VARIABLE_STATE) const {
        return term(gmc_symbolic_add_enumeration, name, role, detail::mapped(values, &Term::raw),
                    values.size());
    }
    Term word(std::string_view name, uint32_t width, bool is_signed = false,
              gmc_variable_role role = GMC_VARIABLE_STATE) const {
        return term(gmc_symbolic_add_word, name, role, width, is_signed);
    }
    void domain(const Term &t) const { call(gmc_symbolic_add_domain, t); }
    void initial(const Term &t) const { call(gmc_symbolic_add_initial, t); }
    void justice(const Term &t) const { call(gmc_symbolic_add_justice, t); }
    void compassion(const Term &request, const Term &response) const {
        call(gmc_symbolic_add_compassion, request, response);
    }
    void letter(std::string_view name, const Term &t) const {
        call(gmc_symbolic_add_letter, name, t);
    }
    void constraint(std::string_view name, const Term &t) const {
        call(gmc_symbolic_add_constraint, name, t);
    }
    void alternative(std::string_view name, const Term &t, Span<Term> changed) const {
        call(gmc_symbolic_add_alternative, name, t, detail::mapped(changed, &Term::raw),
             changed.size());
    }
    void observer(std::string_view name, Span<Term> observed) const {
        call(gmc_symbolic_add_observer, name, detail::mapped(observed, &Term::raw),
             observed.size());
    }
    void keep_reachable() const { call(gmc_symbolic_keep_reachable); }
    Model finish() const { return call<Model>(gmc_symbolic_finish); }
};

#undef GMC_HANDLE

} // namespace gmc

/** A view must not ask for the size of a set, which may overflow. */
template <> inline constexpr bool std::ranges::disable_sized_range<gmc::Set> = true;
template <> inline constexpr std::range_format std::format_kind<gmc::Set> = std::range_format::set;

template <class T>
    requires std::same_as<T, gmc::Expr> || std::same_as<T, gmc::Formula> ||
             std::same_as<T, gmc::Explanation>
struct std::formatter<T> : std::formatter<std::string> {
    auto format(const T &value, auto &out) const {
        return std::formatter<std::string>::format(value.str(), out);
    }
};

#endif
