move-recorder two-boards.jsonl --fix 2:result=0-1 --format pgn
