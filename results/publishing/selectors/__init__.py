"""Each thing that can be published, as a site and as text. All names are the public ones."""
