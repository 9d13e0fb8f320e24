exercise: lesson
mark_by: time
sensor_free: true
weights: {checkpoints: 10, deliveries: 40, route: 50}
