"""The most that LabRider accepts. Each is above real use; docs/files.md lists them."""

MAP_TILES = 8192 * 8192
MAP_SIDE = 32_768
FILE_BYTES = 160_000_000  # any map or image
TEXT_LINES = 1_000_000
YAML_NESTING = 16
YAML_VALUES = 100_000  # counted with every alias written out
SCRIPT_BYTES = 1_000_000
SCRIPT_MODULES = 50  # further ones run, but a replay leaves them out
DELIVERIES = 1_000
DELIVERIES_IN_ANY_ORDER = 100
PEOPLE = 200
PLACES_ON_A_WALK = 50
CLOSURES = 1_000
CHARGERS = 50
SECONDS = 86_400  # any one time in a mission
EVENTS_IN_FULL = 250_000  # past this, only what has changed by each action is recorded
RECORD_EVENTS = 2_000_000
RECORD_FILL_BYTES = 100_000_000
RECORD_FILE_BYTES = 500_000_000
