"""The live camera, on simulated clips, tables and deals."""
