"""Writes the stubs of ops, _functions and _methods beside the ops.json in the folder given."""

import json
import keyword
import runpy
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PLACES = runpy.run_path(str(Path(__file__).parent / "halfstep" / "_places.py"))

# Ops are called `float`, `bool`, `all` and so on, so the stubs name builtins in full.
HEADER = """\
# Generated from the op table.
# mypy: disable-error-code="overload-overlap, overload-cannot-match"
import builtins as _builtins
import typing as _typing
from collections.abc import Sequence as _Sequence

from . import _C, _types
from ._streams import Stream as _Stream
from ._tensor import Tensor as _Tensor
from .random import Generator as _Generator
"""

ANNOTATIONS = {
    "Tensor": "_Tensor",
    "Scalar": "_builtins.float",
    "int": "_builtins.int",
    "float": "_builtins.float",
    "bool": "_builtins.bool",
    "str": "_builtins.str",
    "ScalarType": "_types.dtype",
    "Device": "_types.device | _builtins.str",
    "Generator": "_Generator",
    "Stream": "_Stream",
}


def annotation(argument: Json) -> str:
    text = ANNOTATIONS[argument["base"]]
    if argument["list"]:
        one_will_do = argument["base"] not in ("Tensor", "Scalar")
        text = f"_Sequence[{text}]" + f" | {text}" * one_will_do
    return text + (" | None" if argument["optional"] else "")


def parameter(argument: Json) -> str:
    name = "input" if argument["name"] == "self" else argument["name"]
    name += "_" * keyword.iskeyword(name)
    return f"{name}: {annotation(argument)}" + (" = ..." if "default" in argument else "")


def result_class(form: Json) -> str:
    return "_" + str(form["full_name"]).replace(".", "_") + "_result"


def result(form: Json, as_method: bool) -> str:
    returns = form["returns"]
    if form["name"].startswith("_foreach_") and not returns:
        return "_Sequence[_Tensor]"
    if len(returns) != 1:
        return "_ops." * as_method + result_class(form) if returns else "None"
    if returns[0]["list"]:
        return "_builtins.tuple[_Tensor, ...]"
    return "_typing.Self" if as_method and form["form"] == "in_place" else "_Tensor"


def parameter_lists(form: Json, as_method: bool) -> list[list[str]]:
    """The form as it is written, and also with a list's items one by one if it takes that."""
    arguments = form["arguments"]
    positional = [a for a in arguments if not a["keyword_only"]]
    keywords = [parameter(a) for a in arguments if a["keyword_only"] and a["group"] != "out"]
    outs = sum(a["group"] == "out" for a in arguments)
    if outs:
        keywords.append("out: " + ("_Tensor" if outs == 1 else "_builtins.tuple[_Tensor, ...]"))
    elif any(a["base"] == "Device" and a["keyword_only"] for a in arguments):
        keywords.append("requires_grad: _builtins.bool = ...")

    names = [parameter(a) for a in positional]
    if as_method:
        names[0] = "self"
    lists = [names + (["*", *keywords] if keywords else [])]
    takes_self = positional and positional[0]["base"] == "Tensor" and not positional[0]["list"]
    if len(positional) == 1 + bool(takes_self) and positional[-1]["list"]:
        items = f"*{positional[-1]['name']}_items: {ANNOTATIONS[positional[-1]['base']]}"
        lists.append([*names[:-1], items, *keywords])
    return lists


def definitions(name: str, forms: list[Json], as_method: bool) -> list[str]:
    signatures = [
        (f"def {name}({', '.join(parameters)}) -> {result(form, as_method)}:", form["doc"])
        for form in forms
        for parameters in parameter_lists(form, as_method)
    ]
    lines = []
    for signature, doc in signatures:
        lines += ["@_typing.overload"] * (len(signatures) > 1)
        lines += [signature, f"    {json.dumps(doc)}"]
    return lines


def result_classes(forms: list[Json]) -> list[str]:
    lines = []
    for form in forms:
        if len(form["returns"]) > 1:
            lines.append(f"class {result_class(form)}(_typing.NamedTuple):")
            for index, item in enumerate(form["returns"]):
                lines.append(f"    {item['name'] or f'result{index}'}: _Tensor")
    return lines


def is_method(form: Json) -> bool:
    return any(a["base"] == "Tensor" and not a["list"] for a in form["arguments"][:1])


def main(package: Path) -> None:
    by_name: dict[str, list[Json]] = defaultdict(list)
    for entry in json.loads((package / "ops.json").read_text())["ops"]:
        for form in entry["forms"]:
            by_name[form["name"]].append({**form, "doc": entry["doc"], "public": entry["public"]})

    public = [name for name, forms in sorted(by_name.items()) if forms[0]["public"]]
    functions = [HEADER, f"__all__ = {json.dumps(public)}"]
    functions.append("def __getattr__(namespace: _builtins.str) -> _typing.Any: ...")
    methods = [HEADER + "from . import ops as _ops\n", "class OpMethods(_C.TensorBase):"]
    for name, forms in sorted(by_name.items()):
        functions += result_classes(forms) + definitions(name, forms, as_method=False)
        if not name.startswith("_") and name not in PLACES["NO_METHOD"]:
            own = definitions(name, [form for form in forms if is_method(form)], as_method=True)
            methods += ["    " + line for line in own]
    (package / "ops.pyi").write_text("\n".join(functions) + "\n")
    offered = [name for name in public if name not in PLACES["NO_FUNCTION"]]
    (package / "_functions.pyi").write_text(
        f"from .ops import {', '.join(offered)}\n\n__all__ = {json.dumps(offered)}\n"
    )
    (package / "_methods.pyi").write_text("\n".join(methods) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
