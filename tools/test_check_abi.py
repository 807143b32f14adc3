"""Shows that the check of the ABI fails on each kind of break, and lets additions pass."""

import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from check_abi import abi_breaks, op_breaks, read_abi, unseen_structs

HEADER = """
typedef struct hst_handle hst_handle;
typedef enum hst_kind { HST_A = 0, HST_B = 1 } hst_kind;
typedef struct hst_options { unsigned long size; long first; double second; } hst_options;
typedef struct hst_pair { long left; long right; } hst_pair;
typedef struct hst_value { long kind; union { long integer; double real; } as; } hst_value;
typedef void (*hst_callback)(hst_value *value);
"""
SOURCE = """
struct hst_handle { int hidden; };
long hst_use(hst_handle *handle, const hst_options *options, hst_pair *pair, hst_kind kind) {
    return 0;
}
void hst_other(void) {}
void hst_fill(hst_callback callback, long rows, long columns) {}
"""


def abi_after(folder: str, old: str, new: str) -> ElementTree.Element:
    source, library = Path(folder, "source.c"), Path(folder, "library.so")
    source.write_text((HEADER + SOURCE).replace(old, new))
    subprocess.check_call(["cc", "-g", "-shared", "-fPIC", source, "-o", library])
    return read_abi(library, HEADER.replace(old, new))


def breaks_of(old: str, new: str) -> list[str]:
    assert old in HEADER + SOURCE
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "abi.xml")
        ElementTree.ElementTree(abi_after(folder, "", "")).write(record)
        return abi_breaks(abi_after(folder, old, new), record)


class Functions(unittest.TestCase):
    def test_additions_and_private_changes_pass(self) -> None:
        for old, new in [
            ("void hst_other", "void hst_new(void) {} void hst_other"),
            ("double second;", "double second; long third;"),
            ("HST_B = 1", "HST_B = 1, HST_C = 2"),
            ("int hidden;", "double more; char hidden;"),
            ("double real;", "double real; void *pointer;"),
            ("long rows", "const long height"),
        ]:
            self.assertEqual(breaks_of(old, new), [], new)

    def test_breaks_fail(self) -> None:
        for old, new in [
            ("hst_other", "hst_renamed"),
            ("hst_other(void)", "hst_other(long added)"),
            ("long hst_use", "double hst_use"),
            ("long first;", "long inserted; long first;"),
            ("long first;", "long renamed;"),
            ("double second;", "long second; long third;"),
            ("long right;", "long right; long more;"),
            ("HST_B = 1", "HST_B = 2"),
            ("double real;", "double renamed;"),
            ("double real;", ""),
            ("long rows, long columns", "long columns, long rows"),
            ("const hst_options *", "hst_options *"),
            ("hst_callback", "hst_renamed"),
            ("hst_kind kind", "int kind"),
            ("hst_value *value", "hst_value *value, long more"),
        ]:
            self.assertNotEqual(breaks_of(old, new), [], new)

    def test_a_struct_that_no_function_leads_to_fails(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            abi = abi_after(folder, "", "")
        self.assertEqual(unseen_structs(abi, HEADER), [])
        self.assertEqual(len(unseen_structs(abi, HEADER + "struct hst_lone { long a; };")), 1)


class Ops(unittest.TestCase):
    released = "f.out(Tensor x, int[2] a=[1, 1], *, Tensor(a!) out) -> Tensor(a!)"

    def breaks_of(self, old: str, new: str) -> list[str]:
        return op_breaks([self.released.replace(old, new)], [self.released])

    def test_new_arguments_with_defaults_pass(self) -> None:
        self.assertEqual(self.breaks_of(", *, ", ", int b=0, *, int[2] c=[0, 0], "), [])

    def test_breaks_fail(self) -> None:
        for old, new in [
            ("f.out", "g.out"),
            ("[1, 1]", "[1, 2]"),
            ("x, ", "x, int b=0, "),
            ("*, ", "*, int required, "),
            ("-> Tensor(a!)", "-> ()"),
        ]:
            self.assertNotEqual(self.breaks_of(old, new), [], new)


if __name__ == "__main__":
    unittest.main()
