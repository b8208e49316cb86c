"""How large a photo may be. Both limits are checked before any pixel is decoded."""

MOST_BYTES = 100_000_000
TOO_MANY_BYTES = f"The file is too large: over {MOST_BYTES // 1_000_000} MB. Choose a smaller one."

# An ordinary JPEG decodes straight to a fraction of its size. The rest are held whole in memory,
# WebP and AVIF several times over.
MOST_MEGAPIXELS = {"JPEG": 260, "WEBP": 26, "AVIF": 26}
MOST_MEGAPIXELS_OTHERWISE = 65
