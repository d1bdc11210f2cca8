"""Has the engine play a whole game of atomic chess, with python-chess as its judge.

Usage: python play.py ENGINE
"""

import random
import sys

import chess
import chess.engine
import chess.pgn
import chess.variant


def main(path: str) -> None:
    board = chess.variant.AtomicBoard()
    opponent = random.Random(1)
    with chess.engine.SimpleEngine.popen_uci(path) as engine:
        while not board.is_game_over(claim_draw=True):
            if board.turn == chess.WHITE:
                board.push(opponent.choice(list(board.legal_moves)))
                continue
            move = engine.play(board, chess.engine.Limit(depth=4)).move
            if move is None:
                sys.exit(f"the engine has no move in {board.fen()}")
            board.push(move)
    print(chess.pgn.Game.from_board(board))
    if board.result() != "0-1":
        sys.exit("the engine did not beat random moves")


if __name__ == "__main__":
    main(sys.argv[1])
