move-recorder boards boards-as-fen.pgn --as fen
