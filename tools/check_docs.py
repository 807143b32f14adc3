#!/usr/bin/env python3
"""Holds the manual to the product: its C examples compile, its links lead somewhere, and the C
names in its text, and in the headers' comments, are declared."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONTEXTS = ROOT / "tests/docs"
FENCED = re.compile(r"^( *)```(\S*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
LANGUAGES = {"", "c", "cmake", "csharp", "json", "python", "rust", "sh", "toml", "yaml"}
PREFIXES = {"hst_nn_", "hst_optim_"}
# An #include, a macro's call, or a function, which is on one line or ends in the first column.
FILE_LEVEL = re.compile(
    r"^#include .*|^[A-Z_]+\(.*"
    r"|^(?:static|int|hst_status|FORMULA) [^=;(]*\([^{;]*\) \{(?:.*\}$|(?s:.*?)^\})",
    re.MULTILINE,
)


def c_source(page: Path) -> str:
    """A page's examples as one file. The statements of each go in a function, and what they take
    for granted is declared in tests/docs."""
    text = page.read_text()
    context = CONTEXTS / f"{page.stem}.h"
    pieces = [f'#include "{context if context.exists() else CONTEXTS / "common.h"}"']
    for block in FENCED.finditer(text):
        if block[2] != "c":
            continue
        code = re.sub(rf"^{block[1]}(\.\.\.$)?", "", block[3], flags=re.MULTILINE)
        line = text.count("\n", 0, block.start(3)) + 1
        for found in FILE_LEVEL.finditer(code):
            pieces += [f'#line {line + code.count(chr(10), 0, found.start())} "{page}"', found[0]]
        statements = FILE_LEVEL.sub(lambda found: "\n" * found[0].count("\n"), code)
        pieces += [f"void line_{line}(void) {{", f'#line {line} "{page}"', statements, "}"]
    return "\n".join(pieces)


def compiler_faults(page: Path, build: Path) -> list[str]:
    command = [
        "cc",
        "-std=c11",
        "-D_GNU_SOURCE",
        "-Wall",
        "-Wno-unused",
        "-Werror",
        "-fsyntax-only",
    ]
    command += [
        f"-I{folder}" for folder in (ROOT / "include", build / "include", ROOT / "src", build)
    ]
    run = subprocess.run(
        [*command, "-xc", "-"], input=c_source(page), capture_output=True, text=True
    )
    return [run.stderr] * (run.returncode != 0)


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    faults = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            faults.append(f"{page}: the link to {link} leads nowhere")
    return faults


def stray_fences(page: Path) -> list[str]:
    """An example that is fenced in any other way would escape the compiler."""
    faults = [f"{page}: a fence is malformed or not closed"] * ("```" in prose(page))
    for _, label, code in FENCED.findall(page.read_text()):
        if label.partition(",")[0] not in LANGUAGES or (not label and "(c, " in code):
            faults.append(f"{page}: a block that is labelled '{label}' needs a known language")
    return faults


def declared_names(headers: list[Path]) -> set[str]:
    code = re.sub(r"(?s)/\*.*?\*/", "", "".join(header.read_text() for header in headers))
    return set(re.findall(r"\w+", code))


def unknown_names(file: Path, declared: set[str]) -> list[str]:
    names = set(re.findall(r"\b(?:hst_[a-z0-9_]+|HST_[A-Z0-9_]+)\b", prose(file)))
    return [f"{file}: no header declares {name}" for name in sorted(names - declared - PREFIXES)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    build: Path = parser.parse_args().build.resolve()

    headers = [*ROOT.glob("include/halfstep/*.h"), *build.glob("include/halfstep/*.h")]
    declared = declared_names([*headers, *CONTEXTS.glob("*.h")])
    pages = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("tests/*/README.md")])
    faults = [fault for file in pages + headers for fault in unknown_names(file, declared)]
    for page in pages:
        faults += compiler_faults(page, build) + stray_fences(page) + broken_links(page)
    print(*faults, f"docs: {len(faults)} faults in {len(pages)} pages", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
