#undef NDEBUG
#include <gmc/gmc.hpp>

#include <algorithm>
#include <any>
#include <array>
#include <cassert>
#include <cstdlib>
#include <memory>
#include <random>

using Strings = std::vector<std::string>;

static gmc::Model four_states(const gmc::Context &ctx) {
    gmc::ModelBuilder builder(ctx);
    builder.states({"a", "b", "c", "d"}).initial({0}).letter("p", {3}).letter("q", {1});
    return builder.relation("r", {0, 1, 0, 2}).relation("s", {2, 3}).finish();
}

static gmc::Logic with_rule(const gmc::Context &ctx, gmc::LogicBuilder::Rule body) {
    gmc::LogicBuilder builder(ctx, "own");
    return builder.extend(gmc::Logic::load(ctx, "km")).rule("own(a)", std::move(body)).finish();
}

static Strings names(const gmc::Set &set) {
    return set | std::ranges::to<std::vector>();
}

template <class Exception, class Work> static Exception thrown(Work work) {
    try {
        work();
    } catch (const Exception &e) {
        return e;
    }
    std::abort();
}

static void sets_are_values() {
    gmc::Context ctx;
    gmc::Model model = four_states(ctx);
    gmc::Logic km = gmc::Logic::load(ctx, "km");
    gmc::Set live = model.evaluate(km.parse("<>true"));
    assert((names(live) == Strings{"a", "c"} && (~live).indices() == std::vector{1U, 3U}));
    assert((live | ~live) == model.states() && (live & ~live).empty() && live.contains("c"));
    assert(model.initial().image(km.relation("r;s")) == model.select({"d"}));
    assert(model.check(km.parse("<s>p"), live).failing() == live - model.select({"c"}));
    assert(gmc::Model::parse(ctx, model.json()).check(km.parse("<r>[s]~p")));
    assert(gmc::Expr::parse(ctx, "!a", {{"a", km.parse("p").convert()}}) ==
           ~gmc::Expr::parse(ctx, "p"));
}

static void views_and_ranges_are_arguments() {
    gmc::Context ctx;
    auto name = [](int i) { return std::format("a state with the number {}", i); };
    std::array<uint32_t, 4> rows{0, 1, 1, 2};
    std::string_view line = "p<r>p, and more";
    gmc::Model model = gmc::ModelBuilder(ctx)
                           .states(std::views::iota(0, 3) | std::views::transform(name))
                           .letter(line.substr(0, 1), std::span(rows).last(1))
                           .relation("r", rows)
                           .finish();
    gmc::Logic km = gmc::Logic::load(ctx, "km");
    gmc::Set answer = model.evaluate(km.parse(line.substr(1, 4)));
    assert(answer == model.select({name(1)}) && answer == model.select(answer));
    assert(model.select({}).empty());
    thrown<std::invalid_argument>([&] { km.parse(std::string_view("p\0 & q", 6)); });
}

static void a_huge_set_is_a_lazy_range() {
    gmc::Context ctx;
    gmc::Symbolic builder(ctx);
    builder.word("x", 100);
    gmc::Set all = builder.finish().states();
    assert((all | std::views::take(2) | std::ranges::to<std::vector>()).size() == 2);
}

static void values_are_formatted() {
    gmc::Context ctx;
    gmc::Formula f = gmc::Logic::load(ctx, "km").parse("<>true");
    assert(std::format("{:>8} {}", f, four_states(ctx).evaluate(f)) == R"(  <>true {"a", "c"})");
    assert(std::format("{}", f.convert()) == f.convert().str());
}

static void failures_are_exceptions() {
    gmc::Context ctx;
    gmc::Logic km = gmc::Logic::load(ctx, "km");
    auto error = thrown<gmc::Error>([&] { four_states(ctx).check(km.parse("p & qq")); });
    assert(error.status == GMC_ERROR_NAME && error.column == 5);
    error = thrown<gmc::Error>([&] { four_states(gmc::Context()).check(km.parse("p")); });
    assert(error.status == GMC_ERROR_MISUSE);
    assert(thrown<gmc::Error>([] { gmc::Set().size(); }).status == GMC_ERROR_MISUSE);
}

static void an_exception_comes_back_as_itself() {
    gmc::Context ctx;
    gmc::Logic logic = with_rule(ctx, [](auto &, auto) -> gmc::Expr { throw 42; });
    for (const std::string &prefix : {std::string(), std::string(40000, '~')})
        assert(thrown<int>([&] { logic.parse(prefix + "own(p)").convert(); }) == 42);
    assert(four_states(ctx).check(logic.parse("<r>q")));
}

static void long_work_can_be_stopped() {
    gmc::Context ctx;
    gmc::Model model = gmc::ModelBuilder(ctx).numbered_states(100'000).finish();
    // Each nested binder visits every state again.
    gmc::Formula endless =
        gmc::Logic::load(ctx, "hybrid")
            .parse("down i. E down j. E down k. D i & D j & D k & E(i & j & ~k)");
    auto run = [&] { model.check(endless); };

    ctx.interrupt();
    assert(thrown<gmc::Error>(run).status == GMC_ERROR_INTERRUPTED);
    ctx.set("progress-interval", "0.001");
    ctx.on_progress([](std::string_view, uint64_t, uint64_t) -> bool { throw 'x'; });
    assert(thrown<char>(run) == 'x');
    ctx.on_progress(nullptr);
    ctx.set("timeout", "0.01");
    assert(thrown<gmc::Error>(run).status == GMC_ERROR_TIMEOUT);
}

static void countermodels_are_confirmed() {
    gmc::Context ctx;
    gmc::Logic km = gmc::Logic::load(ctx, "km");
    gmc::Formula middle = gmc::Logic::load(ctx, "jm").parse("p | ~p");
    assert(!gmc::refute(km.parse("p | ~p")) && gmc::compare(km.parse("p | ~p"), middle));
    auto [model, state] = gmc::refute(middle).value();
    assert(!model.explain(middle, model.select({state})).holds());
    assert(!gmc::refute_on(four_states(ctx), km.parse("[r][r]p")));
}

static void *counting(void *user, void *block, size_t size) {
    *static_cast<long *>(user) += (block == nullptr) - (size == 0);
    if (size)
        return std::realloc(block, size);
    std::free(block);
    return nullptr;
}

static std::vector<std::any> handles(long *blocks, const char *engine) {
    gmc_context *raw = nullptr;
    assert(gmc_context_new_with_allocator(counting, blocks, nullptr, &raw) == GMC_OK);
    gmc::Context ctx(raw);
    gmc_context_unref(raw);
    ctx.set("engine", engine);
    auto q = std::make_unique<gmc::Expr>(gmc::Expr::parse(ctx, "q"));
    gmc::Logic logic = with_rule(ctx, [q = std::move(q)](auto &, auto a) { return a[0] | *q; });
    gmc::Model model = four_states(ctx);
    gmc::Formula f = logic.parse("<r>own(p)");
    return {ctx,         logic,          model,
            f,           model.check(f), model.evaluate(f).begin(),
            f.convert(), gmc::refute(f), model.explain(f)};
}

static void any_order_of_release_frees_everything() {
    std::mt19937 chance(1);
    for (int round = 0; round < 60; round++) {
        long blocks = 0;
        std::vector<std::any> held = handles(&blocks, round % 2 ? "bdd" : "local");
        std::shuffle(held.begin(), held.end(), chance);
        for (; !held.empty(); held.pop_back()) {
            assert(blocks > 0);
            if (auto *result = std::any_cast<gmc::Result>(&held.back()))
                assert(names(result->states()) == Strings{"a"});
        }
        assert(blocks == 0);
    }
}

int main() {
    sets_are_values();
    views_and_ranges_are_arguments();
    a_huge_set_is_a_lazy_range();
    values_are_formatted();
    failures_are_exceptions();
    an_exception_comes_back_as_itself();
    long_work_can_be_stopped();
    countermodels_are_confirmed();
    any_order_of_release_frees_everything();
}
