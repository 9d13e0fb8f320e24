# Three deliveries. At the lab, the next tile is behind the robot, where no sensor looks.
name: Clinic round
world: clinic
start: A
heading: east
deliveries: [B, C, D]
