"""Runs other people's code. Start with `host.Sandbox`."""
