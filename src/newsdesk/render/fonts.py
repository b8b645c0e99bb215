"""Find a font for each word. matplotlib's font manager is avoided: its cache takes seconds."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from matplotlib.ft2font import FT2Font
from PIL import ImageFont, features

FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
)
# These come with matplotlib, so Latin, Greek and Cyrillic need no search.
_BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
_SERIFS = (_BUNDLED / "STIXGeneralBol.ttf", _BUNDLED / "DejaVuSerif-Bold.ttf")
_LAST_RESORT = _BUNDLED / "DejaVuSans-Bold.ttf"
_CJK = {"Cjk", "Hiragana", "Katakana", "Katakana-Hiragana", "Hangul", "Ideographic"}


def font_for(word: str) -> Path | None:
    """A font file with a glyph for each of the word's characters, if there is one."""
    needed = {ord(char) for char in word if unicodedata.category(char) != "Cf"}
    for font in _SERIFS:
        if needed <= _characters(font):
            return font
    candidates = _candidates(_script(word), FONT_FOLDERS)
    return next((font for font in candidates if needed <= _characters(font)), None)


def font_to_install(word: str) -> str:
    """The name of a font for the word's script, and of its Debian package."""
    script = _script(word)
    package = "fonts-noto-cjk" if script == "CJK" else "fonts-noto-core"
    return f"Noto Sans {script}".strip() + f" ({package})"


def lacks_shaping(word: str) -> bool:
    """Whether the word's letters must be joined or reordered, and Pillow cannot do that here."""
    return not features.check("raqm") and any(
        unicodedata.bidirectional(char) in ("R", "AL", "NSM") or unicodedata.category(char) == "Mc"
        for char in word
    )


@lru_cache(maxsize=256)
def load_font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    # Latin, Greek and Cyrillic need no shaping, and so look the same with and without it.
    engine = ImageFont.Layout.BASIC if path in _SERIFS else None
    return ImageFont.truetype(path, size, layout_engine=engine)


def _script(word: str) -> str:
    """The script of the first letter that the usual font lacks, as Noto's names spell it."""
    unusual = (char for char in word if char.isalpha() and ord(char) not in _characters(_SERIFS[0]))
    script = unicodedata.name(next(unusual, "a"), "").partition(" ")[0].title()
    return "CJK" if script in _CJK else script.replace("Latin", "")


@cache
def _candidates(script: str, folders: tuple[str, ...]) -> list[Path]:
    """Installed fonts, with those made for the script first, so that few need opening."""

    def preference(font: Path) -> tuple[bool, bool, bool, Path]:
        name = font.stem
        return script not in name, not name.startswith("NotoSans"), not name.endswith("-Bold"), font

    installed = (
        font
        for folder in folders
        for font in Path(folder).expanduser().rglob("*.[ot]t[fc]")
        if "LastResort" not in font.name  # it maps every character to a box
    )
    return sorted([*installed, _LAST_RESORT], key=preference)


@cache
def _characters(path: Path) -> frozenset[int]:
    try:
        font = FT2Font(str(path))
    except (OSError, RuntimeError):  # one damaged font must not hide the others
        return frozenset()
    return frozenset(font.get_charmap() if font.scalable else ())
