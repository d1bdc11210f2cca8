atomic-sim moves '8/8/4k3/3n4/2K5/8/8/3R4 w - - 0 1'
