move-recorder boards decimal-result.pgn --as placement
