"""Check this machine by really working a window of our own."""
