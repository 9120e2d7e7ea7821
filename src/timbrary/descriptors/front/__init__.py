"""The analyses that several descriptors share. `Analysis` holds them for one sound."""
