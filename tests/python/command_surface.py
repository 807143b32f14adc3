"""The command's flags as lines of text, read from its help, and which lines of the past it breaks.

Each line is one fact, so a new flag or choice adds lines and changes none.
"""

import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

COMMAND = Path(__file__).parents[2] / "build" / "halfstep"


def read_help(*words: str) -> str:
    return subprocess.check_output([COMMAND, *words, "--help"], text=True)


def rows(text: str) -> list[tuple[str, str]]:
    """Each label with its explanation."""
    found = re.findall(r"(?m)^  (\S.*?)  (.*)", re.sub(r"\n {3,}", "  ", text))
    return [(label, " ".join(explanation.split())) for label, explanation in found]


def facts(command: str, text: str) -> Iterator[str]:
    usage = text.partition("\n")[0].removeprefix(f"Usage: halfstep {command}")
    for flag in re.findall(r"(?<= )(?:(--\S+) \S+|[A-Z]+)", usage):
        yield f"{flag or 'operand'} is required"
    for label, explanation in rows(text):
        flag, _, value = (label if label[0] == "-" else f"operand {label}").partition(" ")
        if flag == "-h,":
            continue
        yield f"{flag} takes a value" if value else f"{flag} is a switch"
        if "|" in value:
            yield from (f"{flag} can be {choice}" for choice in value.split("|"))
        # A default that is told in several words may be reworded.
        if default := re.search(r"\(default: (\S+)\)$", explanation):
            yield f"{flag} defaults to {default[1]}"


def command_lines() -> list[str]:
    commands = [label for label, _ in rows(read_help()) if label[0] != "-"]
    lines = [f"{name} {fact}" for name in commands for fact in facts(name, read_help(name))]
    return sorted(commands + lines)


def broken_command_lines(released: Iterable[str], present: Iterable[str]) -> list[str]:
    """What has gone, and what a released command has come to require."""
    old, new = set(released), set(present)
    demands = {line for line in new - old if line.split()[0] in old}
    lost = {line for line in old - new if not line.endswith(" is required")}
    return sorted(lost | {line for line in demands if line.endswith(" is required")})
