"""Limits, interruption, threads and the garbage collector."""

import contextlib
import contextvars
import gc
import multiprocessing
import os
import pickle
import random
import signal
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import gmc
from test_logics import steps

# In each model and logic, so that any handle that is left behind shows in the context's memory.
BALLAST = " " * 500_000


def test_limits_last_for_one_call(endless, four):
    with pytest.raises(TimeoutError):
        endless(timeout=0.05)
    with pytest.raises(MemoryError):
        four.check("p", max_memory=1, engine="bdd")
    for wrong in {"engine": "steam"}, {"timeout": -1}, {"colour": 1}:
        with pytest.raises(gmc.InputError):
            four.check("p", **wrong)
    assert four.check("<r>q", engine="bdd")


def test_ctrl_c(endless, four):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(timeout=60)
    signal.signal(signal.SIGINT, before)
    assert four.check("<r>q")


@contextlib.contextmanager
def ctrl_c_soon(seconds=0.05):
    """From a timer, since a thread that sent it would need the interpreter's lock."""
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
    signal.signal(signal.SIGALRM, before)


def test_a_signal_ends_a_loop_in_c_over_an_answer():
    states = gmc.Model.parse("MODULE main VAR x : word[60];", "smv").states
    with ctrl_c_soon():
        max(states)


def test_ctrl_c_never_leaves_one_call_s_options_in_force():
    unordered = gmc.Model(1, relations={"le": []})
    for i in range(100):
        with ctrl_c_soon(60):
            signal.setitimer(signal.ITIMER_REAL, 0.0003 + i * 1e-6)
            while True:
                unordered.check("true", "jm", ignore_conditions=True)
        with pytest.raises(gmc.ConditionError):
            unordered.check("true", "jm")


def test_a_call_inside_a_rule_gives_the_outer_call_its_options_back():
    unordered = gmc.Model(1, relations={"le": []})

    def inner(a):
        with pytest.raises(gmc.InputError):
            unordered.check("true", ignore_conditions=False, engine="steam")
        assert unordered.check("true", "jm")
        return a

    assert unordered.check("inner(true)", gmc.Logic.define("own", "km", rules=[inner]),
                           ignore_conditions=True)


def test_another_thread_interrupts(endless, context):
    threading.Timer(0.05, context.interrupt).start()
    with pytest.raises(gmc.Interrupted):
        endless(timeout=60)


def test_progress(endless, context, four):
    heard = []
    context.progress = lambda *news: heard.append(news) or len(heard) < 3
    with pytest.raises(gmc.Interrupted):
        endless(timeout=60, progress_interval=0.001)
    assert len(heard) == 3 and isinstance(heard[0][0], str)
    context.progress = lambda *news: 1 / 0
    with pytest.raises(ZeroDivisionError):
        endless(timeout=60)
    context.progress = lambda *news: four.check("p")
    with pytest.raises(gmc.MisuseError):
        endless(timeout=60)


def test_another_thread_fills_the_pipe_that_a_model_is_read_from(four, tmp_path):
    os.mkfifo(path := tmp_path / "pipe.json")
    threading.Timer(0.05, path.write_text, [four.to_json()]).start()
    assert gmc.Model.load(path).check("<r>q")


def test_ctrl_c_and_a_timeout_end_the_wait_for_a_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.json")
    with ctrl_c_soon():
        gmc.Model.load(path, timeout=60)
    with pytest.raises(TimeoutError):
        gmc.Model.load(path, timeout=0.05)


@contextlib.contextmanager
def running_in_a_thread(endless, context):
    has_started = threading.Event()
    context.progress = lambda *news: has_started.set()
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(endless, timeout=60)
        assert has_started.wait(60)
        try:
            yield
        finally:
            context.interrupt()
    assert isinstance(call.exception(), gmc.Interrupted)


def test_a_fork_during_another_thread_s_call_does_not_hang(endless, context, four, monkeypatch):
    monkeypatch.setattr(gmc.context, "_shared", context)
    sent = pickle.dumps(four)

    def in_the_child():
        with pytest.raises(gmc.MisuseError, match="forked"):
            four.check("p")
        # Outside the test's `with` block, in the context that the process shares.
        assert contextvars.Context().run(pickle.loads, sent).check("<r>q")

    child = multiprocessing.get_context("fork").Process(target=in_the_child, daemon=True)
    with running_in_a_thread(endless, context):
        child.start()
    child.join(60)
    assert child.exitcode == 0


def test_many_checks_leave_memory_flat(four, context):
    def sizes_after_checks():
        for i in range(5000):
            assert four.check(f"<r>q | atleast({i}, r, p)", "graded", timeout=60).states
            with contextlib.suppress(gmc.UnknownNameError):
                four.check(f"absent{i}")
        return settled_memory(context), sys.getallocatedblocks()

    (library, blocks), (library_later, blocks_later) = sizes_after_checks(), sizes_after_checks()
    assert library_later < library + 200_000 and blocks_later < blocks + 1000


def handles(engine):
    logic = gmc.Logic.define("heavy", steps(), BALLAST)
    model = gmc.Model(3, letters={"p": [2], BALLAST: []}, relations={"r": [(0, 1), (1, 2)]})
    formula = logic.formula("<r ^ 2> p")
    builder = gmc.Symbolic()
    builder.observer("r", [builder.boolean("p"), builder.boolean("q")][:1])
    builder.letter(BALLAST, True)
    symbolic = builder.finish()
    walk = iter(symbolic.evaluate(formula))
    next(walk)
    return [logic, model, formula, formula.convert(), model.check(formula, engine=engine), walk,
            model.evaluate(formula, engine=engine), model.explain(formula), builder, symbolic,
            gmc.refute("p"), formula.operands[2]]


def use(thing):
    if isinstance(thing, gmc.Result):
        assert thing.states == {0}
    elif isinstance(thing, gmc.Formula):
        assert thing.convert().sort == gmc.Sort.SET
    assert repr(thing)


def release_at_random(chance):
    held = handles(chance.choice(["bdd", "explicit", "local"]))
    chance.shuffle(held)
    while held:
        cycle = [held.pop()]
        if chance.random() < 0.5:
            cycle.append(cycle)
        del cycle
        gc.collect(0)
        if held:
            use(chance.choice(held))


def settled_memory(context):
    gc.collect()
    return context.memory


def test_any_order_of_release_leaks_nothing(context):
    chance = random.Random(1)
    sizes = []
    for _ in range(3):
        for _ in range(20):
            release_at_random(chance)
        sizes.append(settled_memory(context))
    assert max(sizes) - min(sizes) < len(BALLAST)
    with gmc.Context() as other:
        release_at_random(chance)
    gone = weakref.ref(other)
    del other
    gc.collect()
    assert gone() is None


def test_threads_share_a_context_and_release_each_other_s_objects(context):
    shared = []

    def work(seed):
        with context:
            chance = random.Random(seed)
            for _ in range(10):
                shared.extend(handles("bdd"))
                del shared[:chance.randrange(30)]
                release_at_random(chance)

    work(0)
    shared.clear()
    before = settled_memory(context)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    shared.clear()
    assert settled_memory(context) - before < len(BALLAST)


def test_a_release_during_another_thread_s_call_is_put_off(endless, context):
    held = [gmc.Model(10**6, relations={"r": [(0, 1)]})]
    sizes = []

    def drop(*news):
        sizes.append(context.memory)
        other = threading.Thread(target=held.clear)
        other.start()
        other.join()
        return False

    context.progress = drop
    with pytest.raises(gmc.Interrupted):
        endless(timeout=60)
    assert not held and context.memory < sizes[0] - 10**6


def test_a_rule_that_refers_to_its_logic_is_collected(four):
    def make():
        def again(a):
            gc.collect()
            return logic.apply("not", a)

        logic = gmc.Logic.define("own", "km", rules=[again])
        return logic.formula("again(p)"), weakref.ref(again)

    formula, function = make()
    gc.collect()
    assert four.check(formula)
    del formula
    gc.collect()
    assert function() is None
