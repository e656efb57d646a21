"""Telling a request for the overview from an ordinary question."""

from dataclasses import dataclass
from datetime import date

import regex

from reverie.text.dates import dates
from reverie.text.grammar import WORDS_THAT_ARE_NAMES
from reverie.topics.wording import names_a_topic

_FILLER = r"(?:(?:all|else|exactly|really|actually|still|already|even|currently)\s+)*"
_KEPT = r"(?:remembered|stored|saved|kept|learned|learnt|noticed|recorded|got)"
_KNOWING = rf"""
    (?:what|how\s+much)(?:\s+(?:things|facts|information|info|data|memories))?\s+{_FILLER}
        (?: (?:do|can)\s+(?:you|u)\s+{_FILLER}(?:remember|know|recall|have(?:\s+{_KEPT})?|tell\s+me)
          | have\s+you\s+{_FILLER}{_KEPT}
          | have\s+i\s+(?:told\s+you|written) )
  | (?:tell|show|give|list)\s+(?:me\s+)?(?:what|everything|all)(?:\s+that)?
        (?:\s+you(?:'ve|\s+have)?\s+(?:remember|know|recall|have|{_KEPT}))?
  | (?:give|show)\s+me\s+(?:an|the|my)\s+overview
"""
_ASKING = regex.compile(
    rf"""
    (?:(?:hey|hi|ok|okay|so|and|please|cairn|(?:can|could|would)\s+you)[\s,]+)*
    (?: (?:{_KNOWING})(?:\s+(?:about|of|on|regarding)\s+(?P<about>.+?))?
      | who\s+am\s+i | tell\s+me\s+about\s+(?:me|myself) )
    (?:[\s,]+(?:please|so\s+far|now|exactly))*
    """,
    regex.I | regex.X,
)
_THE_PERSON = frozenset({"me", "myself", "my life", "us", "who i am"})
_CLAUSE = regex.compile(r"\b(?:what|when|where|why|how|whether|which|i|we)\b|[?;]", regex.I)
_LONGEST_TOPIC = 5  # words; anything longer is a question, which recall answers better


@dataclass(frozen=True, slots=True)
class Asked:
    """A request for the overview: of one topic, or of everything when `about` is None."""

    about: str | None


def asks_for_overview(question: str) -> Asked | None:
    """Recognise "what do you remember about me", "what do you know about Joost" and their like."""
    match = _ASKING.fullmatch(" ".join(question.replace("’", "'").split()).rstrip("?!.？ "))
    if match is None:
        return None
    about = match["about"]
    if about is None or about.lower() in _THE_PERSON:
        return Asked(None)
    is_question = len(about.split()) > _LONGEST_TOPIC or _CLAUSE.search(about) or _is_a_time(about)
    return None if is_question or not names_a_topic(about) else Asked(about)


def _is_a_time(about: str) -> bool:
    """ "May" alone may be a person, and "May 2026" is not."""
    named = sum(one.end - one.start for one in dates(about, date.today()))
    return 2 * named > len(about) and about.lower() not in WORDS_THAT_ARE_NAMES
