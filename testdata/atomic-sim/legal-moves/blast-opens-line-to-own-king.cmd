atomic-sim moves '2r3k1/8/8/3p4/2N5/5B2/8/2K5 w - - 0 1'
