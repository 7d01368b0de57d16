"""`serve --demo`: a made-up club in a folder that is thrown away, with bots at its tables."""
