move-recorder game.txt --format pgn --tags space-before-quote.csv
