"""`gui-operator record`: watch a person do a job once, and write it as a recipe."""
