"""The API, a module for each thing that a person does."""
