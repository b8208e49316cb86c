"""These errors can arise before a photo is read. Importing them loads no vision code."""


class PhotoError(ValueError):
    """The file cannot be read as a picture.

    >>> from vision import CardReader
    >>> CardReader().read(b"%PDF")
    Traceback (most recent call last):
    vision.errors.PhotoError: The file is a PDF document, not a picture. ...
    """


class PhotoTooLargeError(PhotoError):
    """The file is over the limit on bytes or on pixels."""


class ModelError(RuntimeError):
    """A model file is missing or damaged.

    >>> from vision import CardReader
    >>> CardReader(models="docs")
    Traceback (most recent call last):
    vision.errors.ModelError: ... is missing...
    """


class VideoError(ValueError):
    """A file cannot be read as a video."""
