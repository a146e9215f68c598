"""Pieces of rules that games share. Each keeps its data under one key of the game's state."""
