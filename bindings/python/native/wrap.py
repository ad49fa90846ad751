"""Usage: wrap.py STUB HEADERS OUTPUT

Writes the table of the extension module: an entry for each function of the type stub that the
headers in the folder HEADERS declare with the prefix gmc_. native/call.c interprets the entries.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

UNSIGNED = {"bool": "1", "uint32_t": "32", "uint64_t": "64", "size_t": "8 * sizeof(size_t)",
            "gmc_term": "64"}
SIGNED = {"int": "8 * sizeof(int)", "int32_t": "32", "int64_t": "64"}


@dataclass(frozen=True)
class Value:
    """A parameter or result: how Python passes it, and its field in a slot."""

    c_type: str
    form: str
    detail: str = "0"
    field: str = "pointer"
    is_output: bool = False

    def __str__(self) -> str:
        return f"{{{self.form}, {self.detail}, {int(self.is_output)}}}"


def scalar(c_type: str, is_output: bool = False) -> Value:
    """The value of a type that is no array."""
    if c_type == "const char *":
        return Value(c_type, "STRING", field="string", is_output=is_output)
    if handle := re.fullmatch(r"(?:const )?gmc_(\w+) \*", c_type):
        form = "TEXT" if handle[1] == "text" else "HANDLE"
        return Value(c_type, form, f"KIND_{handle[1]}", is_output=is_output)
    if c_type in SIGNED:
        return Value(c_type, "SIGNED", SIGNED[c_type], "integer", is_output)
    if c_type.endswith("*"):
        sys.exit(f"wrap.py: no way to pass {c_type}")
    form = {"bool": "BOOLEAN", "gmc_status": "STATUS", "void": "NOTHING"}.get(c_type, "UNSIGNED")
    return Value(c_type, form, UNSIGNED.get(c_type, "31"), "integer", is_output)


def parameter(c_type: str, following: str | None) -> Value:
    if c_type == "const char *" and following == "size":
        return Value(c_type, "STRING", "1", "string")
    if c_type == "const char *const *":
        return Value(c_type, "STRINGS")
    if handles := re.fullmatch(r"gmc_(\w+) \*const \*", c_type):
        return Value(c_type, "HANDLES", f"KIND_{handles[1]}")
    if items := re.fullmatch(r"const (uint32_t|gmc_term) \*", c_type):
        return Value(c_type, "ARRAY", f"sizeof({items[1]})")
    if c_type == "uint32_t *":
        return Value(c_type, "WRITTEN_ARRAY", "sizeof(uint32_t)")
    if not following and (c_type.endswith("**") or c_type[:-2] in UNSIGNED):
        return scalar(c_type[:-1].strip(), is_output=True)
    return scalar(c_type)


def entry(name: str, result_type: str, parameter_list: str) -> str:
    """The C text for one function. The slot after the last parameter's takes what it returns."""
    declared = re.findall(r"\s*([^,]*[ *])(\w+)(?:,|$)", parameter_list)
    following = [word for _, word in declared[1:]] + [None]
    values = [parameter(c_type.strip(), word) for (c_type, _), word in zip(declared, following)]
    result = scalar(result_type.strip())
    outputs = [(i, value) for i, value in enumerate(values) if value.is_output]
    arguments = ", ".join("&out" if value.is_output else f"({value.c_type})s[{i}].{value.field}"
                          for i, value in enumerate(values))
    target = "" if result.form == "NOTHING" else f"s[{len(values)}].{result.field} = "
    may_wait = "*path" in parameter_list or "_path" in parameter_list
    return "\n".join([
        f"static void run_{name}(slot *s) {{",
        *(f"    {value.c_type} out = 0;" for _, value in outputs),
        f"    {target}gmc_{name}({arguments});",
        *(f"    s[{i}].{value.field} = out;" for i, value in outputs),
        "}",
        f"static_assert({len(values)} < MAX_SLOTS, \"too many parameters\");",
        f"static PyObject *wrap_{name}(PyObject *, PyObject *const *a, ssize_t n) {{",
        f"    static const value_type types[] = {{{', '.join(map(str, [*values, result]))}}};",
        f"    static const function f = {{run_{name}, types, {len(values)}, {int(may_wait)}}};",
        "    return call_function(&f, a, n);",
        "}\n"])


def main(stub: str, headers: str, output: str) -> None:
    text = " ".join(path.read_text("utf-8") for path in sorted(Path(headers).glob("*.h")))
    declarations = {name: (result, parameters) for result, name, parameters in re.findall(
        r"GMC_API ([\w *]+?)gmc_(\w+)\(([^()]*)\);", " ".join(text.split()))}
    names = [name for name in re.findall(r"^def (\w+)", Path(stub).read_text("utf-8"), re.M)
             if name in declarations]
    Path(output).write_text("\n".join([
        '#include "native.h"\n',
        *(entry(name, *declarations[name]) for name in names),
        "PyMethodDef wrapped_functions[] = {",
        *(f'    {{"{name}", (PyCFunction)(void (*)(void))wrap_{name}, METH_FASTCALL, NULL}},'
          for name in names),
        "    {NULL, NULL, 0, NULL},",
        "};\n"]), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
