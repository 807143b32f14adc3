"""The readings of earlier runs, kept in the build folder so that one part can be measured again."""

import json
from dataclasses import asdict
from pathlib import Path

from bench.machine import Machine
from bench.report import Section
from bench.sides import Rounds


class Results:
    """Each machine and thread count has readings of its own, which are never mixed."""

    def __init__(self, build: Path, machine: Machine) -> None:
        self.folder = build / "bench" / "results" / machine.fingerprint()
        self.machine = machine

    def path(self, section: Section, part: str) -> Path:
        return self.folder / f"{section.name}-{part}.json"

    def keep(self, section: Section, part: str, rounds: Rounds) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        kept = {"machine": asdict(self.machine), "rounds": rounds}
        self.path(section, part).write_text(json.dumps(kept, indent=1))

    def of(self, section: Section) -> dict[str, Rounds]:
        paths = {part: self.path(section, part) for part in section.parts}
        return {
            part: json.loads(path.read_text())["rounds"]
            for part, path in paths.items()
            if path.exists()
        }
