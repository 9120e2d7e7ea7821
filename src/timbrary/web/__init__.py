"""The sample browser: a page in `static`, and the JSON API that it calls."""
