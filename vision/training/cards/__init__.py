"""Renders playing cards, and trains the networks that read them."""
