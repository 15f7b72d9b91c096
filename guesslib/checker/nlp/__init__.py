"""Reads what a program shows. The words are data: one file for each language, in `words/`."""
