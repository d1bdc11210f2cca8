atomic-sim replay standard-endings.pgn
