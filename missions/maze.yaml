# Dead ends. The flood fill never enters one that it need not.
name: Basement round
world: basement
start: Lift
deliveries: [Laundry, Archive, Stores]
