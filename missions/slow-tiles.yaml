# The fewest moves are not the least time. Compare flood with fastest.
name: Carpet round
world: carpets
start: Pharmacy
deliveries: [Day room, Kitchen, Lounge]
