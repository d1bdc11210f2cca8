atomic-sim perft startpos 4 --threads 2
