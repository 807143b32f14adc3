"""Streams and events."""

from __future__ import annotations

from functools import partial
from typing import NoReturn, TypeVar

from . import _C, _device
from ._modes import Mode
from .errors import UnsupportedError

DeviceLike = _device.device | str | int | None
Kind = TypeVar("Kind")


def first_backend() -> tuple[str, int] | None:
    """Its name and its count of devices. If none has been loaded, CUDA is tried."""
    if not _C.backend_at(1):
        _device.cuda_count()
    return _C.backend_at(1)


def accelerator_device(device: DeviceLike) -> _device.device:
    """An index, or None for 0, means a device of the first backend loaded; with none, the CPU."""
    if device is None or isinstance(device, int):
        backend = first_backend()
        device = _device.device(backend[0] if backend else "cpu", device)
    return _device.existing(device)


def _expect(value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise TypeError(f"expected a halfstep.{kind.__name__}, not {type(value).__name__}")
    return value


class Stream(Mode["_C.Handle"]):
    """A queue of a device's work, current there within a `with` block or a decorated function.

    All streams have one priority, whichever is asked for.
    """

    def __init__(self, device: DeviceLike = None, *, priority: int = 0) -> None:
        self._hold(_C.stream_new(accelerator_device(device)._number))

    @classmethod
    def _of(cls, handle: _C.Handle) -> Stream:
        stream = cls.__new__(cls)
        stream._hold(handle)
        return stream

    def _hold(self, handle: _C.Handle) -> None:
        self._handle = handle  # where the extension looks for it
        number, self.stream_id, self.native_handle = _C.stream_identity(handle)
        self.device = _device.numbered(number)
        self.device_index = self.device.index or 0
        super().__init__(handle, partial(_C.stream_current, number), _C.stream_set)

    def query(self) -> bool:
        """Whether all its work is done."""
        return _C.stream_query(self._handle)

    def synchronize(self) -> None:
        """Waits for its work, and raises any fault that the device has found."""
        _C.stream_synchronize(self._handle)

    def record_event(self, event: Event | None = None) -> Event:
        event = Event(self.device) if event is None else _expect(event, Event)
        event.record(self)
        return event

    def wait_event(self, event: Event) -> None:
        """Makes later work on this stream wait for the event, as it is now recorded."""
        handle = _expect(event, Event)._handle
        if handle:
            _C.stream_wait(self._handle, handle)

    def wait_stream(self, other: Stream) -> None:
        """Makes later work on this stream wait for all that is now queued on `other`."""
        self.wait_event(_expect(other, Stream).record_event())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stream) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[_device.device, int]:
        return self.device, self.stream_id

    def __repr__(self) -> str:
        return f"halfstep.Stream(device={str(self.device)!r}, stream_id={self.stream_id})"


_C.set_stream_class(Stream)


class Event:
    """A point in a stream. Until it is recorded it counts as passed."""

    def __init__(
        self,
        device: DeviceLike = None,
        *,
        enable_timing: bool = False,
        blocking: bool = False,
        interprocess: bool = False,
    ) -> None:
        if interprocess:
            raise UnsupportedError("an Event cannot be shared between processes")
        self.device = accelerator_device(device)
        self._handle: _C.Handle | None = None

    def record(self, stream: Stream | None = None) -> None:
        """Moves it to the end of `stream`, or of its device's current one."""
        stream = current_stream(self.device) if stream is None else _expect(stream, Stream)
        self._handle = _C.event_record(stream._handle)
        self.device = stream.device

    def wait(self, stream: Stream | None = None) -> None:
        """Makes later work on `stream`, or on its device's current one, wait for it."""
        stream = current_stream(self.device) if stream is None else _expect(stream, Stream)
        stream.wait_event(self)

    def query(self) -> bool:
        """Whether its stream has passed it."""
        return self._handle is None or _C.event_query(self._handle)

    def synchronize(self) -> None:
        """Waits until then, and raises any fault that the device has found."""
        if self._handle:
            _C.event_synchronize(self._handle)

    def elapsed_time(self, other: Event) -> NoReturn:
        raise UnsupportedError("events keep no time; synchronize, and read the host's clock")


def current_stream(device: DeviceLike = None, /) -> Stream:
    """Where this task's work on the device goes."""
    return Stream._of(_C.stream_current(accelerator_device(device)._number))


def default_stream(device: DeviceLike = None, /) -> Stream:
    return Stream._of(_C.stream_default(accelerator_device(device)._number))


def set_stream(stream: Stream) -> None:
    """Makes `stream` this task's current one on its device."""
    _C.stream_set(_expect(stream, Stream)._handle)
