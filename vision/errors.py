"""What can go wrong before a photo is read. Importing this loads no vision code."""


class PhotoError(ValueError):
    """A file that cannot be read as a picture."""


class PhotoTooLargeError(PhotoError):
    """A file over the limit on bytes or on pixels."""


class ModelError(RuntimeError):
    """A model that is missing or damaged."""
