"""Pictures. The library writes DOT, and Graphviz's `dot` lays it out."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import _native
from .context import current_context
from .errors import UnsupportedError


@dataclass(frozen=True)
class Picture:
    """A drawing, which Jupyter shows."""

    dot: str
    """The drawing in Graphviz's language."""

    def render(self, format: str = "svg") -> bytes:
        """The drawing in one of Graphviz's output formats, such as svg, png or pdf."""
        if not (program := shutil.which("dot")):
            raise UnsupportedError("laying out a picture needs Graphviz's dot on the PATH")
        done = subprocess.run([program, "-T" + format], input=self.dot.encode(),
                              capture_output=True)
        if done.returncode:
            raise UnsupportedError(done.stderr.decode(errors="replace").strip())
        return done.stdout

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the drawing in the format that the file's extension names."""
        format = Path(path).suffix[1:].lower() or "svg"
        data = self.dot.encode() if format in ("dot", "gv") else self.render(format)
        _native.save_file(current_context(), os.fsencode(path), data, len(data))

    def _repr_svg_(self) -> str | None:
        return self.render().decode() if shutil.which("dot") else None


class Drawable:
    """Draws itself in Jupyter."""

    def draw(self) -> Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        return self.draw()._repr_svg_()
