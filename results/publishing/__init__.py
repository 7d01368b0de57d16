"""Results that leave the hall: who may see them, and the files that carry them."""
