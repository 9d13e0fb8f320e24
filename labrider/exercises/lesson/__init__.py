"""The lesson's checkpoints, from numbering the walls to delivering everything."""
