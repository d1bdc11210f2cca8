move-recorder boards impossible-castling.pgn --as placement
