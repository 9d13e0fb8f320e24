# A ROS map: a ward of 16 by 10 metres in 10 cm tiles, with its own origin.
image: scanned-ward.png
resolution: 0.1
origin: [-8.0, -5.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
