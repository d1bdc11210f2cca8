move-recorder two-breaks.txt --repair --fix '16. Bh4 c5 17. dxe5 Nxe4 18. Bxe7 Qxe7 19. exd6 Qf6 20. Nbd2 Nxd6' --fix '8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. c4 c6' --fix 43=end --format san
