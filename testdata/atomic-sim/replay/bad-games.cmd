atomic-sim replay bad-games.pgn
