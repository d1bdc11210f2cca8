move-recorder game.txt --format pgn --tags spreadsheet-values.csv
