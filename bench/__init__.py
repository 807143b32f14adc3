"""Halfstep against PyTorch, the BLAS libraries and the machine. `make bench` runs it."""
