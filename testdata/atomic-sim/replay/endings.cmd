atomic-sim replay endings.pgn
