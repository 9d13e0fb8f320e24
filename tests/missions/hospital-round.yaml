# Ten stops on the aws_hospital map. Whoever runs this puts a `world` line in front.
name: Hospital round
start: {metres: [-0.2, 17.0]}
deliveries:
  - {metres: [-7.9, 14.5]}
  - {metres: [8.1, -5.5]}
  - {metres: [-8.9, -20.0]}
  - {metres: [3.1, -28.0]}
  - {metres: [-7.9, -1.5]}
  - {metres: [9.1, -17.0]}
  - {metres: [-8.4, -27.0]}
  - {metres: [8.1, 14.5]}
  - {metres: [-1.4, -3.5]}
  - {metres: [1.6, -33.5]}
