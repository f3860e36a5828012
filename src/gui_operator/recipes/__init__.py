"""A recorded list of checked steps decides in place of a model."""
