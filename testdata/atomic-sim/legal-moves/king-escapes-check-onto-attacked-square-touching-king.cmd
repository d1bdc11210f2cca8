atomic-sim moves '8/8/8/2k5/7q/2K4r/8/8 w - - 0 1'
