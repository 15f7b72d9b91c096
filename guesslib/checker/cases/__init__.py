"""Judges a program that is no guessing game: by its values, its functions or its asserts."""
