"""What the referee's pages take."""
