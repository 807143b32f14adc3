"""Shared libraries that extend Halfstep."""

import os

from . import _C, _namespaces


def load_plugin(path: str | bytes | os.PathLike[str]) -> None:
    """Loads a shared library that adds backends or ops. Loading it again does nothing."""
    _C.plugin_load(os.fsencode(path))
    _namespaces.forget()
