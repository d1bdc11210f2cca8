move-recorder late.txt --format san --fix '5. O-O Be7'
