"""The SQLite store, and the jobs that `Library` does on it."""
