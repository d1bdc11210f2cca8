move-recorder boards boards-bad-game.pgn --as placement
