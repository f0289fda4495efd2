"""Encoding an image again, without its metadata."""

from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from beekeep.relay.images import without_metadata
from tests.support.pictures import opened, picture

DURATIONS = [100, 2000, 300]


def animation(kind):
    first, *rest = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue", "green"))
    first.save(saved := BytesIO(), kind, save_all=True, append_images=rest, duration=DURATIONS)
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_an_animation_keeps_its_timing(kind):
    frames = ImageSequence.Iterator(opened(without_metadata(animation(kind))))

    assert [frame.copy().info["duration"] for frame in frames] == DURATIONS


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_an_image_that_is_cut_anywhere_is_read_or_named_as_damaged(kind):
    whole, problems = picture(kind) if kind == "JPEG" else animation(kind), set()

    for size in range(len(whole)):
        try:
            without_metadata(whole[:size])
        except ValueError as error:
            problems.add(str(error))

    assert problems == {"it is a damaged image"}
