"""These errors can arise before a photo is read. Importing them loads no vision code."""


class PhotoError(ValueError):
    """The file cannot be read as a picture."""


class PhotoTooLargeError(PhotoError):
    """The file is over the limit on bytes or on pixels."""


class ModelError(RuntimeError):
    """A model file is missing or damaged."""


class VideoError(ValueError):
    """A file cannot be read as a video."""
