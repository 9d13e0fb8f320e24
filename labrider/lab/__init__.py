"""The browser lab: a static site on which LabRider itself runs, under Pyodide."""
