"""These modules need native libraries that a browser lacks: onnxruntime, OpenCV and Pillow."""
