"""Playing cards: `reader` names those in a picture, and `row` follows them from frame to frame."""
