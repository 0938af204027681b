#!/usr/bin/env python3
"""Usage: python_speed.py GAMES

Times the Python package beside cshogi, if that can be imported, on a list of games: lines of
"startpos moves ...". Gives the least CPU time of three runs, and checks that both agree.
"""

import sys
import time
from typing import Callable

import tokin

Games = list[list[str]]


def tokin_whole(games: Games) -> list[str]:
    return [tokin.Board("startpos moves " + " ".join(moves)).sfen for moves in games]


def tokin_stepwise(games: Games) -> list[str]:
    ends = []
    for moves in games:
        board = tokin.Board()
        for move in moves:
            board.push(move)
        ends.append(board.sfen)
    return ends


def tokin_sfens(games: Games) -> list[list[str]]:
    return [tokin.Board("startpos moves " + " ".join(moves)).sfens()[1:] for moves in games]


def tokin_legal(games: Games) -> int:
    total = 0
    for moves in games:
        board = tokin.Board()
        for move in moves:
            total += len(board.legal_moves())
            board.push(move)
    return total


def cshogi_whole(games: Games) -> list[str]:
    board = cshogi.Board()
    ends = []
    for moves in games:
        board.set_position("startpos moves " + " ".join(moves))
        ends.append(board.sfen())
    return ends


def cshogi_stepwise(games: Games) -> list[str]:
    ends = []
    for moves in games:
        board = cshogi.Board()
        for move in moves:
            board.push_usi(move)
        ends.append(board.sfen())
    return ends


def cshogi_sfens(games: Games) -> list[list[str]]:
    lists = []
    for moves in games:
        board = cshogi.Board()
        lists.append([board.push_usi(move) and board.sfen() for move in moves])
    return lists


def cshogi_legal(games: Games, as_text: bool = True) -> int:
    total = 0
    for moves in games:
        board = cshogi.Board()
        for move in moves:
            legal = board.legal_moves
            total += len(list(map(cshogi.move_to_usi, legal) if as_text else legal))
            board.push_usi(move)
    return total


def measure(job: Callable[[Games], object], games: Games) -> tuple[object, float]:
    seconds = []
    for _ in range(3):
        start = time.process_time()
        result = job(games)
        seconds.append(time.process_time() - start)
    return result, sum(map(len, games)) / min(seconds)


def main() -> None:
    with open(sys.argv[1]) as lines:
        split = [line.split() for line in lines if line.startswith("startpos moves ")]
    games = [[word for word in words[2:] if word[1:2].isalpha() or word[1:2] == "*"]
             for words in split]
    print(f"{len(games)} games, {sum(map(len, games))} plies; thousands of plies a second")
    for name, ours, theirs in [
        ("replay, a game a call", tokin_whole, cshogi_whole),
        ("replay, a move a call", tokin_stepwise, cshogi_stepwise),
        ("every SFEN", tokin_sfens, cshogi_sfens),
        ("legal moves as text", tokin_legal, cshogi_legal),
        ("the same, cshogi's as numbers", tokin_legal, lambda games: cshogi_legal(games, False)),
    ]:
        result, speed = measure(ours, games)
        row = f"{name:30} tokin {speed / 1000:7.0f}"
        if cshogi:
            other, speed = measure(theirs, games)
            row += f"  cshogi {speed / 1000:7.0f}" + ("" if other == result else "  DISAGREE")
        print(row)


try:
    import cshogi
except ImportError:
    cshogi = None

if len(sys.argv) != 2:
    sys.exit(__doc__)
main()
