move-recorder spreadsheet-times.csv --format pgn
