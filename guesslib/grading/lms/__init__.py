"""The file formats of learning platforms: downloads, rosters, grade imports and feedback."""
