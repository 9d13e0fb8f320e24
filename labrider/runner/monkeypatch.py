"""Changes to the interpreter that last for one run."""

from contextlib import ExitStack


class Patches(ExitStack):
    def set(self, target: object, **replacements: object) -> None:
        """Set a module's or class's attributes, until this stack is closed."""
        for name, value in replacements.items():
            if name in vars(target):
                self.callback(setattr, target, name, vars(target)[name])
            else:
                self.callback(delattr, target, name)
            setattr(target, name, value)
