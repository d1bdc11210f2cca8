move-recorder game.txt --format pgn --tags open-quote.csv
