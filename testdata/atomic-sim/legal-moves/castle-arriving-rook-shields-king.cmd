atomic-sim moves '1Q2k2r/4K3/8/8/8/8/8/8 b k - 0 1'
