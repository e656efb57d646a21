"""Identifiers: account, invoice and phone numbers and their kin, found however they are spaced or cased."""

import re
from collections.abc import Iterator

from reverie.recall.grammar import FUNCTION_WORDS
from reverie.recall.terms import folded, term

_CODE_PART = re.compile(r"[^\W_]+")
_CODE_ATOM = re.compile(r"\d+|\D+")
_CODE_GAP = re.compile(r"[ \-–_./:()]{1,3}")
_CODE_LENGTHS = range(4, 41)
_CODE_ATOMS = 12

_IBAN = re.compile(r"\b[a-z]{2}\d\d(?: ?[a-z0-9]){11,30}")
_KINDS = {
    "email address": re.compile(r"\w@[\w-]+\.[a-z]{2}"),
    "phone number": re.compile(r"(?<![\w+])\+\d(?:[ ()-]{0,2}\d){7,14}\b"),
    "link website url": re.compile(r"\bhttps?://|\bwww\."),
}


def kinds(text: str) -> list[str]:
    """The words for the identifiers in `text` whose form gives them away, since a note seldom says "IBAN"."""
    text = text.lower()
    found = [word for name, form in _KINDS.items() if form.search(text) for word in name.split()]
    return [*found, "iban", "bank", "account"] if any(map(_opens_with_iban, _IBAN.findall(text))) else found


def codes(text: str) -> Iterator[tuple[int, range]]:
    """A term for every stretch that may be an identifier, whatever its spacing and case, and where it stands.

    Nobody can tell where `NL20 INGB 0001` begins or ends, so each run of neighbouring parts counts.
    """
    if not re.search(r"\d", text):
        return
    for run in _code_runs(folded(text)):
        for first, (start, _) in enumerate(run):
            code = ""
            for at, atom in run[first : first + _CODE_ATOMS]:
                code += atom
                if len(code) in _CODE_LENGTHS and not code.isalpha():
                    yield term(f"#{code}"), range(start, at + len(atom))


def _code_runs(text: str) -> Iterator[list[tuple[int, str]]]:
    """Runs of digits and short groups of letters, with the place of each."""
    run: list[tuple[int, str]] = []
    end = 0
    for part in _CODE_PART.finditer(text):
        gap = text[end : part.start()]
        end = part.end()
        glued = text.startswith(("-", "_"), end) or gap in ("-", "_")
        is_prose = part[0].isalpha() and not glued and (len(part[0]) > 4 or part[0] in FUNCTION_WORDS)
        if is_prose or not _CODE_GAP.fullmatch(gap):
            yield run
            run = []
        if not is_prose:
            run += [(part.start() + atom.start(), atom[0]) for atom in _CODE_ATOM.finditer(part[0])]
    yield run


def _opens_with_iban(text: str) -> bool:
    """By the check digits of ISO 13616. Words may follow it, so every group may be its last."""
    groups = text.split()
    for count in range(1, len(groups) + 1):
        code = "".join(groups[:count])
        if len(code) >= 15 and int("".join(str(int(mark, 36)) for mark in code[4:] + code[:4])) % 97 == 1:
            return True
    return False
