move-recorder titled.txt --format san
