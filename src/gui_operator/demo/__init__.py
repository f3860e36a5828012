"""The skill's example task, on a search page of our own."""
