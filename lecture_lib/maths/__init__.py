"""What the course teaches, written out in numpy. Nothing here draws or displays."""
