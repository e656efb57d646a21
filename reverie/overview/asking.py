"""Telling a request for the overview from an ordinary question."""

from dataclasses import dataclass

import regex

from reverie.forgetting.topic.wording import names_a_topic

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
_TIME = regex.compile(
    r"(?:last|this|the past) .*|yesterday|today|.* ago|\d{4}(?:-\d\d){0,2}|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:\d+ )?(?:january|february|march|july|august|september|october|november|december)(?: \d+)*",
    regex.I,
)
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
    is_question = len(about.split()) > _LONGEST_TOPIC or _CLAUSE.search(about) or _TIME.fullmatch(about)
    return None if is_question or not names_a_topic(about) else Asked(about)
