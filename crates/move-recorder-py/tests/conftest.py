import chess
import numpy as np
import pytest

CLASSES = ".PNBRQKpnbrqk"


@pytest.fixture
def sans():
    return ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]


@pytest.fixture
def boards(sans):
    board = chess.Board()
    found = [board.copy()]
    for san in sans:
        board.push_san(san)
        found.append(board.copy())
    return found


@pytest.fixture
def numbers(boards):
    """The class of each square of each board, from a8 to h1."""
    return np.array([[CLASSES.index(symbol) for symbol in str(b).split()] for b in boards])


@pytest.fixture
def scores(numbers):
    return 0.01 + 0.87 * np.eye(13)[numbers]
