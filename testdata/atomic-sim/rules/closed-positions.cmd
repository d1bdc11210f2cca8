atomic-sim replay closed-positions.pgn
