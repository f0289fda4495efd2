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


class _TooLarge(ValueError):
    pass


def without_metadata(data: bytes) -> bytes:
    """Encode an image again in its own format. Raise ValueError if it cannot be read."""
    try:
        return _encoded_again(data)
    except _TooLarge:
        raise
    except Exception:  # Pillow's decoders raise errors of many types
        raise ValueError("it is a damaged image") from None


def _encoded_again(data: bytes) -> bytes:
    from PIL import Image, ImageOps, ImageSequence  # slow to load, and most agents send no image

    with Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
        kind = "JPEG" if image.format == "MPO" else image.format  # a camera's JPEG
        frames = 1 if kind == "JPEG" else getattr(image, "n_frames", 1)
        if image.width * image.height * frames > _MAX_PIXELS * (4 if frames > 1 else 1):
            raise _TooLarge(f"it has more than {_MAX_PIXELS:,} pixels")
        options: dict[str, object] = {
            "quality": 92,
            "comment": b"",
            "icc_profile": None,
            "exif": b"",
        }
        if kind == "WEBP" and frames > 1:  # for the other formats, Pillow keeps the timing itself
            loaded = (frame.copy() for frame in ImageSequence.Iterator(image))
            options["duration"] = [frame.info["duration"] for frame in loaded]
        upright = ImageOps.exif_transpose(image) if frames == 1 else image
        upright.info = {k: v for k, v in upright.info.items() if k in _NEEDED_TO_DRAW}
        upright.save(clean := BytesIO(), kind, save_all=frames > 1, **options)
    return clean.getvalue()
