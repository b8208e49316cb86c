"""Simulated films of whole deals, to measure the tracker and the referee."""
