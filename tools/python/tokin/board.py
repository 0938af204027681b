"""Positions and moves. A move is its USI text, such as "7g7f" or "P*5e"."""

from __future__ import annotations

import ctypes
from typing import Callable, Literal, NamedTuple, Optional, get_args

from . import _library as c

Color = Literal["black", "white"]
Notation = Literal["usi", "csa", "kif", "japanese", "western"]

SIDES: tuple[Color, Color] = ("black", "white")
WINNERS: tuple[Optional[Color], ...] = (*SIDES, None)

_Moves = ctypes.c_uint16 * c.MAX_MOVES
_Sfen = ctypes.c_char * c.SFEN_SIZE


class Outcome(NamedTuple):
    reason: str
    winner: Optional[Color]


def outcome_of(outcome: c.Outcome) -> Outcome | None:
    return Outcome(c.decode(outcome.reason), WINNERS[outcome.winner]) if outcome.reason else None


class Board:
    """A position, and the moves that led to it."""

    def __init__(
        self, position: str = "startpos", impasse: str = "CSARule27", move_limit: int = 0
    ) -> None:
        """Takes an SFEN, or a whole game as in USI: "startpos moves 7g7f 3c3d".

        `impasse` is a value of the engine's EnteringKingRule.
        """
        self._handle: c.Handle = c.call(c.board_create, c.encode(position))
        self._rules = (impasse, c.bounded("move_limit", move_limit, 31))
        c.call(c.board_set_rules, self._handle, c.encode(impasse), move_limit)

    @classmethod
    def _of(cls, handle: c.Handle, rules: tuple[str, int] = ("CSARule27", 0)) -> Board:
        board = cls.__new__(cls)
        board._handle = handle
        board._rules = rules
        return board

    def copy(self) -> Board:
        return self._of(c.call(c.board_copy, self._handle), self._rules)

    def __reduce__(self) -> tuple[Callable[..., Board], tuple[str, str, int]]:
        return type(self), (" ".join([self.sfens()[0], "moves", *self.moves]), *self._rules)

    def __repr__(self) -> str:
        return f"Board({self.sfen!r})"

    @property
    def sfen(self) -> str:
        text = _Sfen()
        return c.decode(c.board_sfen(self._handle, text))

    def sfens(self) -> list[str]:
        """Every position from the start to this one, in one call."""
        text = c.call(c.board_sfens, self._handle)
        return ctypes.string_at(text).decode().splitlines()

    @property
    def side(self) -> Color:
        side: int = c.board_side(self._handle)
        return SIDES[side]

    @property
    def in_check(self) -> bool:
        return bool(c.board_in_check(self._handle))

    def piece_at(self, square: str) -> str | None:
        """The piece on a square such as "7g", as in SFEN: "P", "+r"."""
        if len(square) != 2 or square[0] not in "123456789" or square[1] not in "abcdefghi":
            raise c.TokinError(f"{square!r} is not a square")
        rank = ord(square[1]) - ord("a") + 1
        return c.decode(c.board_piece(self._handle, int(square[0]), rank)) or None

    def hand(self, side: Color) -> dict[str, int]:
        """Such as {"B": 1, "P": 3}, in capitals for either side."""
        letters = (b"RBGSNLP", b"rbgsnlp")[SIDES.index(side)]
        counts = {chr(letter).upper(): c.board_hand(self._handle, letter) for letter in letters}
        return {piece: count for piece, count in counts.items() if count}

    def legal_moves(self) -> list[str]:
        moves = _Moves()
        count = c.board_legal_moves(self._handle, moves)
        return list(map(c.move_name, memoryview(moves).cast("B").cast("H")[:count]))

    def push(self, move: str) -> None:
        """Plays a legal move, given in any notation."""
        if not c.board_play(self._handle, c.move_codes.get(move, 0), None):
            code = self._read(move)
            c.call(c.board_play, self._handle, code)
            c.move_name(code)  # from now on, its USI text takes the quick way

    def pop(self) -> str:
        """Takes back the last move, and returns it."""
        code = c.board_undo(self._handle)
        if not code:
            raise IndexError("no move has been played")
        return c.move_name(code)

    @property
    def moves(self) -> list[str]:
        """Those played so far."""
        count = ctypes.c_size_t()
        return list(map(c.move_name, c.board_history(self._handle, count)[: count.value]))

    def notation(self, move: str, notation: Notation = "usi") -> str:
        """Writes a legal move, given in any notation, in another."""
        if notation not in get_args(Notation):
            raise c.TokinError(f"{notation!r} is not a notation")
        text = ctypes.create_string_buffer(c.MOVE_SIZE)
        kind = get_args(Notation).index(notation)
        c.call(c.move_write, self._handle, self._read(move), kind, text)
        return c.decode(text.value)

    @property
    def occurrences(self) -> int:
        """How often the position has stood, this time included."""
        return int(c.board_occurrences(self._handle))

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(c.board_outcome(self._handle))

    @property
    def declaration(self) -> Color | None:
        """Who would win if the side to move declared an impasse now."""
        winner: int = c.board_declaration(self._handle)
        return WINNERS[winner]

    def _read(self, move: str) -> int:
        return int(c.call(c.move_read, self._handle, c.encode(move)))
