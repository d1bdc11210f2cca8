move-recorder fix-a-move.in --format uci --fix 3=Qh6
