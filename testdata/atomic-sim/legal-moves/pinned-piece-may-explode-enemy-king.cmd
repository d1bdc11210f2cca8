atomic-sim moves '3r4/5k2/4p3/8/3N4/8/8/3K4 w - - 0 1'
