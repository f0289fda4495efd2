"""Recognises the images that clients show, and strips the metadata that Buzz refuses."""

import re
from io import BytesIO

_STARTS = {
    "image/png": rb"\x89PNG\r\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}
_MAX_PIXELS = 25_000_000  # Buzz's own limit
_NEEDED_TO_DRAW = ("transparency", "duration", "loop")


def type_of(data: bytes) -> str | None:
    """Return the media type of an image, by its content."""
    return next((kind for kind, start in _STARTS.items() if re.match(start, data)), None)


def without_metadata(data: bytes) -> bytes:
    """Encode an image again in its own format. Raise ValueError if it cannot be read."""
    from PIL import Image, ImageOps  # slow to load, and most agents send no image

    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            kind = "JPEG" if image.format == "MPO" else image.format  # a camera's JPEG
            frames = 1 if kind == "JPEG" else getattr(image, "n_frames", 1)
            if image.width * image.height * frames > _MAX_PIXELS * (4 if frames > 1 else 1):
                raise ValueError(f"it has more than {_MAX_PIXELS:,} pixels")
            upright = ImageOps.exif_transpose(image) if frames == 1 else image
            upright.info = {k: v for k, v in upright.info.items() if k in _NEEDED_TO_DRAW}
            options = {"quality": 92, "comment": b"", "icc_profile": None, "exif": b""}
            upright.save(clean := BytesIO(), kind, save_all=frames > 1, **options)
    except (OSError, SyntaxError, EOFError, Image.DecompressionBombError):
        raise ValueError("it is a damaged image") from None
    return clean.getvalue()
