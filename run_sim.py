"""Run LabRider from a clone: `python run_sim.py --help`."""

from labrider.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
