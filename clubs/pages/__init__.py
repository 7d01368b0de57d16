"""What every page shares, and the pages for signing in and for running a club."""
