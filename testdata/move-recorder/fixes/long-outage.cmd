move-recorder long-outage.txt --fix '7=Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O' --format san
