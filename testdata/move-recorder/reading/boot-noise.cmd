move-recorder boot-noise.txt --repair --format san
