version: 1
title: "Lab 7: From RTL to layout"
submit: [adder.v, shifter.v, leading.v]
given: [check/reference.v]
solution: ../solutions/7-layout

checks:
  - name: 1a An adder in 3,000 ps and 11,000 um2
    points: 15
    script: check/measure.sh adder.v 11000 3000
    hint: The carry need not visit every bit on its way.

  - name: 1b An adder in 1,650 ps and 11,000 um2
    points: 20
    needs: 1a An adder in 3,000 ps and 11,000 um2
    script: check/measure.sh adder.v 11000 1650
    hint: Five levels of a tree can give every carry. A plain + gets a deeper tree.

  - name: 2a A shifter in 22,000 um2 and 2,000 ps
    points: 15
    script: check/measure.sh shifter.v 22000 2000
    hint: Only one of the shifters works at a time. Can one do the job of another?

  - name: 2b A shifter in 17,500 um2 and 2,000 ps
    points: 20
    needs: 2a A shifter in 22,000 um2 and 2,000 ps
    script: check/measure.sh shifter.v 17500 2000
    hint: Five rows of multiplexers are enough. Make no row wider than the next one needs.

  - name: 3a Leading zeros in 2,000 ps and 6,000 um2
    points: 15
    script: check/measure.sh leading.v 6000 2000
    hint: The answer is one of 33 constants, so it needs no adder.

  - name: 3b Leading zeros in 1,200 ps and 3,500 um2
    points: 15
    needs: 3a Leading zeros in 2,000 ps and 6,000 um2
    script: check/measure.sh leading.v 3500 1200
    hint: Given the counts of the two halves, what is the count of the whole?
