name: There already
world:
  grid: |
    #######
    #..2..#
    #..A3.#
    #.....#
    #######
start: A
deliveries: [A]
