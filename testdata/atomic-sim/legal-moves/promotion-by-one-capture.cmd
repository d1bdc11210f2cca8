atomic-sim moves '2Nn4/2P5/8/8/8/8/8/K6k w - - 0 1'
