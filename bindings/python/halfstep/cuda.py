"""What a script asks before it picks its device."""


def is_available() -> bool:
    return False


def device_count() -> int:
    return 0
