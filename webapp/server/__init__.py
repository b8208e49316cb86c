"""This package is the Flask server: the app factory, the JSON routes and the upload queue."""
