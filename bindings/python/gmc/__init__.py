"""One model checker for every modal logic.

>>> import gmc
>>> model = gmc.Model(["a", "b"], letters={"p": ["b"]}, relations={"r": [("a", "b")]})
>>> model.evaluate("<r>p")
StateSet({'a'})
"""

from . import _native
from .context import Context, current_context
from .errors import (ConditionError, Error, FileError, InputError, Interrupted, LimitError,
                     MemoryLimitError, MisuseError, ModelWarning, RuleError, TimeLimitError,
                     UnknownNameError, UnsupportedError)
from .explanation import Explanation, Reason, Step
from .expr import Expr, Kind, Sort, book, follow, page
from .logic import Formula, Logic, shipped_logics
from .model import Model, Specification
from .picture import Picture
from .result import Result
from .rules import Group, Nominal, Rel, Var, rule
from .search import Countermodel, compare, refute, refute_on, valid
from .states import StateSet
from .symbolic import Op, Symbolic, Term

__version__ = _native.version()

__all__ = [
    "ConditionError", "Context", "Countermodel", "Error", "Explanation", "Expr", "FileError",
    "Formula", "Group", "InputError", "Interrupted", "Kind", "LimitError", "Logic",
    "MemoryLimitError", "MisuseError", "Model", "ModelWarning", "Nominal", "Op", "Picture",
    "Reason", "Rel", "Result", "RuleError", "Sort", "Specification", "StateSet", "Step", "Symbolic",
    "Term", "TimeLimitError", "UnknownNameError", "UnsupportedError", "Var", "book", "compare",
    "current_context", "follow", "page", "refute", "refute_on", "rule", "shipped_logics", "valid",
]
