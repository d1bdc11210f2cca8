import array
import math
import subprocess
import sys

import chess
import numpy as np
import pytest
from conftest import CLASSES

import move_recorder


def played(boards, **options):
    [game] = move_recorder.record(boards, **options)
    return [move.san for move in game.moves]


class Tensor:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return self.values


@pytest.mark.parametrize(
    "form",
    [
        lambda scores: scores,
        lambda scores: scores.astype("float16"),
        lambda scores: scores.astype(">f4").reshape(8, 8, 13),
        lambda scores: np.asfortranarray(scores),
        lambda scores: np.repeat(scores, 2, axis=1)[:, ::2],
        lambda scores: scores[np.newaxis],
        lambda scores: np.log(scores) + 3,
        lambda scores: (255 * scores).astype("uint8"),
        lambda scores: scores.tolist(),
        lambda scores: list(scores),
        lambda scores: Tensor(scores),
        lambda scores: scores.argmax(axis=1),
        lambda scores: scores.argmax(axis=1).astype("int8").reshape(8, 8).T.copy().T,
        lambda scores: tuple(scores.argmax(axis=1)),
        lambda scores: array.array("b", scores.argmax(axis=1).tolist()),
    ],
)
def test_a_recognisers_numbers(form, scores, sans):
    assert played(map(form, scores), classes=CLASSES) == sans


def rows(board):
    return [line.split() for line in str(board).splitlines()]


@pytest.mark.parametrize(
    "form",
    [
        lambda board: board,
        lambda board: chess.BaseBoard(board.board_fen()),
        lambda board: board.fen(),
        lambda board: board.fen().encode(),
        lambda board: board.unicode(),
        lambda board: {"fen": board.fen()},
        lambda board: [board.piece_at(square ^ 56) for square in chess.SQUARES],
        lambda board: np.array([board.piece_at(square ^ 56) for square in chess.SQUARES]),
        lambda board: board.occupied,
        lambda board: np.uint64(board.occupied),
        lambda board: chess.SquareSet(board.occupied),
        lambda board: np.array(rows(board)),
        lambda board: np.array(rows(board)) != ".",
        lambda board: (np.array(rows(board)) != ".").astype(float),
        rows,
        str,
    ],
)
def test_boards_that_need_no_classes(form, boards, sans):
    assert played(map(form, boards))[:6] == sans[:6]


def endless():
    nested = []
    nested.append(nested)
    return nested


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (np.zeros((13, 8, 8)), r"shape is \(13, 8, 8\)"),
        (np.zeros((64, 12)), r"shape is \(64, 12\)"),
        (np.broadcast_to(0.0, (10**6, 10**6)), "shape is"),
        (np.full((64, 13), math.nan), "a8 is NaN"),
        (np.full(64, math.nan), "NaN is no class number"),
        (np.full(64, 13), "class of a8 is 13"),
        (np.full(64, -1), "class of a8 is -1"),
        ([[0] * 8] * 7 + [[0] * 7], "differ in length"),
        ([], "shape is"),
        (endless(), "shape is"),
        ("8/8/8/8/8/8/8/K6", "rank 1 of board 1 has 7 squares"),
        ("hello", "no boards"),
        (-1, "a mask is"),
        (None, "not NoneType"),
    ],
)
def test_a_bad_board_names_its_cause_and_changes_nothing(board, cause):
    recorder = move_recorder.Recorder(classes=CLASSES)
    with pytest.raises(ValueError, match=cause):
        recorder.push(board)
    assert recorder.finish() == []


def test_numbers_need_classes(scores, numbers):
    for boards in [scores, numbers]:
        with pytest.raises(ValueError, match=r"boards\[0\].*classes="):
            move_recorder.record(boards)


def test_it_needs_no_other_package():
    script = (
        "import sys; sys.modules['numpy'] = sys.modules['chess'] = None; import move_recorder;"
        "print(move_recorder.record([0xFFFF00000000FFFF, [[1] * 8] * 2 + [[0] * 8] * 4"
        " + [[1] * 8] * 2, 0xFFFF00001000EFFF])[0].moves[0].san)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "e4\n"
