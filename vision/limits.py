"""How large a photo may be. Both limits are checked before any pixel is decoded."""

MAX_BYTES = 100_000_000
TOO_MANY_BYTES = f"The file is too large: over {MAX_BYTES // 1_000_000} MB. Choose a smaller one."

# An ordinary JPEG decodes straight to a fraction of its size. The rest are held whole in memory,
# WebP and AVIF several times over.
MAX_MEGAPIXELS = {"JPEG": 260, "WEBP": 26, "AVIF": 26}
DEFAULT_MAX_MEGAPIXELS = 65
