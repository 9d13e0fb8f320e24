"""Runs other people's code. `host.Sandbox` is the way in."""
