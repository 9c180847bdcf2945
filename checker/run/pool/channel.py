"""A pipe between two processes, through which each definition passes only once.

A thousand theorems may reach one table of thousands of rows. Pickled with each of them, it would
be copied a thousand times, and each copy digested and compiled anew. So both ends number the
definitions that have passed, and a later message gives only the number.
"""

import io
import pickle
from collections.abc import Callable, Sequence
from typing import Any

from checker.logic.definitions import Definition, TypeConstant
from checker.logic.recursion import Cycle

_SHARED = Definition | TypeConstant | Cycle

Serial = tuple[int, int]  # the end that first sent it, and its place among those of that end


class Channel:
    def __init__(self, pipe: Any, end: int) -> None:
        """`end` is 0 at one end of the pipe and 1 at the other."""
        self.pipe, self._end = pipe, end
        self._passed: tuple[list[Any], list[Any]] = [], []
        self._numbers: dict[int, Serial] = {}  # by identity, as equal ones may differ in place
        self._unsent: list[bytes] = []  # each after those that it mentions

    def send(self, value: Any) -> None:
        """If the value cannot be pickled, nothing is sent and the channel can still be used."""
        message = self._pickled(value)
        definitions, self._unsent = self._unsent, []
        self.pipe.send((definitions, message))

    def receive(self) -> Any:
        definitions, message = self.pipe.recv()
        for each in definitions:
            self._note(self._unpickled(each), 1 - self._end)
        return self._unpickled(message)

    def _note(self, definition: Any, end: int) -> None:
        self._numbers[id(definition)] = end, len(self._passed[end])
        self._passed[end].append(definition)

    def _number(self, definition: Any) -> Serial:
        if id(definition) not in self._numbers:
            self._unsent.append(self._pickled(definition))
            self._note(definition, self._end)
        return self._numbers[id(definition)]

    def _pickled(self, value: Any) -> bytes:
        file = io.BytesIO()
        _Pickler(file, value, self._number).dump(value)
        return file.getvalue()

    def _unpickled(self, data: bytes) -> Any:
        return _Unpickler(data, self._passed).load()


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, root: Any, number: Callable[[Any], Serial]) -> None:
        super().__init__(file)
        self._root, self._number = root, number

    def reducer_override(self, obj: Any) -> Any:
        """Unlike `persistent_id`, this is not called for every string and number."""
        is_shared = isinstance(obj, _SHARED) and obj is not self._root
        return (_passed_before, self._number(obj)) if is_shared else NotImplemented


def _passed_before(end: int, place: int) -> Any:
    """A placeholder in a pickle, which `_Unpickler.find_class` replaces with a real lookup."""
    raise pickle.UnpicklingError("only its channel can read this message")


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, passed: Sequence[list[Any]]) -> None:
        super().__init__(io.BytesIO(data))
        self._passed = passed

    def find_class(self, module: str, name: str) -> Any:
        if name == _passed_before.__name__:
            passed = self._passed  # not `self`, which would make a cycle
            return lambda end, place: passed[end][place]
        return super().find_class(module, name)
