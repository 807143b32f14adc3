"""What a script calls whether or not it has a GPU."""

from . import amp as amp


def is_available() -> bool:
    return False


def device_count() -> int:
    return 0


def manual_seed(seed: int) -> None:
    """Seeds each GPU, of which there are none."""


manual_seed_all = manual_seed
