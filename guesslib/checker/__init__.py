"""Plays a program and judges it, one requirement at a time."""
