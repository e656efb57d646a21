"""Text for property tests: any Unicode, mixed with the pieces that the substrate has rules for."""

from hypothesis import strategies as st

_PIECES = [" ", " ", "\n", "\r\n", ". ", "? ", ", ", "'s", "’", "Dr. ", "...", "[…]", "[", "…", "]", "“", "”", "-"]
_WORDS = ["and so to bed", "Ann", "e\u0301", "王芳", "。", "مرحبا", "👨‍👩‍👧", "INV-42", "3.14", "\u200d", "x" * 300]

texts = st.lists(
    st.sampled_from(_PIECES + _WORDS) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=6),
    max_size=30,
).map("".join)
