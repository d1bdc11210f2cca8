move-recorder signed-king-five.txt --repair --format san
