"""The sections of the benchmark. Each measures its parts, and reports on those measured."""
