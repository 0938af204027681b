"""Game records, with their headers, comments and variations."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass, field
from typing import Callable, Iterator, Literal

from . import _library as c
from .board import WINNERS, Board, Color, Outcome, outcome_of

Format = Literal["kif", "ki2", "csa", "jkf", "psn", "western", "usi", "sfen", "bod"]


@dataclass(frozen=True)
class Node:
    """The start of a record, a move in it, or the outcome that ends a line."""

    record: Record = field(repr=False)
    number: int

    def _fields(self) -> c.Node:
        fields = c.Node()
        if not c.record_node(self.record._handle, self.number, fields):
            raise IndexError(f"the record has no node {self.number}")
        return fields

    @property
    def move(self) -> str | None:
        code = self._fields().move
        return c.move_name(code) if code else None

    @property
    def is_foul(self) -> bool:
        return bool(self._fields().is_foul)

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self._fields().outcome)

    @property
    def seconds(self) -> float | None:
        milliseconds: int = self._fields().milliseconds
        return milliseconds / 1000 if milliseconds >= 0 else None

    @property
    def comment(self) -> str:
        return c.decode(self._fields().comment or b"")

    @property
    def parent(self) -> Node | None:
        return Node(self.record, self._fields().parent) if self.number else None

    @property
    def children(self) -> list[Node]:
        """What follows on this line, then its variations."""
        children: list[Node] = []
        number = self._fields().next
        while number:
            children.append(Node(self.record, number))
            number = children[-1]._fields().variation
        return children

    def board(self) -> Board:
        """The game up to here, without a foul."""
        return Board._of(c.call(c.record_board, self.record._handle, self.number))

    def add_move(self, move: str, seconds: float | None = None) -> Node:
        """Continues the line, or adds a variation if it goes on already."""
        spent = -1 if seconds is None else c.bounded("the time", round(seconds * 1000), 31)
        code = self.board()._read(move)
        number = c.call(c.record_add_move, self.record._handle, self.number, code, spent)
        return Node(self.record, number)

    def add_outcome(self, reason: str, winner: Color | None = None) -> Node:
        outcome = c.Outcome(c.encode(reason), WINNERS.index(winner))
        number = c.call(c.record_add_outcome, self.record._handle, self.number, outcome)
        return Node(self.record, number)

    def add_comment(self, comment: str) -> None:
        c.call(c.record_add_comment, self.record._handle, self.number, c.encode(comment))


class Record:
    def __init__(self, board: Board | None = None) -> None:
        """The board's moves become the main line."""
        self._handle: c.Handle = c.call(c.record_create, (board or Board())._handle)

    @classmethod
    def read(
        cls, source: c.AnyPath | bytes, on_error: Callable[[c.TokinError], object] | None = None
    ) -> Iterator[Record]:
        """The games in a file, or in a file's bytes, one at a time.

        A game that cannot be read raises TokinError, or goes to `on_error` and is passed over.
        """
        if isinstance(source, bytes):
            reader = c.call(c.reader_open_bytes, source, len(source))
        else:
            reader = c.call(c.reader_open, c.encode_path(source))
        while True:
            record = cls.__new__(cls)
            try:
                record._handle = c.call(c.reader_next, reader)
            except c.TokinError as error:
                if on_error is None:
                    raise
                on_error(error)
                continue
            if not record._handle:
                return
            yield record

    @classmethod
    def load(cls, path: c.AnyPath) -> Record:
        """The first game in a file."""
        return next(cls.read(path))

    @classmethod
    def parse(cls, text: str) -> Record:
        """The first game in a text."""
        return next(cls.read(text.encode("utf-8-sig")))

    def write(self, format: Format) -> str:
        text = c.call(c.record_write, self._handle, c.encode(format))
        return c.decode(ctypes.string_at(text))

    def save(self, path: c.AnyPath) -> None:
        """The extension decides the format and encoding."""
        c.call(c.record_save, self._handle, c.encode_path(path))

    @property
    def headers(self) -> dict[str, str]:
        """A copy, under KIF's keys whatever the format: "先手", "後手", "棋戦"."""
        headers: dict[str, str] = {}
        key, value = ctypes.c_char_p(), ctypes.c_char_p()
        index = 0
        while c.record_header(self._handle, index, key, value):
            headers.setdefault(c.decode(key.value or b""), c.decode(value.value or b""))
            index += 1
        return headers

    def set_header(self, key: str, value: str) -> None:
        c.call(c.record_set_header, self._handle, c.encode(key), c.encode(value))

    @property
    def start(self) -> Node:
        return Node(self, 0)

    @property
    def end(self) -> Node:
        """The last node of the main line."""
        return Node(self, c.record_end(self._handle))

    @property
    def outcome(self) -> Outcome | None:
        return self.end.outcome

    def board(self) -> Board:
        """The whole main line, in one call."""
        return self.end.board()
