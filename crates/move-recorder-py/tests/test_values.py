"""Games, moves and notes behave as other values do."""

import copy
import pickle

import chess
import numpy as np

import move_recorder

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
LATER = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R"


def test_a_game_with_doubts_survives_pickling_and_copying():
    (game,) = move_recorder.record([START, LATER], times=[0, 20.1], tags={"White": "Anna"})
    assert game.moves[0].doubts
    for value in [game, *game.moves, *game.notes]:
        for twin in [pickle.loads(pickle.dumps(value)), copy.deepcopy(value)]:
            assert twin == value
            assert hash(twin) == hash(value)
    assert pickle.loads(pickle.dumps(game)).json() == game.json()
    assert len(set(game.moves)) == 3


def test_values_print_as_a_player_would_write_them():
    (game,) = move_recorder.record([START, LATER])
    assert str(game) == game.pgn()
    assert str(game.moves[1]) == "e5"
    assert str(game.notes[0]) == game.notes[0].text


def test_an_array_of_pieces_is_read_as_a_list_of_them_is():
    board, lists = chess.Board(), []
    for san in ["e4", "e5", "Nf3", "Nc6"]:
        lists.append([board.piece_at(chess.square_mirror(square)) for square in chess.SQUARES])
        board.push_san(san)
    for shape in [(64,), (8, 8)]:
        (game,) = move_recorder.record([np.array(pieces).reshape(shape) for pieces in lists])
        assert [move.san for move in game.moves] == ["e4", "e5", "Nf3"]
        assert [game] == move_recorder.record(lists)


def test_a_pattern_states_the_lines_of_a_log():
    log = "A e2\nB e4\nA e7\nB e5\n"
    (game,) = move_recorder.record(log, pattern=r"A (?<lift>..)|B (?<place>..)")
    assert [move.san for move in game.moves] == ["e4", "e5"]
