move-recorder line-break-in-cell.csv --format pgn
