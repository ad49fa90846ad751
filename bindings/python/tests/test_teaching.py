"""The manual's examples and the notebook run."""

import doctest
import re
from importlib import resources
from pathlib import Path

import pytest

import gmc

ROOT = Path(__file__).resolve().parents[3]


def test_the_manual():
    text = re.sub(r"^```.*", "", (ROOT / "docs/python.md").read_text("utf-8"), flags=re.M)
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed and not doctest.testmod(gmc).failed


def test_the_notebook(tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    pytest.importorskip("ipykernel")
    notebook = nbformat.read(ROOT / "bindings/python/modal-logic.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 4


def test_the_package_carries_its_notices_and_types():
    package = resources.files("gmc")
    assert "Jorn Lind-Nielsen" in (package / "NOTICES").read_text("utf-8")
    assert (package / "py.typed").is_file() and (package / "_native.pyi").is_file()
