move-recorder last-move-unseen.txt --fix 3=Nf3 --format san
