atomic-sim moves '3r4/8/8/3N4/8/3Kk3/8/8 w - - 0 1'
