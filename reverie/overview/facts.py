"""What the person says of themselves that stays true: name, home, work, health, tastes."""

import re
from itertools import takewhile

from reverie.language.corpus import Mention
from reverie.language.folding import fold, words
from reverie.language.grammar import FUNCTION_WORDS
from reverie.language.lexicon import lexicon
from reverie.language.relations import could_be_name, relation_of
from reverie.overview.health import health
from reverie.overview.quoting import latest
from reverie.overview.reading import Draft, Reading
from reverie.overview.rules import Rule
from reverie.overview.voice import is_about_the_writer, is_someone_elses
from reverie.substrate import Span

_LINES = 4

_ADVERBS = r"(?:(?:just|now|still|finally|officially|currently|really|also|recently|actually|both|all|been|today) )*"
# A diary drops its "I": "Moved to Calgary".
_DROPPED_I = r"^|(?<=[.!?*-] )|(?<=\n)|(?<= and )"
_I = rf"(?:\b(?:I|we)(?:['’](?:m|ve|re)| am| are| have| had)? |{_DROPPED_I}){_ADVERBS}"
_I_AM = rf"\b(?:I['’]?m|I am) {_ADVERBS}"
_CAPITAL = r"(?-i:[A-Z\d])"
_DWELLING = r"(?:house|flat|apartment|home|condo|cottage|bungalow|room|suite|studio|place)"
_TRADE = r"an? (?P<trade>(?:[\w-]+ ){0,3}[\w-]+)"
_DIET = "vegetarian vegan pescatarian teetotal sober"

_WHO = [
    Rule("name heet", r"\bmy name(?:['’]s| is) (?P<name>\w+)", r"\bik heet "),
    Rule(
        "m im am",
        rf"{_I_AM}(?P<name>(?-i:[A-Z]\w+))(?!\w|['’]s)",
        rf"{_I_AM}[1-9]\d(?=[,.]\D|\.?$| years? old| and\b| now\b| today\b)",
    ),
    Rule("turned turn born", rf"{_I}turn(?:ed)? [1-9]\d\b(?! ?%)", r"\bI was born\b", rf"{_I}born (?:in|on)\b"),
    Rule("birthday", r"\bmy (?:\d\d\w\w )?birthday\b"),
]
_HOME = [
    Rule(
        "live living lived",
        rf"{_I}(?:live|living|(?<=ve )lived) "
        rf"(?:alone|here|with (?:my|an?|two|three|{_CAPITAL})|(?:in|at|on|near|outside) (?!fear|hope|pain|peace))",
    ),
    Rule(
        "moved moving relocated",
        rf"{_I}(?:moved|moving|relocated) (?:back |house |out |up |down |here )?"
        rf"(?:(?:to|from|into) {_CAPITAL}|house\b|in with\b|(?:in ?to|to) (?:[\w-]+ ){{1,3}}{_DWELLING})",
    ),
    Rule(
        "rent renting bought sold",
        rf"{_I}(?:rent|renting|bought|sold) (?:an?|our|my|the) (?:[\w-]+ ){{0,2}}{_DWELLING}\b(?! (?:plant|key))",
    ),
    Rule(
        "home_is house_is flat_is apartment_is",
        rf"\b(?:my|our) (?:new )?{_DWELLING} is (?:in|on|near|at) (?:the )?{_CAPITAL}",
    ),
    Rule("lease keys", rf"{_I}(?:signed (?:the|a|our|my) lease|(?:got|picked up) the keys to)\b"),
    Rule("address", r"\b(?:my|our|new|home) address(?: is|:)"),
    Rule("woon wonen verhuisd", r"\b(?:ik woon|wij? wonen|we wonen|verhuisd naar)\b"),
]
_WORK = [
    Rule(
        "work_at work_as work_for work_in work_from work_part work_full work_nights work_remotely working",
        rf"{_I}work (?:at|as|for|in|from|part|full|nights|remotely)\b",
        rf"{_I}working (?:as|for {_CAPITAL}|at {_CAPITAL})",
    ),
    Rule("m im am", rf"{_I_AM}(?:{_CAPITAL}[\w ]{{0,30}}, ){{0,2}}{_TRADE}"),
    Rule(
        "job",
        rf"{_I}(?:got|started|start|took|quit|left|lost|accepted) (?:a|my|the) (?:\w+ )?job\b",
        r"\bmy (?:new )?job (?:is|at|as)\b",
        rf"{_I}(?:first day (?:at|of|in) (?:the|my) )?new job\b",
    ),
    Rule(
        "start started starting first_day",
        rf"{_I}(?:start(?:ed|ing)?|first day) (?:work )?(?:as an? |at work|at (?-i:[A-Z]))",
    ),
    Rule(
        "promoted resigned retired laid redundant graduated",
        rf"{_I}(?:got |was )?(?:promoted|resigned(?! to| myself)|(?<=m )retired|"
        r"retired (?:from|last|as|in \d|\w+ years)|laid off|made redundant|graduated)\b",
    ),
    Rule(
        "study studying teach run",
        r"\bI (?:study (?!the\b|to\b)|teach\b|run (?:a|my own) (?!lot|mile|marathon|half))",
        rf"{_I_AM}studying ",
    ),
    Rule(
        "company firm startup business",
        rf"{_I}(?:registered|founded|started|launched|sold) (?:my|our|a) (?:own )?(?:company|firm|startup|business)\b",
    ),
]
_TASTES = [
    Rule(
        "love hate prefer adore dislike enjoy like stand",
        r"(?<!which )(?<!that )(?<!whom )\bI (?:really |absolutely |don['’]t |do not |can['’]t |cannot )?"
        r"(?:love|hate|prefer|adore|dislike|enjoy|like|(?<=t )stand) (?P<liked>\w+)",
    ),
    Rule("favourite favorite", r"\bmy (?:all-time |new )?favou?rite\b"),
    Rule(_DIET, rf"(?:{_I_AM}|{_I}(?:went|gone|became|going) )(?:an? )?(?:{_DIET.replace(' ', '|')})\b"),
]


def facts(reading: Reading) -> list[Draft]:
    """Each kind of fact with its latest statements first, since those are the ones that still hold."""
    drafts = [
        _stated("Who you are", _WHO, reading),
        _stated("Home", _HOME, reading),
        _stated("Work and study", _WORK, reading),
        health(reading),
        _stated("Likes and dislikes", _TASTES, reading),
    ]
    return [draft for draft in drafts if draft.quotes]


def _stated(label: str, rules: list[Rule], reading: Reading) -> Draft:
    matches = (match for rule in rules for match in rule.matches(reading))
    found = {Mention(index, Span(*match.span())) for index, match in matches if _holds(match)}
    found = {mention for mention in found if _has_own_subject(mention, reading)}
    return Draft.of(label, found, latest(found, reading, _LINES))


def _has_own_subject(mention: Mention, reading: Reading) -> bool:
    """In "Sam sold up and moved to Leeds", it was not the writer who moved."""
    follows_and = reading.notes[mention.note].text.endswith(" and ", 0, mention.span.start)
    is_first_person = fold(words(mention.span.of(reading.notes[mention.note].text))[0]) in ("i", "im", "we", "my")
    if is_first_person or not follows_and:
        return not is_someone_elses(mention, reading)
    return is_about_the_writer(mention, reading)


def _holds(match: re.Match[str]) -> bool:
    """Whether what fills a pattern's open place is of the right kind: "I'm a baker", but not "I'm a mess"."""
    slots = match.groupdict()
    if name := slots.get("name"):
        return could_be_name(name) and not name.isupper() and lexicon().kind(fold(name)) not in ("adj", "adv")
    if trade := slots.get("trade"):
        described = takewhile(lambda word: word not in FUNCTION_WORDS, words(fold(trade)))
        return any(lexicon().kind(word) in ("job", "care") and relation_of(word) for word in described)
    if liked := fold(slots.get("liked") or ""):
        return (
            liked not in FUNCTION_WORDS
            and lexicon().kind(liked) != "adv"
            and not liked.endswith("ly")
            and liked != "like"
        )
    return True
