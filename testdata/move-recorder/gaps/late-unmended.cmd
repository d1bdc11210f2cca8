move-recorder late.txt --repair --format pgn
