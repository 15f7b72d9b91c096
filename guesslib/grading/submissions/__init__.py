"""Reads a class's downloads, down to the answers that each student gave."""
