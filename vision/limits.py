"""These are the limits on a photo's size. They are checked before any pixel is decoded."""

MAX_BYTES = 100_000_000
TOO_MANY_BYTES = f"The file is too large: over {MAX_BYTES // 1_000_000} MB. Choose a smaller one."

# An ordinary JPEG decodes straight to a fraction of its size. Other formats are held whole in
# memory, and WebP and AVIF several times over.
MAX_MEGAPIXELS = {"JPEG": 260, "WEBP": 26, "AVIF": 26}
DEFAULT_MAX_MEGAPIXELS = 65
