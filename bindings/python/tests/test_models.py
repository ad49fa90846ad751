import random
from array import array
from collections import deque

import pytest

import gmc

AUT = 'des (1, 3, 3)\n(1,"send(1, d)",0)\n(0,"i",2)\n(2,"i",1)\n'
SMV = """MODULE main
VAR x : 0..3;
ASSIGN init(x) := 0; next(x) := (x + 1) mod 4;
SPEC AG AF x = 0
INVARSPEC x < 3
"""


@pytest.mark.parametrize("engine", ["auto", "bdd", "explicit", "local"])
def test_four_states(four, engine):
    result = four.check("<r>[s]~p", engine=engine)
    assert result and result.states == {"a"} and result.judged == {"a"}
    assert four.check("<r>[s]~p", at=["a", "c"], engine=engine).failing == {"c"}


def test_dicts_and_files(four, tmp_path):
    assert gmc.Model.from_dict(four.to_dict()).to_json() == four.to_json()
    four.save(tmp_path / "é.json")
    assert gmc.Model.load(tmp_path / "é.json").evaluate("<s>p") == {"c"}
    with pytest.raises(OSError, match="absent"):
        gmc.Model.load(tmp_path / "absent.json")


def test_closures_classes_tuples_and_auxiliary_elements():
    model = gmc.Model(3, auxiliary=["n"], letters={"p": [2]}, relations={
        "le": {"pairs": [(0, 1), (1, 2)], "close": ["transitive"]},
        "k": {"classes": [[0, 2], [1]]}, "T": [(0, "n", 2)], "none": []})
    assert model.evaluate("<le>p") == {0, 1}
    assert model.evaluate("<k>p") == {0, 2}
    assert model.evaluate(gmc.Expr("page(x) { T(x, y, z), z: p }")) == {0}
    assert not model.evaluate("<none>true")


@pytest.mark.parametrize("data, fragment", [
    ({"states": []}, "state"),
    ({"states": -1}, "-1"),
    ({"states": ["a", "a"]}, "'a'"),
    ({"states": 2, "initial": []}, "initial"),
    ({"states": ["left"], "letters": {"p": ["lift"]}}, "lift"),
    ({"states": 2, "letters": {"p": [-1]}}, "-1"),
    ({"states": 2, "relations": {"r": [(0, 1), (0,)]}}, "one length"),
    ({"states": 2, "relations": {"r": [()]}}, "one length"),
    ({"states": ["a", "b"], "relations": {"r": ["ab"]}}, "tuples"),
    ({"states": 2, "relations": {"r": {"pairs": [], "close": ["dense"]}}}, "dense"),
    ({"states": 2, "relations": {"r": {"pears": []}}}, "pears"),
    ({"states": 2, "colours": {}}, "colours"),
    ({"states": 2, "version": 2}, "version"),
    ({"states": 2, "relations": {"r": [(0, 2)]}}, "2"),
])
def test_bad_models(data, fragment):
    with pytest.raises(gmc.InputError, match=fragment):
        gmc.Model.from_dict(data)


@pytest.mark.parametrize("dtype", ["u4", "i4", "i8", "u8", "i2", "u2", ">i8"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_arrays_agree_with_lists(dtype, order):
    numpy = pytest.importorskip("numpy")
    pairs = numpy.random.default_rng(1).integers(20000, size=(40000, 2))
    marked = numpy.arange(0, 20000, 7, dtype=dtype)[::2]
    given = gmc.Model(numpy.int64(20000), letters={"p": marked},
                      relations={"r": pairs.astype(dtype, order=order)})
    listed = gmc.Model(20000, letters={"p": marked.tolist()}, relations={"r": pairs.tolist()})
    assert given.to_json() == listed.to_json()
    assert numpy.asarray(given.evaluate("p").indices()).tolist() == marked.tolist()


@pytest.mark.parametrize("state", [int, str, lambda x: (x, "tuple")])
def test_rows_of_any_kind_and_number(state):
    size = 40000
    states = [state(x) for x in range(size)]
    chain = list(zip(states, states[1:]))
    for rows in chain, iter(chain), map(list, chain), map(deque, chain):
        model = gmc.Model(size if state is int else states, relations={"r": rows})
        assert list(model.evaluate("<r>true")) == states[:-1]
    with pytest.raises(gmc.InputError, match="one length"):
        gmc.Model(states, relations={"r": chain + [states[:3]]})


def test_what_an_array_holds():
    numpy = pytest.importorskip("numpy")
    pair = numpy.array([[1, 2]])
    assert gmc.Model("a b c".split(), relations={"r": pair}).evaluate("<r>true") == {"b"}
    assert gmc.Model([1, 2, 3], relations={"r": pair}).evaluate("<r>true") == {1}
    for wrong in [[0, -1]], [[0, 2**32]], [[0, 3]], [0, 1], [[0.5, 1]]:
        with pytest.raises(gmc.InputError):
            gmc.Model(3, relations={"r": numpy.array(wrong)})


def test_networkx():
    networkx = pytest.importorskip("networkx")
    grid = networkx.grid_2d_graph(3, 3)
    grid.nodes[1, 1]["letters"] = "centre"
    model = gmc.Model.from_networkx(grid)
    assert model.evaluate("<r>centre") == set(grid[1, 1])
    assert model.check("<r>centre", at=(0, 1)) and not model.check("<r>centre", at=[(0, 0)])


def test_networkx_round_trip(four):
    pytest.importorskip("networkx")
    assert gmc.Model.from_networkx(four.to_networkx()).to_dict()["relations"] == (
        four.to_dict()["relations"])
    assert gmc.Model.from_networkx(four.to_networkx()).check("<r>q & <r><s>p")


@pytest.mark.parametrize("engine", ["bdd", "explicit"])
def test_answers_behave_as_sets(engine, context):
    context.configure(engine=engine)
    chance = random.Random(2)
    for _ in range(50):
        a, b = ({n for n in range(5) if chance.random() < 0.5} for _ in "ab")
        model = gmc.Model(5, letters={"a": a, "b": b})
        ours, others = model.evaluate("a"), model.evaluate("b")
        for x, y in (ours, others), (ours, b), (a, others):
            assert (x & y, x | y, x - y, x ^ y) == (a & b, a | b, a - b, a ^ b)
            assert (x <= y, x < y, x >= y, x > y, x == y, x != y, x.isdisjoint(y)) == (
                a <= b, a < b, a >= b, a > b, a == b, a != b, a.isdisjoint(b))
        assert (len(ours), bool(ours), list(ours)) == (len(a), bool(a), sorted(a))
        assert ~ours == set(range(5)) - a and ours.indices() == array("I", sorted(a))
        assert not any(stranger in ours for stranger in (5, -1, "x", None, []))


def test_membership_by_name(four):
    for model in four, gmc.Model.parse(four.to_json()):
        assert [state in model.select(["a", "c"]) for state in ("a", "b", "e", "a\0", 0, [])] == [
            True, False, False, False, False, False]


def test_images(four):
    assert four.initial.image("r") == {"b", "c"}
    assert four.initial.image("r;s") == {"d"}
    assert four.select("d").preimage() == {"c"}
    assert four.select("c").reach() == {"c", "d"}
    assert len(list(gmc.Model.parse('{"states": 10000}').states)) == 10000


def test_counts_are_exact():
    builder = gmc.Symbolic()
    bits = [builder.boolean(f"b{i}") for i in range(15000)]
    builder.observer("agent", bits[:1])
    model = builder.finish()
    answer = model.evaluate("b0 | b1")
    assert answer.count == 3 * 2**14998
    assert {"b0": True} in answer and {"b0": False} not in answer
    assert next(iter(answer)).startswith("b0 = ") and answer != {"x"}
    with pytest.raises(OverflowError):
        len(answer)


def test_symbolic_terms():
    builder = gmc.Symbolic()
    x, light = builder.integer("x", 0, 9), builder.enumeration("light", ["red", "green"])
    builder.initial((x == 0) & (light == "red"))
    builder.alternative("go", (light == "green") & (x.next == (2 + x) % 10), [x])
    builder.alternative("go", light.next != light, [light])
    builder.letter("low", x.is_in(range(3)))
    with pytest.raises(TypeError, match="truth value"):
        builder.domain(0 < x < 5)
    with pytest.raises(gmc.MisuseError):
        gmc.Symbolic().domain(x == 1)
    model = builder.finish(reachable=True)
    assert model.states.count == 10 and model.evaluate("low").count == 4
    assert model.check("AG EF low", "ctl") and model.enumerate().evaluate("low").count == 4


def test_an_absent_action_is_a_warning():
    with pytest.warns(gmc.ModelWarning, match="error"):
        assert gmc.Model.parse(AUT, "aut").check('["error"]false')


def test_specifications():
    live, bounded = gmc.Model.parse(SMV, "smv").specifications
    assert live.model.check(live.formula) and live.formula.name == "AG"
    assert (live.kind, bounded.kind) == ("ctl", "invar")
    assert live.check() and bounded.check().failing == {"x = 3"}
    assert [step.target for step in bounded.explain().trace.steps] == ["x = 1", "x = 2", "x = 3"]
