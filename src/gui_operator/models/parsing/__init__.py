"""Find the one call in a reply, whatever shape the model gave it. Nothing is evaluated, and no text is altered."""
