move-recorder livechess-start-field.jsonl --repair --format san
