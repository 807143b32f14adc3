"""The exception for each of the library's statuses.

PyTorch raises RuntimeError for most mistakes and a more exact builtin for some. These are both, so
code that catches either works.
"""

__all__ = [
    "ArgumentError",
    "CorruptFileError",
    "DTypeError",
    "Error",
    "FileError",
    "GradientError",
    "OutOfMemoryError",
    "RangeError",
    "ShapeError",
    "UnsupportedError",
]


class Error(RuntimeError):
    """Anything that the library refused or failed to do."""


class ArgumentError(Error, ValueError):
    """An argument has a value that cannot be used."""


class ShapeError(Error, ValueError):
    """Sizes do not fit each other or the op."""


class DTypeError(Error, TypeError):
    """An element type does not fit the op."""


class RangeError(Error, IndexError):
    """An index or a dimension is out of range."""


class GradientError(Error):
    """A gradient cannot be computed."""


class UnsupportedError(Error, NotImplementedError):
    """The library cannot do this."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed, or would pass the limit."""


class CorruptFileError(Error, ValueError):
    """A file is damaged, or is not in the format that it should be."""


class FileError(Error, OSError):
    """The system refused to read or write a file, as when the disk is full."""


_BY_STATUS: dict[str, type[Error]] = {
    "HST_ERR_ARGUMENT": ArgumentError,
    "HST_ERR_SHAPE": ShapeError,
    "HST_ERR_TYPE": DTypeError,
    "HST_ERR_INDEX": RangeError,
    "HST_ERR_GRADIENT": GradientError,
    "HST_ERR_UNSUPPORTED": UnsupportedError,
    "HST_ERR_NO_MEMORY": OutOfMemoryError,
    "HST_ERR_CORRUPT": CorruptFileError,
    "HST_ERR_NO_SPACE": FileError,
    "HST_ERR_IO": FileError,
}


def _exception_for(status: str, message: str) -> Error:
    return _BY_STATUS.get(status, Error)(message)
