"""What one cell says: a number, a missing value or a word."""

import re
import unicodedata
from typing import NamedTuple

MISSING = frozenset(
    {"", "NA", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NULL", "null", "<NA>", "?", "***"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# Among words these can be real answers ("garage: none"). Among numbers they cannot.
_NO_NUMBER = re.compile(r"[-–—.*?/]+|n\.?/?a\.?|nan|null|none|missing|unknown|无|缺失", re.I)

CURRENCIES = "$€£¥₹₩"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?P<currency>[{CURRENCIES}]?) ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,']| (?=\d))*|(?i:inf(?:inity)?)$)(?P<exponent>[eE][-+]?\d+)?"
    rf"(?P<last_sign>-?) ?(?P<unit>[%°{CURRENCIES}]?(?:[^\W\d_]{{1,6}}(?:/[^\W\d_]+)?[23]?)?)"
)
_PLAIN = re.compile(r"-?\d+\.?\d*")
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:,\d\d(?=,))*(?:[{grouping} ']\d{{3}})+)(?:[{mark}]\d*)?"
    )
    for mark, grouping in [(".", ","), (",", ".")]
}
_UNGROUP = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


class Number(NamedTuple):
    """A cell's value with a decimal point and with a decimal comma; None where that cannot be."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""

    def value(self, decimal: str | None) -> float | None:
        return self.with_comma if decimal == "," else self.with_point

    @property
    def proven_mark(self) -> str | None:
        """1,5 proves a decimal comma, while 1,234 proves nothing."""
        return "." if self.with_comma is None else "," if self.with_point is None else None


def tidy(cell: object) -> str:
    """The cell as text, without outer spaces, and with one spelling for accents and for spaces."""
    if not isinstance(cell, str):  # Excel stores 3 as 3.0, and a day as its midnight
        return str(cell).removesuffix(".0").removesuffix(" 00:00:00")
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ")
    return cell.strip()


def is_missing_number(text: str) -> bool:
    return text in MISSING or _NO_NUMBER.fullmatch(text) is not None


def read_number(text: str) -> Number | None:
    """Read 12.5, 1.234,5, (12), −3, $1,200 or 45 kg. Anything else gives None."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
        text = text.replace("’", "'")
    in_brackets = text.startswith("(") and text.endswith(")")
    match = _NUMBER.fullmatch(text[1:-1] if in_brackets else text)
    if match is None:
        return None
    sign, currency, inner_sign, digits, exponent, last_sign, unit = match.groups("")
    if last_sign and unit.isalpha():  # "3-door" is a word
        return None
    sign = "-" if in_brackets or "-" in (sign, inner_sign, last_sign) else ""
    with_point, with_comma = (
        float(sign + digits.translate(_UNGROUP[mark]) + exponent)
        if digits.isalpha() or _DIGITS[mark].fullmatch(digits)
        else None
        for mark in ".,"
    )
    if with_point is None and with_comma is None:
        return None
    return Number(with_point, with_comma, currency + unit)


def is_number(text: str, with_letters: bool = False) -> bool:
    """With letters after it, a number may as well be a name: 1st, 1990s, 4wd."""
    if _PLAIN.fullmatch(text):  # most cells, and far quicker than reading them
        return True
    number = read_number(text)
    return number is not None and (with_letters or not number.unit.isalpha())
