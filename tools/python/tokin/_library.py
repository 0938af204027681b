"""tokin.h, as ctypes needs it."""

from __future__ import annotations

import ctypes
import os
from ctypes import (
    CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_int, c_int64, c_size_t, c_uint16,
    c_uint32, c_uint64, c_void_p,
)
from pathlib import Path
from typing import Any, Callable, ClassVar, Union

MAX_MOVES, MOVE_SIZE, SFEN_SIZE = 832, 40, 240
NO_MEMORY = 2

AnyPath = Union[str, "os.PathLike[str]"]


class TokinError(ValueError):
    """Bad input, or a file that cannot be read or written."""


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 512)]


class Outcome(Structure):
    _fields_ = [("reason", c_char_p), ("winner", c_int)]


class Node(Structure):
    _fields_ = [
        ("parent", c_uint32), ("next", c_uint32), ("variation", c_uint32), ("move", c_uint16),
        ("is_foul", c_bool), ("outcome", Outcome), ("milliseconds", c_int64), ("comment", c_char_p),
    ]


class BookMove(Structure):
    _fields_ = [
        ("move", c_uint16), ("reply", c_uint16), ("is_forbidden", c_bool), ("has_score", c_bool),
        ("score", c_int), ("depth", c_int), ("count", c_uint32),
    ]


class Limits(Structure):
    _fields_ = [("nodes", c_uint64), ("milliseconds", c_int64), ("depth", c_int), ("lines", c_int)]


class Line(Structure):
    _fields_ = [
        ("rank", c_int), ("score", c_int), ("mate", c_int), ("depth", c_int),
        ("is_lower_bound", c_bool), ("nodes", c_uint64), ("moves", POINTER(c_uint16)),
        ("length", c_size_t),
    ]


Callback = CFUNCTYPE(c_bool, c_void_p, POINTER(Line))


def _locate() -> str:
    """The file that TOKIN_LIBRARY names, the one that pip put here, or else the system's."""
    if os.environ.get("TOKIN_LIBRARY"):
        return os.environ["TOKIN_LIBRARY"]
    for packed in Path(__file__).parent.glob("libtokin*"):
        return str(packed)
    from ctypes.util import find_library

    return find_library("tokin") or "libtokin"


# Quick calls keep Python's lock, so threads cannot meet in one object. Searches let go of it.
_quick = ctypes.PyDLL(_locate())
_slow = ctypes.CDLL(_locate())


def _declare(name: str, result: Any, *arguments: Any, library: ctypes.CDLL = _quick) -> Any:
    function = library["tokin_" + name]
    function.restype = result
    function.argtypes = arguments
    return function


class Handle(c_void_p):
    """Owns what a call returned."""

    destroy: ClassVar[Any]

    def __del__(self) -> None:
        self.destroy(self)


def _handle_type(destroy: str) -> type[Handle]:
    return type("Handle", (Handle,), {"destroy": _declare(destroy, None, c_void_p)})


_Board, _Reader, _Record, _Book, _Engine = (
    _handle_type(f"{kind}_destroy") for kind in ("board", "reader", "record", "book", "engine")
)
_Text = _handle_type("free")
_p = c_void_p

_version = _declare("version", c_char_p)
board_create = _declare("board_create", _Board, c_char_p, _p)
board_copy = _declare("board_copy", _Board, _p, _p)
board_set_rules = _declare("board_set_rules", c_bool, _p, c_char_p, c_int, _p)
board_sfen = _declare("board_sfen", c_char_p, _p, _p)
board_sfens = _declare("board_sfens", _Text, _p, _p)
board_side = _declare("board_side", c_int, _p)
board_in_check = _declare("board_in_check", c_bool, _p)
board_piece = _declare("board_piece", c_char_p, _p, c_int, c_int)
board_hand = _declare("board_hand", c_int, _p, c_char)
board_legal_moves = _declare("board_legal_moves", c_size_t, _p, _p)
board_play = _declare("board_play", c_bool, _p, c_uint16, _p)
board_undo = _declare("board_undo", c_uint16, _p)
board_history = _declare("board_history", POINTER(c_uint16), _p, POINTER(c_size_t))
board_occurrences = _declare("board_occurrences", c_int, _p)
board_outcome = _declare("board_outcome", Outcome, _p)
board_declaration = _declare("board_declaration", c_int, _p)
move_read = _declare("move_read", c_uint16, _p, c_char_p, _p)
move_write = _declare("move_write", c_bool, _p, c_uint16, c_int, _p, _p)
reader_open = _declare("reader_open", _Reader, c_char_p, _p, library=_slow)
reader_open_bytes = _declare("reader_open_bytes", _Reader, c_char_p, c_size_t, _p)
reader_next = _declare("reader_next", _Record, _p, _p, library=_slow)
record_create = _declare("record_create", _Record, _p, _p)
record_write = _declare("record_write", _Text, _p, c_char_p, _p)
record_save = _declare("record_save", c_bool, _p, c_char_p, _p)
record_header = _declare("record_header", c_bool, _p, c_size_t, *[POINTER(c_char_p)] * 2)
record_set_header = _declare("record_set_header", c_bool, _p, c_char_p, c_char_p, _p)
record_node = _declare("record_node", c_bool, _p, c_uint32, POINTER(Node))
record_end = _declare("record_end", c_uint32, _p)
record_board = _declare("record_board", _Board, _p, c_uint32, _p)
record_add_move = _declare("record_add_move", c_uint32, _p, c_uint32, c_uint16, c_int64, _p)
record_add_outcome = _declare("record_add_outcome", c_uint32, _p, c_uint32, Outcome, _p)
record_add_comment = _declare("record_add_comment", c_bool, _p, c_uint32, c_char_p, _p)
book_open = _declare("book_open", _Book, c_char_p, _p, library=_slow)
book_probe = _declare("book_probe", c_bool, _p, _p, _p, POINTER(c_size_t), _p)
engine_create = _declare("engine_create", _Engine, c_char_p, c_int, c_size_t, _p, library=_slow)
engine_clear = _declare("engine_clear", None, _p)
engine_evaluate = _declare("engine_evaluate", c_bool, _p, _p, c_size_t, _p, _p)
engine_search = _declare(
    "engine_search", c_bool, _p, _p, Limits, Callback, _p, POINTER(Line), _p, library=_slow
)
engine_solve_mate = _declare(
    "engine_solve_mate", c_bool, _p, _p, Limits, POINTER(c_int), POINTER(Line), _p, library=_slow
)
engine_stop = _declare("engine_stop", None, _p)


def call(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a function whose last argument is a tokin_error, and raises what that reports."""
    error = Error()
    result = function(*arguments, ctypes.byref(error))
    if error.status:
        raise (MemoryError if error.status == NO_MEMORY else TokinError)(decode(error.message))
    return result


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def _whole(text: bytes) -> bytes:
    if 0 in text:
        raise TokinError("the text holds a NUL")
    return text


def encode(text: str) -> bytes:
    return _whole(text.encode())


def encode_path(path: AnyPath) -> bytes:
    return _whole(os.fsencode(path))


def bounded(name: str, value: int, bits: int) -> int:
    """ctypes would wrap a number that does not fit."""
    if not 0 <= value < 1 << bits:
        raise TokinError(f"{name} cannot be {value}")
    return value


def version() -> str:
    return decode(_version())


class _MoveNames(dict[int, str]):
    """Each move's USI text, asked for once."""

    def __missing__(self, code: int) -> str:
        text = ctypes.create_string_buffer(MOVE_SIZE)
        call(move_write, None, code, 0, text)
        name = self[code] = decode(text.value)
        move_codes[name] = code
        return name


move_codes: dict[str, int] = {}
move_name = _MoveNames().__getitem__
