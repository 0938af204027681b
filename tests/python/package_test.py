import copy
import os
import pickle
import random
import re
import signal
import threading
import unittest
from pathlib import Path

import tokin
from tokin import Board, Book, Engine, Outcome, Record, TokinError

SOURCE = Path(os.environ["TOKIN_SOURCE"])
MATE_IN_ONE = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1"


class Boards(unittest.TestCase):
    def test_every_notation_reads_back_through_a_random_game(self):
        choices = random.Random(1)
        board = Board()
        sfens = [board.sfen]
        while not board.outcome and len(sfens) < 200:
            move = choices.choice(board.legal_moves())
            for notation in ("usi", "csa", "kif", "japanese", "western"):
                self.assertEqual(board.notation(board.notation(move, notation)), move)
            board.push(move)
            sfens.append(board.sfen)
        self.assertEqual(board.sfens(), sfens)
        for move in reversed(board.moves):
            self.assertEqual((board.sfen, board.pop()), (sfens.pop(), move))
        self.assertRaises(IndexError, board.pop)

    def test_bad_input_is_named_and_changes_nothing(self):
        board = Board("startpos moves 7g7f")
        for action, cause in [
            (lambda: board.push("7g7f"), "no piece"),
            (lambda: board.push("3c3d\0"), "NUL"),
            (lambda: board.piece_at("0a"), "not a square"),
            (lambda: board.notation("3c3d", "pgn"), "not a notation"),
            (lambda: Board("startpos moves 7g7e"), "7g7e"),
            (lambda: Board(impasse="none at all"), "impasse rule"),
            (lambda: Board(move_limit=1 << 32), "move_limit"),
        ]:
            self.assertRaisesRegex(TokinError, cause, action)
        self.assertEqual(board.moves, ["7g7f"])

    def test_copies_keep_the_history_and_the_rules(self):
        board = Board("startpos moves 7g7f", move_limit=2)
        for other in board.copy(), copy.copy(board), pickle.loads(pickle.dumps(board)):
            other.push("3c3d")
            self.assertEqual(other.outcome, Outcome("move limit", None))
        self.assertEqual((board.moves, board.outcome), (["7g7f"], None))

    def test_the_state_of_play(self):
        board = Board(MATE_IN_ONE + " moves G*5b")
        self.assertEqual((board.in_check, board.outcome), (True, Outcome("checkmate", "black")))
        self.assertEqual((board.declaration, board.piece_at("1a")), ("black", None))
        self.assertEqual(Board("startpos moves 2h3h 8b7b 3h2h 7b8b").occurrences, 2)
        self.assertEqual(Board("4k4/9/9/9/9/9/9/9/4K4 b R2p 1").hand("white"), {"P": 2})


class Records(unittest.TestCase):
    def test_a_tree_is_written_and_read_back(self):
        record = Record()
        first = record.start.add_move("7g7f", seconds=3)
        first.add_move("3c3d").add_outcome("time forfeit", "white")
        first.add_move("8c8d").add_comment("居飛車")
        record.set_header("後手", "Müller")
        for format in "kif", "jkf", "psn":
            again = Record.parse(record.write(format))
            (node,) = again.start.children
            self.assertEqual((node.seconds, node.parent, node.is_foul), (3, again.start, False))
            self.assertEqual([child.comment for child in node.children], ["", "居飛車"])
            self.assertEqual(node.children[1].board().moves, ["7g7f", "8c8d"])
            self.assertEqual(again.outcome, Outcome("time forfeit", "white"))
            self.assertEqual(again.headers["後手"], "Müller")

    def test_every_reason_in_the_manual_is_kept(self):
        manual = (SOURCE / "src/api/README.md").read_text("utf-8")
        reasons = re.findall("`(.+?)`", manual.split("these reasons:")[1].split("\n\n")[0])
        self.assertGreater(len(reasons), 10)
        for reason in reasons:
            self.assertEqual(Record().start.add_outcome(reason).outcome, Outcome(reason, None))

    def test_a_bad_game_raises_or_is_passed_over(self):
        games = b"startpos moves 7g7f\nstartpos moves 7g7e\nstartpos moves 2g2f\n"
        self.assertRaisesRegex(TokinError, ":2: ", list, Record.read(games))
        errors = []
        read = [game.board().moves for game in Record.read(games, errors.append)]
        self.assertEqual((read, len(errors)), ([["7g7f"], ["2g2f"]], 1))
        self.assertRaisesRegex(TokinError, "missing.kif", Record.load, Path("missing.kif"))
        self.assertRaisesRegex(TokinError, "no game", Record.parse, "")


class Engines(unittest.TestCase):
    engine = Engine(hash_megabytes=1)

    def test_a_book_gives_every_column(self):
        book = Book(SOURCE / "tests/book/samples/book-1.book")
        found = book.probe(Board("startpos moves 7g7f"))
        self.assertEqual(found[0], tokin.BookMove("3c3d", "2g2f", -35, 20, 7, False))
        self.assertTrue(found[1].is_forbidden)

    def test_scores_are_the_mover_s(self):
        odds = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL {} - 1"
        black, white = self.engine.evaluate_all(Board(odds.format(side)) for side in "bw")
        self.assertTrue(black > 300 > -300 > white)
        self.assertEqual(self.engine.evaluate(Board(odds.format("b"))), black)

    def test_a_cleared_engine_repeats_its_lines(self):
        heard = [[], []]
        for lines in heard:
            self.engine.clear()
            best = self.engine.search(Board(), depth=4, lines=2, on_line=lines.append)
        self.assertEqual(heard[0], heard[1])
        self.assertEqual([line.rank for line in lines[-2:]], [1, 2])
        self.assertEqual((best.moves, best.depth), (lines[-2].moves, 4))

    def test_a_line_that_was_cut_short_is_marked_as_a_bound(self):
        self.engine.clear()
        for first in Board().legal_moves():
            board = Board()
            board.push(first)
            for _ in range(20):
                line = self.engine.search(board, nodes=3000)
                self.assertEqual(line.is_lower_bound, len(line.moves) == 1)
                if line.is_lower_bound:
                    return
                board.push(line.moves[0])
        self.fail("no search was cut short")

    def test_an_endless_search_ends_on_stop_an_exception_or_ctrl_c(self):
        def search(on_line):
            return self.engine.search(Board(), on_line=on_line)

        self.assertIn(search(lambda line: self.engine.stop()).moves[0], Board().legal_moves())
        self.assertRaises(ZeroDivisionError, search, lambda line: 1 / 0)
        self.assertRaisesRegex(RuntimeError, "is searching", search, lambda line: search(None))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        self.assertRaises(KeyboardInterrupt, search, None)

    def test_mates(self):
        self.assertEqual(self.engine.search(Board(MATE_IN_ONE), depth=3).mate, 1)
        self.assertEqual(self.engine.solve_mate(Board(MATE_IN_ONE))[:3], ("mate", ["G*5b"], True))
        self.assertEqual(self.engine.solve_mate(Board()).verdict, "no mate")

    def test_what_cannot_be_had_is_refused(self):
        self.assertRaises(MemoryError, Engine, hash_megabytes=1 << 40)
        self.assertRaisesRegex(TokinError, "threads", Engine, threads=0)
        self.assertRaisesRegex(TokinError, "nodes", self.engine.search, Board(), nodes=-1)


unittest.main()
