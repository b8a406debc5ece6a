"""JPEG, PNG and WebP files, read small and upright, and without the camera's metadata."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageFile, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from sheetgen.roster import limits

_PRINT_PIXELS = (450, 540)  # over 300 dpi at the size of a sheet's portrait
_COPY_PIXELS = (1080, 1080)
_READERS = (JpegImagePlugin.JpegImageFile, PngImagePlugin.PngImageFile, WebPImagePlugin.WebPImageFile)


class Unusable(Exception):
    """The message says why."""


def for_print(file: Path) -> bytes:
    """A JPEG, on white."""
    image, _ = _reduced(file)
    image.thumbnail(_PRINT_PIXELS)
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return _saved(paper, "JPEG")


def for_sharing(file: Path) -> bytes:
    """The picture alone, in the format that it came in."""
    image, kind = _reduced(file)
    return _saved(image.convert("RGB") if kind == "JPEG" else image, kind)


def _reduced(file: Path) -> tuple[Image.Image, str]:
    try:
        if file.stat().st_size > limits.PICTURE_BYTES:
            raise Unusable(f"it is larger than {limits.PICTURE_BYTES // limits.MB} MB, which is the limit")
        with warnings.catch_warnings(action="ignore"), _whole_pictures_only(), file.open("rb") as source:
            opened = _opened(source)
            opened.draft("RGB", _COPY_PIXELS)
            # Converting would clip 16-bit greys to white.
            image = opened.point(lambda grey: grey / 257) if opened.mode.startswith("I") else opened
            image = image if image.mode in ("RGB", "RGBA") else image.convert("RGBA")
            image.thumbnail(_COPY_PIXELS)
            image = ImageOps.exif_transpose(image).convert("RGBA")
    except Unusable:
        raise
    except Image.DecompressionBombError as error:  # Pillow's own limit, which is higher, on opening a WebP
        raise _too_many_pixels(limits.PICTURE_MEGAPIXELS) from error
    except Exception as error:  # Pillow has no one error for a bad image
        raise Unusable("it is damaged or cut short, and cannot be read") from error
    image.info = {}
    return image, str(opened.format)


@contextmanager
def _whole_pictures_only() -> Iterator[None]:
    """Importing WeasyPrint tells Pillow to fill in a picture that is cut short, which would hide the loss."""
    before = ImageFile.LOAD_TRUNCATED_IMAGES
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        yield
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = before


def _opened(source: BinaryIO) -> ImageFile.ImageFile:
    """`Image.open` refuses a phone's largest photos, though a JPEG can be read at an eighth of its size."""
    for reader in _READERS:
        source.seek(0)
        with suppress(SyntaxError):  # not this format
            image = reader(source)
            reducible = image.format == "JPEG" and not image.info.get("progressive")
            most = limits.PHOTO_MEGAPIXELS if reducible else limits.PICTURE_MEGAPIXELS
            if image.width * image.height > most * 1_000_000:
                raise _too_many_pixels(most)
            return image
    raise Unusable("it is not a JPEG, PNG or WebP image")


def _too_many_pixels(most: int) -> Unusable:
    kinds = "a JPEG" if most == limits.PHOTO_MEGAPIXELS else "a PNG, a WebP or a progressive JPEG"
    return Unusable(
        f"it has more than {most} megapixels, which is the limit for {kinds}. Save a smaller copy"
    )


def _saved(image: Image.Image, kind: str) -> bytes:
    output = io.BytesIO()
    image.save(output, kind, quality=88)
    return output.getvalue()
