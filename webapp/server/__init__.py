"""The Flask server: the app factory, the JSON routes, the upload queue and serving."""
