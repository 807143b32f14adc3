#!/usr/bin/env python3
"""Checks that the library leaves to src/base/c_locale.c every call that answers by the locale."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TEXT = r'"(?:\\.|[^"\\\n])*"'
COMMENT_OR_LITERAL = re.compile(rf"/\*.*?\*/|{TEXT}|'(?:\\.|[^'\\\n])+'", re.DOTALL)

BY_THE_LOCALE = re.compile(
    r"\b(strto(d|f|ld)|atof|to(low|upp)er|strn?casecmp|strcasestr|strcoll|alphasort|strftime"
    r"|is(alnum|alpha|blank|cntrl|graph|lower|print|punct|space|upper)|fnmatch|glob|regcomp"
    r"|strerror(_r)?|setlocale|localeconv|nl_langinfo|v(s|sn|f|as)printf|json_(load|dump)\w*)\("
)
FORMATTED_CALL = re.compile(rf'\b((?:s|sn|f|as)printf|[sf]scanf)\((?:{TEXT}|[^;"])*')
REAL_NUMBER = re.compile(r"%[-+ #0-9.*]*[lL]?[aefgAEFG]")


def faults_in(code: str) -> Iterator[tuple[int, str]]:
    """The line and the name of each such call."""
    code = COMMENT_OR_LITERAL.sub(
        lambda part: part[0] if part[0][0] == '"' else "\n" * part[0].count("\n"), code
    )
    with_reals = (
        call
        for call in FORMATTED_CALL.finditer(code)
        if REAL_NUMBER.search("".join(re.findall(TEXT, call[0])).replace("%%", ""))
    )
    for call in (*BY_THE_LOCALE.finditer(code), *with_reals):
        yield code.count("\n", 0, call.start()) + 1, call[1]


def main() -> int:
    root = Path(__file__).resolve().parent.parent
    found = [
        f"{file.relative_to(root)}:{line}: {name}() follows the locale; see base/c_locale.h"
        for file in sorted((root / "src").rglob("*.[ch]"))
        if file.name != "c_locale.c"
        for line, name in faults_in(file.read_text())
    ]
    print("\n".join(found) or "locale: no call depends on it")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
