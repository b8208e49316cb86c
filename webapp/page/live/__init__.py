"""The live camera: reading frames until they agree, for whichever tab is waiting for cards."""
