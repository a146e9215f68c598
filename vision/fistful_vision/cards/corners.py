"""Finds the corners of cards. It errs towards too many, which a closer look then weeds out."""

STRIDE = 4  # The model answers for each square of this many pixels.
USUAL_WIDTH = 56
# For left corners and then right ones, the model gives these maps. A last one marks all cards.
SCORE, GROWTH, OFFSET, REACH, MAPS = 0, 1, slice(2, 4), slice(4, 10), 10
OFFSET_UNIT = 0.2
