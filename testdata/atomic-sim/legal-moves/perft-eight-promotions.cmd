atomic-sim perft '8/PPPPPPPP/8/8/8/2k5/8/K7 w - - 0 1' 1
