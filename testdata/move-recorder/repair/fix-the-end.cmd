move-recorder fix-a-move.in --format uci --fix 1:3=end
