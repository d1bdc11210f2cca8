atomic-sim perft '7k/8/8/8/8/8/P7/K7 w' 2 --divide
