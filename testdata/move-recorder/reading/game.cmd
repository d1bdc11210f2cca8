move-recorder game.txt --format san
