"""What a computer adds: onnxruntime, OpenCV, and decoding by Pillow."""
