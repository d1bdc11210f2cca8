move-recorder fix-a-move.in --format uci --fix 2=d5
