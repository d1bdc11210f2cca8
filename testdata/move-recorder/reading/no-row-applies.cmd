move-recorder game.txt --format pgn --tags no-row-applies.csv
