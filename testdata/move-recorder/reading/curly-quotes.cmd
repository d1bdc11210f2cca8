move-recorder boards curly-quotes.pgn --as placement
