"""Finds answers that share what the course did not supply."""
