world: world.yaml
start: Dock
known: false
deliveries: [Ward 3]
