move-recorder --follow --format pgn --tags players.csv --tag Event=Club < two-boards.jsonl
