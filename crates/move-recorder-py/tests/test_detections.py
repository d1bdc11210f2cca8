"""A simulated detector's boxes become the game."""

import random

import chess
import numpy as np
import pytest
from detector import Detector

import move_recorder

MOVES = ["e4", "d5", "exd5", "Qxd5", "Nc3", "Qa5", "Nf3", "Bg4", "Be2", "Nc6", "O-O", "O-O-O"]


def positions():
    board = chess.Board()
    yield board
    for san in MOVES:
        board.push_san(san)
        yield board


def moves_of(recorder):
    (game,) = recorder.finish()
    return [move.san for move in game.moves]


@pytest.mark.parametrize("elevation", [30, 50, 89])
@pytest.mark.parametrize("bearing", [0, 20, 90, 180])
def test_tall_pieces_stand_on_their_squares_from_any_side(elevation, bearing):
    detector = Detector(elevation, bearing)
    recorder = move_recorder.Recorder(corners=detector.corners)
    for board in positions():
        recorder.push_detections(*detector.detect(board))
    assert moves_of(recorder) == MOVES


def test_missed_boxes_wrong_classes_and_a_hand_are_repaired():
    detector, chance = Detector(45, 90), random.Random(1)
    names = [*"PNBRQKpnbrqk", "hand", None]
    recorder = move_recorder.Recorder()
    for ply, board in enumerate(positions()):
        for frame in range(6):
            rows = [[0, 0, 1920, 1080, 13, 0.9]]
            for box, label, _ in zip(*detector.detect(board), strict=True):
                if chance.random() < 0.03:
                    rows.append([*box, chance.randrange(12), 0.5])
                elif chance.random() > 0.03:
                    rows.append([*box, names.index(label), chance.uniform(0.6, 0.95)])
            if frame == 5:
                rows = [[0, 0, 1920, 1080, 12, 0.9]]
            found = np.array(rows, dtype=np.float32)
            recorder.push_detections(
                found[:, :4],
                found[:, 4],
                found[:, 5],
                corners=detector.corners,
                names=dict(enumerate(names)),
                time=ply * 6 + frame,
            )
    assert moves_of(recorder) == MOVES


@pytest.mark.parametrize(
    ("detections", "cause"),
    [
        (([[0, 0, 9, 9]], ["dragon"]), "names no piece"),
        (([[0, 0, 9, 9]], [3]), "names="),
        (([[50, 50, 9, 9]], ["P"]), r"boxes\[0\]"),
        (([[0, 0, 9, float("nan")]], ["P"]), r"boxes\[0\]"),
        (([[0, 0, 9, 9]], ["P"], [80]), "from 0 to 1"),
        (([[0, 0, 9, 9]], []), "for each box"),
    ],
)
def test_bad_detections_are_refused_by_cause(detections, cause):
    recorder = move_recorder.Recorder(corners=Detector(45, 0).corners)
    with pytest.raises(ValueError, match=cause):
        recorder.push_detections(*detections)
