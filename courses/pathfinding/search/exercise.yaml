title: Slow floors
about: Grow one search from breadth-first to Dijkstra to A*, on floors where some tiles are slow.
writes: search
file: my_search.py
missions: [slow-tiles, hall.yaml, locked.yaml, here.yaml]
hidden: {count: 8, generator: carpeted_floor}
practice: 4
marks:
  returns-a-route: 30
  cost: {points: 40, reference: best, half: 25%}
  # Expanding few cells is no merit in a search that returns a dear route.
  expanded: {points: 30, reference: astar, half: 50%, times: cost}
