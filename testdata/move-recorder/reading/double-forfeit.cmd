move-recorder boards double-forfeit.pgn --as placement
