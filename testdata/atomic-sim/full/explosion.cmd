atomic-sim startpos Nf3 a6 Ne5 a5 Nxf7
