title: The floor scrubber
about: Drive over every tile, and only then go to the dock.
writes: controller
missions: [ward.yaml]
hidden: {count: 4, generator: ward_with_beds}
marks:
  scrubbed: 60
  moves: {points: 30, slack: 15%, half: 30%, times: scrubbed}
  turns: {points: 10, slack: 25%, times: scrubbed}
