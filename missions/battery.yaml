# A round too long for one charge. LabRider adds the stops at the dock.
name: Long round
world: wards
start: Pharmacy
deliveries: [Lab, Theatre, Ward 1, Ward 2, Pharmacy]
battery: {capacity: 45, chargers: [Dock], charge_rate: 4}
