"""What the sample browser asks of a library. Files go by their ids, and come a page at a time."""
