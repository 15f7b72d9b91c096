"""Writes the gradebook, the feedback pages and the report."""
