move-recorder signed-numbers.jsonl --repair --format san
