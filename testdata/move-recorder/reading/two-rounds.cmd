move-recorder two-rounds-log.jsonl --repair --format pgn --tags two-rounds.csv
