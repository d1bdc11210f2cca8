move-recorder colours-with-gap.txt --repair --format san
