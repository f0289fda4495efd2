"""Images as people's tools save them: with metadata."""

from io import BytesIO

from PIL import Image, PngImagePlugin


def picture(kind="PNG", remark="Matplotlib 3.9", *, plain=False):
    """A red picture of 40 by 20. A JPEG says that it is to be shown turned on its side."""
    image, saved, text = Image.new("RGB", (40, 20), "red"), BytesIO(), PngImagePlugin.PngInfo()
    text.add_text("Software", remark)
    (exif := Image.Exif()).update({0x0112: 6, 0x0131: remark})
    options = {
        "PNG": {"pnginfo": text, "dpi": (100, 100)},
        "JPEG": {"exif": exif, "comment": remark},
        "WEBP": {"exif": exif},
        "GIF": {"comment": remark, "save_all": True, "append_images": [Image.new("RGB", (40, 20))]},
    }
    image.save(saved, kind, **{} if plain else options[kind])
    return saved.getvalue()


def opened(data):
    return Image.open(BytesIO(data))
