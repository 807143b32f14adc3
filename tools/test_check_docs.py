"""Shows that the check of the manual fails on each kind of fault."""

import tempfile
import unittest
from pathlib import Path

from check_docs import (
    ROOT,
    broken_links,
    compiler_faults,
    declared_names,
    stray_fences,
    unknown_names,
)

PAGE = """# A title

[Up](#a-title), `hst_copy_state`, and the names that start with `hst_nn_`.

```c
hst_set_threads(c, 1);
```
"""


def faults_of(text: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        page, header = Path(folder, "page.md"), Path(folder, "header.h")
        page.write_text(text)
        header.write_text("/* Once hst_old(). */ void hst_copy_state(void);")
        faults = unknown_names(page, declared_names([header])) + stray_fences(page)
        return faults + broken_links(page) or compiler_faults(page, ROOT / "build")


class Pages(unittest.TestCase):
    def test_a_sound_page_passes(self) -> None:
        self.assertEqual(faults_of(PAGE), [])

    def test_faults_fail(self) -> None:
        for old, new in [
            ("#a-title", "#another"),
            ("#a-title", "missing.md"),
            ("hst_copy_state", "hst_copy_"),
            ("hst_copy_state", "hst_old"),
            ("(c, 1)", "(c)"),
            ("hst_set_threads", "hst_threads_set"),
            ("```c", "```C"),
            ("```c", "```c title"),
            ("```c", "```"),
        ]:
            self.assertNotEqual(faults_of(PAGE.replace(old, new)), [], new)


if __name__ == "__main__":
    unittest.main()
