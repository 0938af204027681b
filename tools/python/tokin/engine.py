"""Opening books, evaluation, search and the mate solver."""

from __future__ import annotations

import ctypes
import math
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any, Callable, Iterable, Literal, NamedTuple, Optional, TypeVar

from . import _library as c
from .board import Board

T = TypeVar("T")


class BookMove(NamedTuple):
    move: str
    reply: Optional[str]
    score: Optional[int]
    depth: int
    played: int
    is_forbidden: bool


class Book:
    def __init__(self, path: c.AnyPath | None = None) -> None:
        """Opens a book in Tokin's format or YaneuraOu's, by default the built-in one."""
        self._handle: c.Handle = c.call(c.book_open, None if path is None else c.encode_path(path))

    def probe(self, board: Board) -> list[BookMove]:
        moves = (c.BookMove * c.MAX_MOVES)()
        count = ctypes.c_size_t()
        c.call(c.book_probe, self._handle, board._handle, moves, count)
        return [
            BookMove(
                c.move_name(found.move), c.move_name(found.reply) if found.reply else None,
                found.score if found.has_score else None, found.depth, found.count,
                found.is_forbidden,
            )
            for found in moves[: count.value]
        ]


class Line(NamedTuple):
    moves: list[str]  # none if the game is lost, or won by declaring
    score: int  # in centipawns for the side to move
    mate: int  # plies to a proven win, negative for a loss; else 0
    depth: int
    nodes: int
    rank: int  # 1 for the best move
    is_lower_bound: bool  # the search stopped as this move took the lead, so it may be worth more


class Mate(NamedTuple):
    verdict: Literal["mate", "no mate", "unknown"]
    moves: list[str]
    is_shortest: bool
    nodes: int


def _line_of(line: c.Line) -> Line:
    moves = list(map(c.move_name, line.moves[: line.length]))
    return Line(
        moves, line.score, line.mate, line.depth, line.nodes, line.rank, line.is_lower_bound
    )


def _limits_of(nodes: int, seconds: float, depth: int, lines: int = 1) -> c.Limits:
    return c.Limits(
        c.bounded("nodes", nodes, 64), c.bounded("the time", math.ceil(seconds * 1000), 63),
        c.bounded("depth", depth, 31), c.bounded("lines", lines, 31),
    )


class Engine:
    """Searches leave other threads free to run. A limit of 0 is none."""

    def __init__(
        self, weights: c.AnyPath | None = None, threads: int = 1, hash_megabytes: int = 64
    ) -> None:
        path = None if weights is None else c.encode_path(weights)
        sizes = c.bounded("threads", threads, 31), c.bounded("hash_megabytes", hash_megabytes, 63)
        self._handle: c.Handle = c.call(c.engine_create, path, *sizes)
        self._busy = threading.Lock()

    def evaluate(self, board: Board) -> int:
        """Without a search, in centipawns for the side to move."""
        return self.evaluate_all([board])[0]

    def evaluate_all(self, boards: Iterable[Board]) -> list[int]:
        handles = [board._handle for board in boards]
        scores = (ctypes.c_int * len(handles))()
        pointers = (ctypes.c_void_p * len(handles))(*handles)
        c.call(c.engine_evaluate, self._handle, pointers, len(handles), scores)
        return list(scores)

    def search(
        self, board: Board, *, nodes: int = 0, seconds: float = 0, depth: int = 0, lines: int = 1,
        on_line: Callable[[Line], object] | None = None,
    ) -> Line:
        """The best line. `on_line` hears of the best `lines` at each depth, on another thread."""
        limits = _limits_of(nodes, seconds, depth, lines)
        kept = board.copy()
        raised: list[BaseException] = []

        def report(context: object, line: Any) -> bool:
            try:
                if on_line and not raised:
                    on_line(_line_of(line.contents))
            except BaseException as error:
                raised.append(error)
            return not raised

        def run() -> Line:
            best = c.Line()
            callback = c.Callback(report) if on_line else c.Callback(0)
            c.call(c.engine_search, self._handle, kept._handle, limits, callback, None, best)
            return _line_of(best)

        result = self._run(run)
        if raised:
            raise raised[0]
        return result

    def solve_mate(
        self, board: Board, *, nodes: int = 0, seconds: float = 0, plies: int = 0
    ) -> Mate:
        """Looks for the shortest mate by the side to move, with a check at every move."""
        limits = _limits_of(nodes, seconds, plies)
        kept = board.copy()

        def run() -> Mate:
            verdict, line = ctypes.c_int(), c.Line()
            c.call(c.engine_solve_mate, self._handle, kept._handle, limits, verdict, line)
            if verdict.value < 2:
                return Mate("no mate" if verdict.value else "unknown", [], False, line.nodes)
            return Mate("mate", _line_of(line).moves, verdict.value == 3, line.nodes)

        return self._run(run)

    def stop(self) -> None:
        """From `on_line` or any thread: makes the running search return its result now."""
        c.engine_stop(self._handle)

    def clear(self) -> None:
        """Forgets earlier searches."""
        self._run(partial(c.engine_clear, self._handle))

    def _run(self, job: Callable[[], T]) -> T:
        """Waits for the job on another thread, since Ctrl-C is not heard during a call into C."""

        def run_alone() -> T:
            if not self._busy.acquire(blocking=False):
                raise RuntimeError("the engine is searching; make one for each thread")
            try:
                return job()
            finally:
                self._busy.release()

        with ThreadPoolExecutor(1) as executor:
            future = executor.submit(run_alone)
            try:
                while not future.done():
                    wait([future], 0.1)
            finally:
                while not future.done():
                    self.stop()
                    wait([future], 0.01)
            return future.result()
