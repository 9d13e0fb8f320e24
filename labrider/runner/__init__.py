"""Running other people's code: within limits, in a process of its own, and with a diagnosis."""
