move-recorder broken-then-whole.txt --repair --tags names.csv --format pgn
