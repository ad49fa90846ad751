/** @file
 * libgmc for C++23. Handles are values that share their object, and failures are gmc::Error. Each
 * member is the C function of the like name. `get()` and `call()` lead to the rest of the C API.
 * As in C, a context and its handles are used by one thread at a time.
 */
#ifndef GMC_GMC_HPP
#define GMC_GMC_HPP

#include <gmc/handle.hpp>

#include <iterator>
#include <map>
#include <optional>

namespace gmc {

#define GMC_HANDLE(name) Handle<gmc_##name, gmc_##name##_ref, gmc_##name##_unref>

/** Options, limits, progress and interruption. */
struct Context : GMC_HANDLE(context) {
    using Progress = std::function<bool(const char *task, uint64_t done, uint64_t total)>;

    Context() {
        detail::require(nullptr, gmc_context_new(&raw_));
        context_ = raw_;
    }
    explicit Context(gmc_context *borrowed) : Handle(borrowed, borrowed) {}

    void set(const std::string &key, const std::string &value) const {
        call(gmc_context_set_option, key.c_str(), value.c_str());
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

    Names take_warnings() const {
        Names warnings;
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
    static Expr parse(const Context &ctx, const std::string &text,
                      const std::map<std::string, Expr> &values = {}) {
        std::vector<const char *> names;
        std::vector<gmc_expr *> raws;
        for (const auto &[name, value] : values) {
            names.push_back(name.c_str());
            raws.push_back(value.get());
        }
        return ctx.call<Expr>(gmc_expr_parse_with, text.c_str(), names.data(), raws.data(),
                              raws.size());
    }
    static Expr make(const Context &ctx, gmc_expr_kind kind, const std::vector<Expr> &operands) {
        return ctx.call<Expr>(gmc_expr_new, kind, detail::mapped(operands, &Expr::get).data(),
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
    bool operator!=(const Expr &e) const { return raw_ != e.raw_; }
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

    static Logic load(const Context &ctx, const std::string &name_or_path) {
        return ctx.call<Logic>(gmc_logic_load, name_or_path.c_str());
    }
    static Logic from_table(const Context &ctx, const std::string &table,
                            const std::string &source = "") {
        return ctx.call<Logic>(gmc_logic_parse, table.c_str(), detail::or_null(source));
    }

    Context context() const { return Context(context_); }
    Formula parse(const std::string &text) const {
        return call<Formula>(gmc_formula_parse, text.c_str());
    }
    Expr relation(const std::string &text) const {
        return call<Expr>(gmc_logic_parse_relation, text.c_str());
    }
    Expr apply(const std::string &rule, const std::vector<Expr> &arguments) const {
        return call<Expr>(gmc_logic_apply, rule.c_str(),
                          detail::mapped(arguments, &Expr::get).data(), arguments.size());
    }
};

/** Gathers parents, lines of a table and lambdas into one logic. */
struct LogicBuilder : GMC_HANDLE(logic_builder) {
    using Rule = std::function<Expr(const Logic &logic, const std::vector<Expr> &arguments)>;

    LogicBuilder(const Context &ctx, const std::string &name)
        : Handle(ctx.call<Handle>(gmc_logic_builder_new, detail::or_null(name))) {}

    LogicBuilder &extend(const Logic &parent) {
        return call(gmc_logic_builder_extend, parent.get()), *this;
    }
    LogicBuilder &table(const std::string &lines) {
        return call(gmc_logic_builder_add_table, lines.c_str(), nullptr), *this;
    }
    /** What `body` throws comes out of the call that converts the formula. */
    LogicBuilder &rule(const std::string &signature, Rule body) {
        return call(gmc_logic_builder_add_rule, signature.c_str(), relay, new Rule(std::move(body)),
                    detail::destroy<Rule>),
               *this;
    }
    LogicBuilder &notation(const std::string &name, const std::string &pattern, int precedence = -1,
                           bool groups_right = false) {
        return call(gmc_logic_builder_add_notation, name.c_str(), pattern.c_str(), precedence,
                    groups_right),
               *this;
    }
    Logic finish() const { return call<Logic>(gmc_logic_builder_finish); }

  private:
    static gmc_status relay(void *user, gmc_logic *logic, gmc_expr *const *raws, size_t count,
                            gmc_expr **result) {
        return detail::shielded([&] {
            gmc_context *ctx = gmc_logic_context(logic);
            std::vector<Expr> arguments;
            for (size_t i = 0; i < count; i++)
                arguments.emplace_back(ctx, raws[i]);
            *result =
                gmc_expr_ref((*static_cast<Rule *>(user))(Logic(ctx, logic), arguments).get());
            return true;
        })
                   ? GMC_OK
                   : GMC_ERROR_CALLBACK;
    }
};

/** A set of states. A range-for over it gives their names, lazily. */
struct Set : GMC_HANDLE(set) {
    using Handle::Handle;

    class iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using value_type = std::string;
        using difference_type = std::ptrdiff_t;
        using pointer = const std::string *;
        using reference = const std::string &;

        iterator() = default;
        explicit iterator(const Set &set) : walk_(set.call<Walk>(gmc_iterator_new)) { ++*this; }
        reference operator*() const { return name_; }
        pointer operator->() const { return &name_; }
        iterator &operator++() {
            if (const char *name = walk_.call<const char *>(gmc_iterator_next))
                name_ = name;
            else
                walk_ = {};
            return *this;
        }
        iterator operator++(int) {
            iterator before = *this;
            return ++*this, before;
        }
        bool operator==(const iterator &other) const { return walk_.get() == other.walk_.get(); }
        bool operator!=(const iterator &other) const { return !(*this == other); }

      private:
        using Walk = gmc::GMC_HANDLE(iterator);
        Walk walk_;
        std::string name_;
    };

    iterator begin() const { return iterator(*this); }
    iterator end() const { return {}; }
    bool empty() const { return gmc_set_is_empty(raw_); }
    uint64_t size() const { return call<uint64_t>(gmc_set_size); }
    /** The exact number of states in decimal, also where size() overflows. */
    std::string count() const { return call<std::string>(gmc_set_count); }
    bool contains(const std::string &name) const {
        return call<bool>(gmc_set_contains, name.c_str());
    }
    Indices indices() const {
        Indices found(gmc_model_is_symbolic(gmc_set_model(raw_)) ? 0 : size());
        call<size_t>(gmc_set_indices, 0U, found.data(), found.size());
        return found;
    }

    Set operator|(const Set &s) const { return call<Set>(gmc_set_union, s.raw_); }
    Set operator&(const Set &s) const { return call<Set>(gmc_set_intersection, s.raw_); }
    Set operator-(const Set &s) const { return call<Set>(gmc_set_difference, s.raw_); }
    Set operator~() const { return call<Set>(gmc_set_complement); }
    bool operator<=(const Set &s) const { return call<bool>(gmc_set_is_subset, s.raw_); }
    bool operator==(const Set &s) const { return *this <= s && s <= *this; }
    bool operator!=(const Set &s) const { return !(*this == s); }
    Set image(const Expr &along = {}) const { return call<Set>(gmc_set_image, along.get()); }
    Set preimage(const Expr &along = {}) const { return call<Set>(gmc_set_preimage, along.get()); }
    Set reach(const Expr &along = {}) const { return call<Set>(gmc_set_reach, along.get()); }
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
    Names trace() const {
        Names states;
        size_t path = gmc_explanation_trace(raw_);
        while (states.size() <= gmc_explanation_step_count(raw_, path))
            states.push_back(call<std::string>(gmc_explanation_state, path, states.size()));
        return states;
    }
};

/** A finite model, listed or symbolic. */
struct Model : GMC_HANDLE(model) {
    using Handle::Handle;

    static Model load(const Context &ctx, const std::string &path, const std::string &format = "") {
        return ctx.call<Model>(gmc_model_load, path.c_str(), detail::or_null(format));
    }
    static Model parse(const Context &ctx, const std::string &text,
                       const std::string &format = "") {
        return ctx.call<Model>(gmc_model_parse, text.data(), text.size(), nullptr,
                               detail::or_null(format));
    }

    Set states() const { return call<Set>(gmc_set_new_all); }
    Set initial() const { return call<Set>(gmc_set_new_initial); }
    Set select(const Names &names) const {
        return call<Set>(gmc_set_new_named, detail::c_strings(names).data(), names.size());
    }
    Result check(const Formula &f, const Set &at = {}) const {
        return call<Result>(gmc_check, f.get(), at.get());
    }
    Set evaluate(const Formula &f) const { return call<Set>(gmc_evaluate, f.get()); }
    Set evaluate(const Expr &e) const { return call<Set>(gmc_evaluate_expr, e.get()); }
    Explanation explain(const Formula &f, const Set &at = {},
                        gmc_detail depth = GMC_DETAIL_FORMULA) const {
        return call<Explanation>(gmc_explain, f.get(), at.get(), depth);
    }
    size_t spec_count() const { return gmc_spec_count(raw_); }
    Result check_spec(size_t index) const { return call<Result>(gmc_spec_check, index); }
    std::string json() const { return call<std::string>(gmc_model_to_json); }
    std::string dot(const Set &marked = {}) const {
        return call<std::string>(gmc_draw_model, marked.get(), nullptr, 0U);
    }
};

/** Builds a listed model, whose elements are numbered from 0. */
struct ModelBuilder : GMC_HANDLE(model_builder) {
    explicit ModelBuilder(const Context &ctx) : Handle(ctx.call<Handle>(gmc_model_builder_new)) {}

    ModelBuilder &numbered_states(size_t count) {
        return call(gmc_model_builder_add_states, nullptr, count), *this;
    }
    ModelBuilder &states(const Names &names) {
        return call(gmc_model_builder_add_states, detail::c_strings(names).data(), names.size()),
               *this;
    }
    ModelBuilder &auxiliary(const Names &names) {
        return call(gmc_model_builder_add_auxiliary, detail::c_strings(names).data(), names.size()),
               *this;
    }
    ModelBuilder &initial(const Indices &at) {
        return call(gmc_model_builder_add_initial, at.data(), at.size()), *this;
    }
    ModelBuilder &letter(const std::string &name, const Indices &at) {
        return call(gmc_model_builder_add_letter, name.c_str(), at.data(), at.size()), *this;
    }
    /** `rows` has the tuples one after another: by default source, target, source, and so on. */
    ModelBuilder &relation(const std::string &name, const Indices &rows, uint32_t arity = 2) {
        if (!arity || rows.size() % arity)
            throw std::invalid_argument("the last row of the relation is not whole");
        return call(gmc_model_builder_add_tuples, name.c_str(), arity, rows.data(),
                    rows.size() / arity),
               *this;
    }
    ModelBuilder &close(const std::string &name, uint32_t closure) {
        return call(gmc_model_builder_close, name.c_str(), closure), *this;
    }
    ModelBuilder &add_class(const std::string &name, const Indices &members) {
        auto size = static_cast<uint32_t>(members.size());
        return call(gmc_model_builder_add_classes, name.c_str(), members.data(), &size, 1U), *this;
    }
    Model finish() const { return call<Model>(gmc_model_builder_finish); }
};

/** A model, and its state at which a formula fails or two differ. */
struct Countermodel {
    Model model;
    std::string state;
};

namespace detail {
template <class Start, class Function, class... Arguments>
std::optional<Countermodel> search(const Start &start, Function function, Arguments... arguments) {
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
    return detail::search(f, gmc_compare, g.get(), max_states, max_auxiliary);
}
/** The frame with a valuation under which `f` fails; none if it is valid there. */
inline std::optional<Countermodel> refute_on(const Model &frame, const Formula &f) {
    return detail::search(frame, gmc_valid, f.get());
}

/** A term of one Symbolic, which it keeps alive. The operators make new terms. */
struct Term {
    GMC_HANDLE(symbolic) builder;
    gmc_term raw;

    /** Applies `op` to this term and the `others`. */
    Term apply(gmc_term_op op, const std::vector<Term> &others = {}) const {
        std::vector<gmc_term> raws =
            detail::mapped(others, [](const Term &term) { return term.raw; });
        raws.insert(raws.begin(), raw);
        return {builder, builder.call<gmc_term>(gmc_term_apply, op, raws.data(), raws.size())};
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
    using Terms = std::vector<Term>;

    explicit Symbolic(const Context &ctx) : Handle(ctx.call<Handle>(gmc_symbolic_new)) {}

    /** The term that any C function gives, as in `term(gmc_term_symbol, "red")`. */
    template <class Function, class... Arguments>
    Term term(Function function, Arguments... arguments) const {
        return {*this, call<gmc_term>(function, arguments...)};
    }
    Term boolean(const std::string &name, gmc_variable_role role = GMC_VARIABLE_STATE) const {
        return term(gmc_symbolic_add_boolean, name.c_str(), role);
    }
    Term range(const std::string &name, int64_t low, int64_t high,
               gmc_variable_role role = GMC_VARIABLE_STATE) const {
        return term(gmc_symbolic_add_range, name.c_str(), role, low, high);
    }
    Term enumeration(const std::string &name, const Terms &values,
                     gmc_variable_role role = GMC_VARIABLE_STATE) const {
        return term(gmc_symbolic_add_enumeration, name.c_str(), role, raws(values).data(),
                    values.size());
    }
    void domain(const Term &t) const { call(gmc_symbolic_add_domain, t.raw); }
    void initial(const Term &t) const { call(gmc_symbolic_add_initial, t.raw); }
    void justice(const Term &t) const { call(gmc_symbolic_add_justice, t.raw); }
    void letter(const std::string &name, const Term &t) const {
        call(gmc_symbolic_add_letter, name.c_str(), t.raw);
    }
    void constraint(const std::string &name, const Term &t) const {
        call(gmc_symbolic_add_constraint, name.c_str(), t.raw);
    }
    void alternative(const std::string &name, const Term &t, const Terms &changed) const {
        call(gmc_symbolic_add_alternative, name.c_str(), t.raw, raws(changed).data(),
             changed.size());
    }
    void observer(const std::string &name, const Terms &observed) const {
        call(gmc_symbolic_add_observer, name.c_str(), raws(observed).data(), observed.size());
    }
    void keep_reachable() const { call(gmc_symbolic_keep_reachable); }
    Model finish() const { return call<Model>(gmc_symbolic_finish); }

  private:
    static std::vector<gmc_term> raws(const Terms &terms) {
        return detail::mapped(terms, [](const Term &t) { return t.raw; });
    }
};

#undef GMC_HANDLE

} // namespace gmc

#endif
