atomic-sim replay too-few-pieces.pgn
