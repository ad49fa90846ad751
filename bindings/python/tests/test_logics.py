import multiprocessing
import pickle
import resource
from xml.etree import ElementTree

import pytest

import gmc
from test_models import AUT


@gmc.rule("< _ ^ _ > _", precedence=90)
def ahead(r: gmc.Rel, n: int, a, *, logic):
    for _ in range(n):
        a = logic.apply("dia", r, a)
    return a


@gmc.rule
def back(r: gmc.Rel) -> gmc.Rel:
    return gmc.Expr.of(gmc.Kind.CONVERSE, r)


@gmc.rule(name="lfp")
def least(x: gmc.Var, a: gmc.Expr):
    return gmc.Expr.of(gmc.Kind.MU, x, a)


@gmc.rule
def some(g: gmc.Group, a):
    return gmc.book(*(gmc.follow(r, a) for r in g.operands))


def steps():
    return gmc.Logic.define("steps", "km", "once(r: rel, a) := dia(back(r), a)",
                            [ahead, back, least, some])


def test_conversion():
    assert str(gmc.Formula("<r>[s]~p").convert()) == "FP[r]{!FP[s]{!!p}}"
    assert str(gmc.Formula("<r>[s]~p", "jm").convert()) == "FP[r]{!FP[le]{FP[s]{!!FP[le]{p}}}}"
    assert gmc.Formula("<p?>q").convert().simplify() == gmc.Expr("p") & gmc.Expr("q")
    assert [str(part) for part in gmc.Formula("p & (q | p)").operands] == ["p", "q | p"]
    assert gmc.Expr("atleast(n, r, !a)", n=2, a=gmc.Expr("p")).operands[0].number == 2


def test_formulas_from_parts(four):
    logic = steps()
    built = logic.build("and", logic.build("ahead", logic.build("any"), 2, "p"),
                        logic.build("some", ["r", "s"], "q"))
    assert four.evaluate(built) == four.evaluate(pickle.loads(pickle.dumps(built))) == {"a"}
    assert str(logic.build("box", "any", "a b")) == '["any"]"a b"'
    for wrong in ["absent"], ["box", "r"], ["not", 1], ["any", "p"]:
        with pytest.raises(gmc.InputError):
            logic.build(*wrong)


def test_formulas_and_rules_show_their_parts():
    logic = steps()
    parts = logic.formula("<any ^ 2> p").operands
    assert [(part.kind, part.number) for part in parts] == [
        ("constant", 0), ("number", 2), ("letter", 0)]
    assert logic.parameters("ahead") == [("r", "rel"), ("n", "int"), ("a", "formula")]
    assert logic.notations("ahead") == ["< _ ^ _ > _"] and "ahead" in logic.rules
    with pytest.raises(LookupError):
        logic.notations("absent")


def test_tables(four, tmp_path):
    (tmp_path / "tense.logic").write_text("logic tense extends km\nonce(a) := FP[conv(any)]{a}\n")
    assert four.evaluate("once(q | ~q)", tmp_path / "tense.logic") == {"b", "c", "d"}
    (tmp_path / "specs").write_text("p\n# none\n<r>q\n")
    assert [bool(four.check(f)) for f in gmc.Logic("km").load_formulas(tmp_path / "specs")] == [
        False, True]
    assert "jm" in gmc.shipped_logics()


def test_rules_as_functions(four):
    logic = steps()
    assert four.evaluate("<any ^ 2> p", logic) == {"a"}
    assert four.evaluate("once(r, true)", logic) == {"b", "c"}
    assert four.evaluate("lfp(X, p | <>X)", logic) == {"a", "c", "d"}
    assert four.evaluate("some({r, s}, p | q)", logic) == {"a", "c"}


def test_a_rule_under_a_deep_formula(four):
    assert four.check("~~" * 20000 + "<any ^ 2> p", steps())


def test_a_rule_that_recurses_without_end_at_any_depth():
    def endless(a):
        return next(map(endless, [a]))

    logic = gmc.Logic.define("own", "km", rules=[endless])
    for depth in range(0, 13000, 500):
        with pytest.raises(RecursionError):
            logic.formula("~" * depth + "endless(p)").convert()


def test_an_exception_comes_back_as_itself(four):
    raised = KeyError("mine")

    def broken(a):
        raise raised

    def outer(a, *, logic):
        return logic.apply("broken", a)

    logic = gmc.Logic.define("broken", "km", rules=[broken, outer])
    for text in "broken(p)", "outer(p)", "~" * 20000 + "outer(p)":
        with pytest.raises(KeyError) as caught:
            four.check(text, logic)
        assert caught.value is raised
    assert four.check("<r>q", logic)


def test_bad_rules(four):
    def nothing(a):
        return None

    def forever(a, *, logic):
        return logic.apply("forever", a)

    def unsorted(a):
        return gmc.Expr.of(gmc.Kind.ANY)

    def typed(a: float):
        return a

    logic = gmc.Logic.define("bad", "km", rules=[nothing, forever, unsorted])
    for text, error in ("nothing", TypeError), ("forever", gmc.LimitError), ("unsorted", gmc.Error):
        with pytest.raises(error, match=text):
            four.check(text + "(p)", logic)
    with pytest.raises(TypeError, match="float"):
        gmc.Logic.define("bad", rules=[typed])


def test_errors_have_positions(four):
    with pytest.raises(gmc.InputError) as caught:
        gmc.Logic.parse("logic x\nbad(a) := FP[\n", "x.logic")
    assert (caught.value.file, caught.value.line) == ("x.logic", 2)
    with pytest.raises(gmc.UnknownNameError) as caught:
        four.check("p & qq")
    assert caught.value.column == 5 and pickle.loads(pickle.dumps(caught.value)).column == 5
    with pytest.raises(ValueError, match="null"):
        four.check("p\0")
    with pytest.raises(TypeError):
        four.check(3)
    with gmc.Context(), pytest.raises(gmc.MisuseError, match="another context"):
        four.check(gmc.Formula("p"))


def test_frame_conditions():
    model = gmc.Model(2, letters={"p": []}, relations={"le": [(0, 1)]})
    with pytest.raises(gmc.ConditionError, match="reflexive"):
        model.require("jm")
    assert model.check("~p", "jm", ignore_conditions=True)
    with pytest.raises(gmc.ConditionError):
        model.check("~p", "jm")


def answer(model, formula):
    return model.evaluate(formula)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_batches_spread_over_processes(method):
    chain = gmc.Model(4, letters={"p": [3]}, relations={"r": [(0, 1), (1, 2), (2, 3)]})
    table = gmc.Logic.parse("logic two extends km\ntwice(a) := FP[any ; any]{a}")
    child = gmc.Logic.define("child", steps())
    formulas = [gmc.Formula("<r>p"), table.formula("twice(p)"), child.formula("<r ^ 3> p")]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap(answer, [(chain, f) for f in formulas]) == [{2}, {1}, {0}]


@pytest.mark.filterwarnings("ignore::gmc.ModelWarning")
def test_a_pickled_aut_model_is_still_one():
    model = pickle.loads(pickle.dumps(gmc.Model.parse(AUT, "aut")))
    assert model.initial == {"1"} and model.check('<"send(1,d)"><i*>true & ["error"]false')


def test_a_pickled_mcf_formula_is_still_one(tmp_path):
    (tmp_path / "live.mcf").write_text("% no deadlock\n[true*]<true>true && <send(1,d)>true\n")
    formula, = pickle.loads(pickle.dumps(gmc.Logic("mu").load_formulas(tmp_path / "live.mcf")))
    assert gmc.Model.parse(AUT, "aut").check(formula)


def test_explanations(four):
    why = four.explain("[r][s]~p")
    assert not why and why.root.state == "a" and not why.root.holds
    assert why.trace.steps == [("a", "r", "c"), ("c", "s", "d")] and why.trace.loop is None
    assert why.root.children[0].state == "c" and "[s]~p" in str(why) and why.root.to_dict()
    assert why.root.expr == gmc.Formula("[r][s]~p").convert() and not why.root.is_local
    assert four.explain("[r]~p").root.children[0].of_every and not why.root.children[0].of_every


def test_countermodels(four):
    assert gmc.refute("p | ~p") is None
    found = gmc.refute("p | ~p", "jm")
    assert len(found.model.states) == 2 and not found.model.check("p | ~p", "jm", at=found.state)
    assert gmc.compare("~~p -> p", "jm", "km").holds_in == gmc.Logic("km")
    assert gmc.valid(four, "[r][r]p") and not gmc.valid(four, "[r]p -> p")
    assert gmc.refute_on(gmc.Model(2, relations={"r": [(0, 0)]}), "[r]p -> p").state == 1


def test_a_picture_that_does_not_fit_leaves_the_old_file(tmp_path):
    path = tmp_path / "km.dot"
    path.write_text("old")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            gmc.Logic("km").draw().save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_things_draw_themselves(four, tmp_path):
    hostile = gmc.Model(['<b>"\\N'], letters={"&amp;": ['<b>"\\N']})
    things = [four, four.evaluate("p"), gmc.Expr("FP[r]{!p}"), four.explain("<r>q"), hostile]
    if four._repr_svg_() is None:
        pytest.skip("Graphviz is not installed")
    texts = ["".join(ElementTree.fromstring(thing._repr_svg_()).itertext()) for thing in things]
    assert all("r" in text for text in texts[:-1]) and '<b>"\\N' in texts[-1]
    four.draw().save(tmp_path / "four.PNG")
    assert (tmp_path / "four.PNG").read_bytes() == four.draw().render("png")
