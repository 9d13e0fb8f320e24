"""Scenes: what a picture shows, as generic marks that change with time. Nothing here draws.

`marks` defines them. `run`, `fleet` and `search` build scenes, from the parts in the other modules.
"""
