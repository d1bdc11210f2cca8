move-recorder boards fen-with-semicolon.pgn --as placement
