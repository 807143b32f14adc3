"""The processes that are timed. Each answers a line of words with a line of JSON."""
