"""A model decides: the loop, the prompt and the judge."""
