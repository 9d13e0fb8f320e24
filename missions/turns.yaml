# Turning is slow, so equally short routes take unequal time. Compare flood with fastest.
name: Atrium round
world: atrium
start: Entrance
robot: {turn: 2}
deliveries: [Lifts, Cafe, Reception]
