"""Shogi rules, game records, opening books and an engine, over libtokin."""

from ._library import TokinError, version
from .board import Board, Color, Notation, Outcome
from .engine import Book, BookMove, Engine, Line, Mate
from .record import Format, Node, Record

__version__ = version()
__all__ = [
    "Board", "Book", "BookMove", "Color", "Engine", "Format", "Line", "Mate", "Node", "Notation",
    "Outcome", "Record", "TokinError",
]
