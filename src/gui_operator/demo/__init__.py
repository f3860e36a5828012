"""Two demos on pages of our own: the skill's example task, and a sheet entered into an order form."""
