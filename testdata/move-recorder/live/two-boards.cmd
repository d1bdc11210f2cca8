move-recorder --repair --follow --output round.pgn --format pgn < two-boards.jsonl
