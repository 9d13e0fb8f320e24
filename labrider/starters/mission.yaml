# A LabRider mission. Run it with: labrider run THIS_FILE
# A place is a letter, a station's name, or a tile [x, y] counted from the bottom left.
name: My round
world: clinic         # a bundled world (see "labrider list"), or a file beside this one
start: Pharmacy
heading: east         # east, north, west or south
deliveries:
  - Ward
  - {to: Lab, item: Samples, from: Ward, deadline: 60}    # times are in seconds
  - Reception

# To try one of these, delete the # in front of it.
#order: any           # LabRider picks the order of the stops
#end: Pharmacy        # a last stop
#robot: {forward: 1.0, backward: 1.5, turn: 0.5, sensor_range: 3, radius: 0.25}
#closures: [{at: [5, 6], from: 0, until: 25}]
#people: [{route: [[1, 5], [10, 5]], pace: 2}]
#battery: {capacity: 70, chargers: [Pharmacy], charge_rate: 4}
#clearance: 0.5       # metres to keep from walls, where there is room
