#!/usr/bin/env python3
"""Holds the C library to the interface that tests/released records: its functions and types, as
libabigail reads them, its constants, and its ops' signatures. Additions pass."""

import argparse
import copy
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
RELEASED = ROOT / "tests/released"


def read_headers(build: Path) -> str:
    """All the public headers, preprocessed."""
    folders = [ROOT / "include", build / "include"]
    source = "".join(f'#include "{path}"\n' for path in folders[0].glob("halfstep/*.h"))
    command = ["cc", "-E", "-P", *(f"-I{folder}" for folder in folders), "-"]
    return subprocess.check_output(command, input=source, text=True)


def hide_private_types(abi: ElementTree.Element, headers: str) -> None:
    """Makes the handles opaque, and drops the types that only they lead to. libabigail's options
    for this go by a header's bare name, which private headers share."""
    public = set(re.findall(r"\bstruct (\w+) \{", headers))
    for struct in abi.iter("class-decl"):
        if struct.attrib["name"] not in public:
            del struct[:]
            struct.attrib.pop("size-in-bits", None)
            struct.set("is-declaration-only", "yes")

    types = {node.attrib["id"]: node for node in abi.iterfind("abi-instr/*[@id]")}
    pending = abi.findall("abi-instr/function-decl")
    reached: set[str] = set()
    while pending:
        named = {
            node.attrib["type-id"] for node in pending.pop().iter() if "type-id" in node.attrib
        }
        pending += [types[each] for each in named - reached if each in types]
        reached |= named
    for unit in abi.iter("abi-instr"):
        unit[:] = [
            node for node in unit if node.tag == "function-decl" or node.get("id") in reached
        ]


def read_abi(library: Path, headers: str) -> ElementTree.Element:
    command = ["abidw", "--exported-interfaces-only", "--drop-undefined-syms"]
    command += ["--type-id-style", "hash", "--no-architecture", "--no-elf-needed"]
    command += ["--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--short-locs"]
    abi = ElementTree.fromstring(subprocess.check_output([*command, library]))
    if abi.find(".//function-decl") is None:
        sys.exit(f"{library} has no debug information, so its types cannot be read.")
    hide_private_types(abi, headers)
    return abi


def cut_growth(abi: ElementTree.Element, released: ElementTree.Element) -> None:
    """A struct that starts with its own size may gain fields at its end. These are cut off, since a
    suppression in libabigail would also hide any other change to that struct."""
    sizes = {
        struct.attrib["name"]: int(struct.attrib["size-in-bits"])
        for struct in released.iter("class-decl")
        if struct.find("data-member[@layout-offset-in-bits='0']/var-decl[@name='size']") is not None
    }
    for struct in abi.iter("class-decl"):
        size = sizes.get(struct.attrib["name"])
        if size is not None and int(struct.get("size-in-bits", 0)) > size:
            struct.set("size-in-bits", str(size))
            for field in struct.findall("data-member"):
                if int(field.attrib["layout-offset-in-bits"]) >= size:
                    struct.remove(field)


def declarations(abi: ElementTree.Element) -> set[str]:
    """Each function, field and typedef, with its type as a source would spell it."""
    types = {node.attrib["id"]: node for node in abi.iterfind("abi-instr/*[@id]")}

    def type_of(node: ElementTree.Element) -> ElementTree.Element:
        return types[node.attrib["type-id"]]

    def spell(node: ElementTree.Element, is_pointed_to: bool = False) -> str:
        if node.tag in ("function-decl", "function-type"):
            parts = [spell(type_of(part)) for part in node]  # the parameters, and then the result
            return f"({', '.join(parts[:-1])}) -> {parts[-1]}"
        if node.tag == "pointer-type-def":
            return f"{spell(type_of(node), True)} *"
        if node.tag == "qualified-type-def" and is_pointed_to and node.get("const"):
            return f"{spell(type_of(node))} const"
        return node.get("name") or spell(type_of(node))

    def fields(owner: str, record: ElementTree.Element) -> Iterator[str]:
        for field in record.iter("var-decl"):
            name = f"{owner}.{field.attrib['name']}"
            if type_of(field).tag == "union-decl":
                yield from fields(name, type_of(field))
            else:
                yield f"{name}: {spell(type_of(field))}"

    found: set[str] = set()
    for node in abi.iterfind("abi-instr/*[@name]"):
        name = node.attrib["name"]
        if node.tag == "function-decl":
            found.add(name + spell(node))
        elif node.tag == "class-decl":
            found.update(fields(name, node))
        elif node.tag == "typedef-decl" and name.startswith("hst_"):
            found.add(f"{name} = {spell(type_of(node))}")
    return found


def parameter_names(abi: ElementTree.Element) -> dict[str, list[str]]:
    return {
        function.attrib["name"]: [each.get("name", "") for each in function.iter("parameter")]
        for function in abi.iter("function-decl")
    }


def source_breaks(abi: ElementTree.Element, released: ElementTree.Element) -> list[str]:
    """libabigail passes what leaves the layout whole: a new name for a field or a type, a lost
    const, a lost member of a union, or two parameters of one type that change places."""
    breaks = [f"{each} is gone" for each in sorted(declarations(released) - declarations(abi))]
    present = parameter_names(abi)
    for function, old in parameter_names(released).items():
        if any(a != b and b in old for a, b in zip(old, present.get(function, []), strict=False)):
            breaks.append(f"the parameters of {function} have changed places")
    return breaks


def abi_breaks(abi: ElementTree.Element, record: Path) -> list[str]:
    released = ElementTree.parse(record).getroot()
    breaks = source_breaks(abi, released)
    abi = copy.deepcopy(abi)
    cut_growth(abi, released)
    with tempfile.NamedTemporaryFile(suffix=".xml") as present:
        ElementTree.ElementTree(abi).write(present.name)
        command = ["abidiff", "--no-added-syms", "--no-default-suppression"]
        run = subprocess.run([*command, record, present.name], capture_output=True, text=True)
    return breaks + [run.stdout + run.stderr] * (run.returncode != 0)


def unseen_structs(abi: ElementTree.Element, headers: str) -> list[str]:
    """Only a plug-in's function takes hst_core, so src/plugin/load.c asserts its layout."""
    seen = {struct.attrib["name"] for struct in abi.iter("class-decl")} | {"hst_core"}
    unseen = set(re.findall(r"\bstruct (hst_\w+) \{", headers)) - seen
    return [f"no function leads to {name}, so nothing holds its layout" for name in sorted(unseen)]


def read_constants(headers: str) -> list[str]:
    """Most of them travel as integers, so no function's type leads libabigail to them."""
    enums = re.findall(r"\benum\b[^{;]*\{([^}]*)\}", headers)
    constants = [re.sub(r"[\s()]", "", entry) for body in enums for entry in body.split(",")]
    constants = [constant for constant in constants if constant.startswith("HST_")]
    if unnumbered := [constant for constant in constants if "=" not in constant]:
        sys.exit(f"Give these constants their values: {', '.join(unnumbered)}")
    return sorted(constants)


def read_signatures(op_table: Path) -> list[str]:
    ops = json.loads(op_table.read_text())["ops"]
    return sorted(form["signature"] for op in ops if op["public"] for form in op["forms"])


def still_serves(present: str, released: str) -> bool:
    """Whether `present` is `released` with, at most, new arguments that have defaults and take no
    old one's position."""

    def parts(signature: str) -> tuple[list[str], list[str], str]:
        arguments, _, returns = signature.partition("(")[2].rpartition(") -> ")
        listed = [*re.split(r", (?![^\[]*\])", arguments), "*"]
        star = listed.index("*")
        return listed[:star], listed[star + 1 : -1], returns

    positional, keywords, returns = parts(present)
    old_positional, old_keywords, old_returns = parts(released)
    added = positional[len(old_positional) :] + [k for k in keywords if k not in old_keywords]
    return (
        returns == old_returns
        and positional[: len(old_positional)] == old_positional
        and [k for k in keywords if k in old_keywords] == old_keywords
        and all("=" in argument for argument in added)
    )


def op_breaks(signatures: list[str], released: list[str]) -> list[str]:
    by_name = {signature.partition("(")[0]: signature for signature in signatures}
    pairs = [(old, by_name.get(old.partition("(")[0])) for old in released]
    return [
        f"{old} is {f'now {new}' if new else 'gone'}"
        for old, new in pairs
        if not new or not still_serves(new, old)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder, compiled by GCC with -g")
    parser.add_argument("--record", action="store_true", help="add what is new to the record")
    arguments = parser.parse_args()
    build: Path = arguments.build.resolve()

    headers = read_headers(build)
    abi = read_abi(build / "libhalfstep.so", headers)
    lists = {
        "constants.txt": read_constants(headers),
        "ops.txt": read_signatures(build / "ops.json"),
    }
    released = {name: (RELEASED / name).read_text().splitlines() for name in lists}
    breaks = abi_breaks(abi, RELEASED / "abi.xml") + unseen_structs(abi, headers)
    breaks += op_breaks(lists["ops.txt"], released["ops.txt"])
    lost = set(released["constants.txt"]) - set(lists["constants.txt"])
    breaks += [f"{constant} no longer holds" for constant in sorted(lost)]
    if breaks:
        print(*breaks, "These changes would break released programs.", sep="\n")
        return 1
    if arguments.record:
        ElementTree.indent(abi, space=" ")
        ElementTree.ElementTree(abi).write(RELEASED / "abi.xml")
        for name, lines in lists.items():
            (RELEASED / name).write_text("".join(f"{line}\n" for line in lines))
    print("The released functions, types, constants and ops all hold.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
