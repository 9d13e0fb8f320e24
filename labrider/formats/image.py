"""Images of floor plans and mazes, as arrays."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from labrider.errors import FileError, InputError
from labrider.formats.files import read_bytes
from labrider.model import limits
from labrider.model.world import check_size

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "PPM", "BMP", "JPEG", "GIF", "TIFF", "WEBP")  # PPM covers PGM and PBM
IMAGE_SUFFIXES = {".png", ".bmp", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".webp"}
IMAGE_SUFFIXES |= {".pgm", ".pbm", ".ppm", ".pnm"}


def read_image(path: Path) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Each pixel's grey and its opacity, from 0 to 255, indexed `[x, y]` from the bottom left."""
    with _opened(path) as image:
        grey, opacity = _decode(image)
    return grey[::-1].T, opacity[::-1].T


def read_colours(path: Path) -> NDArray[np.uint8]:
    """Each pixel's red, green and blue as printed on white paper, indexed `[x, y, channel]`."""
    from PIL import Image

    with _opened(path) as image:
        if image.mode.startswith("I"):
            image = Image.fromarray(_decode(image)[0])
        paper = Image.new("RGBA", image.size, "white")
        paper.alpha_composite(image.convert("RGBA"))
    return np.asarray(paper)[::-1, :, :3].swapaxes(0, 1)


@contextmanager
def _opened(path: Path) -> Iterator["Image"]:
    from PIL import Image

    data = read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # its warning about size, among others
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            check_size(*image.size)  # so far only the header has been read
            yield image
    except InputError as error:
        raise FileError(path, str(error)) from None
    except Image.DecompressionBombError:
        raise FileError(path, f"the image has more than {limits.MAP_TILES:,} pixels.") from None
    except Exception:  # a damaged file can raise almost anything in a decoder
        problem = "this is damaged, or not an image in PNG, PGM, BMP, JPEG, GIF, TIFF or WebP."
        raise FileError(path, problem) from None


def _decode(image: "Image") -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    opacity: NDArray[np.uint8] = np.broadcast_to(np.uint8(255), image.size[::-1])
    if image.mode.startswith("I"):  # 16 bits a pixel
        return (np.asarray(image) >> 8).astype(np.uint8), opacity
    if image.has_transparency_data:
        image = image.convert("RGBA")
        opacity = np.asarray(image.getchannel("A"))
    if image.mode != "L":
        image = image.convert("RGB").convert("L", (1 / 3, 1 / 3, 1 / 3, 0))  # the mean, as in ROS
    return np.asarray(image), opacity
