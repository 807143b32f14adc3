"""Shows that the check of layers fails on each kind of bad include."""

import tempfile
import unittest
from pathlib import Path

from check_layers import faults

HEADERS = ["include/halfstep/nn.h", "src/base/pool.h", "src/core/context.h", "src/nn/module.h"]


def faults_of(source: str, included: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for path, text in [*((header, "") for header in HEADERS), (source, f"#include {included}")]:
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text)
        return "\n".join(faults(Path(folder)))


class Layers(unittest.TestCase):
    def test_downward_sideways_public_and_system_includes_pass(self) -> None:
        for source, included in [
            ("src/cpu/gemm/a.c", '"base/pool.h"'),
            ("src/optim/a.c", '"nn/module.h"'),
            ("src/base/a.c", "<halfstep/nn.h>"),
            ("examples/a.c", "<stdio.h>"),
            ("cli/a.c", '"generated/op_table.h"'),
        ]:
            self.assertEqual(faults_of(source, included), "")

    def test_bad_includes_are_named(self) -> None:
        for source, included, cause in [
            ("src/core/a.c", '"nn/module.h"', "src/core/a.c:1: includes nn/module.h, but nn is"),
            ("src/core/a.c", "<nn/module.h>", "nn is above core"),
            ("src/core/a.c", '"../nn/module.h"', "nn is above core"),
            ("src/dispatch/a.c", '"generated/cpu_kernels.h"', "cpu is above dispatch"),
            ("src/ops/a.c", '"generated/new.h"', "has no layer"),
            ("src/cpu/kernels/a.c", '"core/context.h"', "kernels may not see contexts"),
            ("examples/a.c", '"base/pool.h"', "public headers only"),
            ("include/halfstep/a.h", '"base/pool.h"', "public headers only"),
            ("src/new/a.c", "<stdio.h>", "in no layer"),
        ]:
            self.assertIn(cause, faults_of(source, included))


if __name__ == "__main__":
    unittest.main()
