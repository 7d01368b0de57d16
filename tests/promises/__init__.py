"""What a release offered and stored, and the means to hold today's code to it."""
