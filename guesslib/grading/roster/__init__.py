"""Reads a roster, and matches submissions to the people on it."""
