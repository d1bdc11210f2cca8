move-recorder two-boards.jsonl --fix 1:drop --fix 2:result=0-1 --format san
