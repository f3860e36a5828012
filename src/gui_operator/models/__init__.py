"""Model clients, profiles and reply parsing."""
