move-recorder signal-against-mate.jsonl --repair --format pgn
