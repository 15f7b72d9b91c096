"""Finds the way around a guessing game by playing it, and draws a map of what it found."""
