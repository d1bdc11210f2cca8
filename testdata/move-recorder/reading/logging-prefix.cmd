move-recorder logging-prefix.txt --repair --format san
