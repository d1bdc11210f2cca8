move-recorder castling-without-the-right.jsonl --repair --format san
