import io
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

import sheetgen
from sheetgen.roster.portraits import find_portraits
from tests.support.rosters import row, run, write

SECRET = "Hidden Valley"


def portrait(name):
    """The picture that would print, or the warning."""
    problems = []
    found = find_portraits(sheetgen.load(write([row(Portrait=name)])).personas, problems)
    return problems[0].message if problems else Image.open(io.BytesIO(found.popitem()[1].for_print))


@pytest.mark.parametrize(
    ("name", "mode", "colour"),
    [
        ("deep.png", "I;16", 100 * 257),
        ("grey.png", "L", 100),
        ("web.webp", "RGB", (100, 100, 100)),
        ("press.jpg", "CMYK", (0, 0, 0, 155)),
        ("veiled.png", "LA", (0, 155)),
    ],
)
def test_each_kind_of_picture_prints_its_own_shade(name, mode, colour):
    Image.new(mode, (40, 40), colour).save(name)
    assert portrait(name).getpixel((20, 20)) == pytest.approx((100, 100, 100), abs=3)


def test_a_photo_of_250_megapixels_is_read_without_a_change_to_pillows_own_limit():
    pillows_limit = Image.MAX_IMAGE_PIXELS
    Image.new("L", (20_000, 12_500), 100).save("phone.jpg", quality=10)
    assert portrait("phone.jpg").size == (450, 281)
    assert pillows_limit == Image.MAX_IMAGE_PIXELS


@pytest.mark.parametrize(
    ("progressive", "side", "limit"),
    [
        (False, 15_812, "250 megapixels, which is the limit for a JPEG"),
        (True, 14_000, "50 megapixels, which is the limit for a PNG, a WebP or a progressive JPEG"),
    ],
)
def test_a_jpeg_past_its_limit_is_told_the_limit(progressive, side, limit):
    Image.new("L", (1, 1)).save("vast.jpg", progressive=progressive)
    data = Path("vast.jpg").read_bytes()
    size_at = data.index(b"\xff\xc2" if progressive else b"\xff\xc0") + 5
    Path("vast.jpg").write_bytes(data[:size_at] + struct.pack(">HH", side, side) + data[size_at + 4 :])
    assert f"more than {limit}" in portrait("vast.jpg")


def test_a_webp_that_pillow_itself_refuses_is_told_the_limit():
    Image.new("RGB", (1, 1)).save("vast.webp", lossless=True)
    data = Path("vast.webp").read_bytes()
    Path("vast.webp").write_bytes(data[:21] + struct.pack("<I", 13_999 | 13_999 << 14) + data[25:])
    assert "more than 50 megapixels" in portrait("vast.webp")


@pytest.mark.parametrize("weasyprint_is_imported", [False, True])
def test_a_photo_that_is_cut_short_is_named_as_such(weasyprint_is_imported, monkeypatch):
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", weasyprint_is_imported)
    Image.effect_noise((200, 200), 50).save("cut.jpg")
    Path("cut.jpg").write_bytes(Path("cut.jpg").read_bytes()[:2000])
    assert "damaged or cut short" in portrait("cut.jpg")


def test_a_picture_past_the_limit_is_refused_by_its_header_alone():
    Image.new("L", (1, 1)).save("vast.png")
    data = Path("vast.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 13_000, 13_000) + data[24:29]
    Path("vast.png").write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    assert "more than 50 megapixels" in portrait("vast.png")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("//nas/art/a.png", "network path"), (r"\\nas\art\a.png", "network path"), ("/??/UNC/nas/a", "outside")],
)
def test_a_network_path_is_never_resolved(typed, reason, monkeypatch):
    resolved = []
    monkeypatch.setattr(Path, "resolve", lambda path: resolved.append(str(path)) or path.absolute())
    assert reason in portrait(typed)
    assert not [each for each in resolved if "nas" in Path(each).parts]


@pytest.mark.parametrize("name", ["ada.jpg", "ada.png", "ada.webp"])
def test_a_copy_beside_a_workbook_is_upright_and_has_no_metadata(name):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x010E] = 6, SECRET  # turned a quarter, and described
    exif.get_ifd(0x8825)[0x001C] = SECRET  # GPS
    notes.add_text("Place", SECRET)
    extras = {"comment": SECRET, "xmp": SECRET.encode(), "icc_profile": SECRET.encode(), "pnginfo": notes}
    Image.new("RGB", (60, 40), "red").save(name, exif=exif, **extras)
    original = Path(name).read_bytes()
    for _ in range(2):
        run("workbook", write([row(Portrait=name)]))
    [copy] = Path("handouts").glob("ada*")
    assert (SECRET.encode() in original, SECRET.encode() in copy.read_bytes()) == (True, False)
    with Image.open(copy) as image:
        assert (copy.name, image.size, dict(image.getexif())) == (name, (40, 60), {})
    assert Path(name).read_bytes() == original
