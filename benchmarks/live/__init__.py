"""These benchmarks run the live camera on simulated clips, tables and deals."""
