"""The days that a text speaks of, in any language that has them as data."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from reverie.text.dates.days import Dated, DateOrder, Unit, months_from, one_day
from reverie.text.dates.phrases import LEAD, Phrases, phrases_of
from reverie.text.folding import Folded
from reverie.text.grammar import any_of
from reverie.text.languages import ENGLISH, LANGUAGES, language_of

Readings = list[Dated]
"""One phrase: a date, or both readings of an ambiguous one."""

_WORD = re.compile(r"\w+")
_SPACE = re.compile(r"[^\S ]")
_UNSPACED_DAYS = {
    word: days
    for language in LANGUAGES.values()
    if not language.words("months", "dates")
    for word, days in language.numbered("days", "dates", -2).items()
}
_UNSPACED = re.compile(
    r"(?<!\d)(?:(?P<year>\d{4}) ?[年년] ?)?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日일号號])?"
    rf"|(?<!\d)(?P<whole>\d{{4}}) ?[年년]|{any_of(_UNSPACED_DAYS)}"
)
_SHORTLY = 10  # days that "the week before" reaches back
_OFF_THE_CALENDAR = (ValueError, OverflowError)  # 31 February, or the year 0


def dates(text: str, today: date) -> list[Dated]:
    """Every date that `text` names, in order, read on `today`. An ambiguous one comes twice, once for each order."""
    folded = Folded(text)
    return [_placed(dated, folded) for readings, _ in _read(folded, today) for dated in readings]


def asked_dates(text: str, today: date, order: DateOrder = "dmy") -> list[Dated]:
    """The dates of a question, which alone means "before" and "since" as bounds."""
    folded = Folded(text)
    plain, found = folded.plain, list[Dated]()
    for readings, phrases in _read(folded, today):
        dated = next((one for one in readings if one.order == order), readings[0])
        if dated.recurs:
            continue
        lead = plain[max(0, dated.start - LEAD) : dated.start].split()
        if phrases.follows("before", plain, dated.start):
            if len(lead) > 1 and (lead[-2] in phrases.weekdays or lead[-2] in phrases.words("short_spells")):
                if found and dated.start - found[-1].end <= len(lead[-1]) + 2:
                    dated = replace(dated, start=found.pop().start)  # "last Friday before 3 May" is not from today
                dated = replace(dated, first=date.fromordinal(max(1, dated.first.toordinal() - _SHORTLY)))
            else:
                dated = replace(dated, first=date.min, cycle=None)
        elif phrases.follows("after", plain, dated.start):
            dated = replace(dated, last=date.max, cycle=None)
        found.append(dated)
    return [_placed(dated, folded) for dated in found]


def _read(folded: Folded, today: date) -> list[tuple[Readings, Phrases]]:
    """With offsets into the folded text. Where two languages read one place, the longer phrase counts."""
    plain = _SPACE.sub(" ", folded.plain)
    found = [(readings, phrases) for phrases in _languages(plain) for readings in _in_language(plain, today, phrases)]
    if not plain.isascii():
        found += [([dated], phrases_of(ENGLISH)) for dated in _unspaced(plain, today)]
    found.sort(key=lambda each: (each[0][0].start, -each[0][0].end))
    kept: list[tuple[Readings, Phrases]] = []
    for readings, phrases in found:
        if not kept or readings[0].start >= kept[-1][0][0].end:
            kept.append((readings, phrases))
    return kept


def _languages(plain: str) -> list[Phrases]:
    """The text's own language, and any other that has a word for a time there which is no word of the text's own."""
    words = set(_WORD.findall(plain))
    language = language_of(words)
    own = phrases_of(language if language.words("months", "dates") else ENGLISH)
    foreign = words - own.anchors - own.language.function_words
    others = [phrases_of(other) for other in LANGUAGES.values() if other.function_words]
    has_own = not (words.isdisjoint(own.anchors) and words.isdisjoint(own.bare_openers)) or re.search(r"\d", plain)
    return [own] * bool(has_own) + [other for other in others if not foreign.isdisjoint(other.anchors)]


def _in_language(plain: str, today: date, phrases: Phrases) -> list[Readings]:
    found: list[Readings] = []
    for readings in _phrases(plain, today, phrases):
        with suppress(*_OFF_THE_CALENDAR):
            readings = [_part(plain, dated, phrases) for dated in readings]
            if found and (joined := _joined(plain, found[-1], readings, today, phrases)):
                found[-1] = joined
            else:
                found.append(readings)
    return found


def _phrases(plain: str, today: date, phrases: Phrases) -> Iterator[Readings]:
    end = 0
    for word in _WORD.finditer(plain):
        if word.start() < end or not (word[0] in phrases.openers or word[0][0].isdigit()):
            continue
        for pattern, meaning in phrases.rules:
            if (match := pattern.match(plain, word.start())) is None:
                continue
            try:
                readings = meaning(match, today)
            except LookupError:  # it has the phrase's shape, and is another
                continue
            except _OFF_THE_CALENDAR:
                readings = []
            end = match.end()
            if readings:
                yield [replace(dated, start=match.start(), end=end) for dated in readings]
            break


def _unspaced(plain: str, today: date) -> Iterator[Dated]:
    for match in _UNSPACED.finditer(plain):
        with suppress(*_OFF_THE_CALENDAR):
            if match["whole"]:
                dated = months_from(date(int(match["whole"]), 1, 1), 12)
            elif match["month"]:
                first = date(int(match["year"] or 2000), int(match["month"]), int(match["day"] or 1))
                dated = one_day(first) if match["day"] else months_from(first, 1)
                dated = dated if match["year"] else dated.latest(today)
            else:
                dated = one_day(today + timedelta(_UNSPACED_DAYS[match[0]]))
            yield replace(dated, start=match.start(), end=match.end())


def _part(plain: str, dated: Dated, phrases: Phrases) -> Dated:
    """Narrow a month or more by the words before it: "early", "the second week of"."""
    days = (dated.last - dated.first).days
    if days < 27 or not (part := phrases.part.search(plain, max(0, dated.start - LEAD), dated.start)):
        return dated
    if part["third"]:
        length = days * 2 // 5
        offset = (days - length) * phrases.thirds[part["third"]] // 2
    else:
        length = 7 if part["unit"] in phrases.units else days // 2
        offset = min(days - length, length * phrases.nths[part["nth"]])
    first = dated.first + timedelta(offset)
    return replace(dated, first=first, last=first + timedelta(length), start=part.start())


def _joined(plain: str, earlier: Readings, later: Readings, today: date, phrases: Phrases) -> Readings:
    """ "Tuesday, 3 May" and "from May to July" as one date. Nothing if these are two."""
    before, after = earlier[0], later[0]
    link = plain[before.end : min(after.start, before.end + LEAD)].strip(" .,(").split()
    link = [word for word in link if word not in phrases.words("the")]
    if before.recurs or after.recurs or after.start - before.end > LEAD:
        return []
    is_weekday = plain[before.start : before.end].rpartition(" ")[2] in phrases.weekdays
    if not link and is_weekday and after.cycle is not Unit.WEEK and (after.last - after.first).days < 14:
        return [replace(one, start=before.start) for one in _on_weekday(later, before.first.weekday(), today)]
    if not phrases.words("moves").isdisjoint(plain[max(0, before.start - 2 * LEAD) : before.start].split()):
        return []  # "moved from 3 May to 10 May" names two days, and no stretch
    between = phrases.follows("between", plain, before.start)
    if len(link) != 1 or link[0] not in {"-", "–", *phrases.words("to"), *(phrases.words("and") if between else ())}:
        return []
    pairs = [(one, other) for one in earlier for other in later if len({one.order, other.order} - {None}) < 2]
    ranges = [_through(one, other) for one, other in pairs]
    return [replace(one, ambiguous=len(ranges) > 1) for one in ranges]


def _on_weekday(readings: Readings, weekday: int, today: date) -> Readings:
    """The weekday settles the order of "Saturday 9/12", and whether the day is the last such or the next."""
    fitting = [
        replace(dated, cycle=None if dated.first > today else dated.cycle)
        for reading in readings
        for dated in dict.fromkeys([reading.coming(today), reading])
        if dated.first.weekday() == weekday
    ]
    firsts = [next(group) for _, group in groupby(fitting, key=lambda dated: dated.order)]
    return [replace(dated, ambiguous=len(firsts) > 1) for dated in firsts] or readings


def _through(before: Dated, after: Dated) -> Dated:
    if before.cycle is Unit.YEAR:
        before = before.in_year(after.last.year)
        if before.first > after.last and (before.first - after.last).days > 90 and after.last.year > date.min.year:
            before = before.in_year(after.last.year - 1)
    elif before.cycle is Unit.MONTH and after.cycle is not Unit.WEEK:
        before = one_day(after.first.replace(day=before.first.day))
    first, last = min(before.first, after.first), max(before.last, after.last)
    return replace(after, first=first, last=last, order=before.order or after.order, start=before.start)


def _placed(dated: Dated, folded: Folded) -> Dated:
    start, end = folded.original(dated.start, dated.end)
    return replace(dated, start=start, end=end)
