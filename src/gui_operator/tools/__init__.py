"""Each tool as one typed model. Schemas, argument checks and the reference table all come from it."""
