move-recorder game.txt --format pgn --tags names-windows-1252.csv
