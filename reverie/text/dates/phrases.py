"""The phrases that name days, as patterns over one language's words, and what each means."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, cached_property

from reverie.text.dates.days import Dated, DateOrder, Unit, around, months_from, one_day, shift
from reverie.text.grammar import any_of
from reverie.text.languages import Language, in_any_language

Match = re.Match[str]
Meaning = Callable[[Match, date], list[Dated]]

LEAD = 32  # how far before a date its qualifier can begin

_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d)"
_FRACTIONS = {"1/2", "1/3", "2/3", "1/4", "3/4", "24/7"}
_BACK, _PRESENT, _NEXT = -1, 0, 1
_A_DAY = re.compile(r" \d\d?(?![\d:]|\.\d)")
_NEXT_WORD = re.compile(r" ?([^\W\d]+|%)")


@cache
def phrases_of(language: Language) -> "Phrases":
    return Phrases(language)


class Phrases:
    """Patterns are compiled at first use, since most questions name no date."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.full_months = language.numbered("months", "dates", 1)
        self.months = language.numbered("short_months", "dates", 1) | self.full_months
        self.full_weekdays = language.numbered("weekdays", "dates")
        self.weekdays = language.numbered("short_weekdays", "dates") | self.full_weekdays
        self.recurring = language.numbered("recurring_weekdays", "dates")
        self.seasons = language.numbered("seasons", "dates")
        self.days = language.numbered("days", "dates", -2)
        self.units = language.numbered("units", "dates")
        self.few = language.numbered("few", "dates", 2)
        self.counts = language.numbered("counts", "dates", 1) | self.few
        self.steps = language.numbered("steps", "dates", -1) | language.numbered("steps_after", "dates", -1)
        self.thirds = language.numbered("thirds", "dates")
        self.nths = language.numbered("nths", "dates")
        named = (self.full_months, self.full_weekdays, self.recurring, self.days, self.units)
        last_words = (re.split(r"\W", phrase)[-1] for table in named for phrase in table)
        self.anchors = frozenset(last_words)  # no text without one of these or of the next, or a digit, has a date
        self.day_names = language.numbered("day_names", "dates", 1)
        self.feasts: dict[str, list[int]] = language.data.get("feasts", {})
        self.bare_openers = frozenset([*self.months, *self.weekdays, *self.seasons, *self.day_names, *self.feasts])
        leading = ("the", "every", "ago_before", "ahead_before", "no_dates", "thirds")
        first = [
            *named,
            self.months,
            self.weekdays,
            self.seasons,
            self.counts,
            self.steps,
            self.day_names,
            self.feasts,
            *map(self.words, leading),
        ]
        self.openers = frozenset(re.split(r"\W", phrase)[0] for table in first for phrase in table)

    @cache  # noqa: B019 (there is one instance for each language, and it stays)
    def words(self, name: str) -> frozenset[str]:
        return self.language.words(name, "dates") - {"-"}

    def one_of(self, name: str) -> str:
        return any_of(self.words(name))

    @cache  # noqa: B019
    def _ending_in(self, name: str, article: bool) -> re.Pattern[str]:
        return re.compile(rf"\b{self.one_of(name)} " + (rf"(?:{self.one_of('the')} )?$" if article else "$"))

    def follows(self, name: str, plain: str, start: int, *, article: bool = False) -> bool:
        """Whether a word of that list stands just before `start`."""
        return self._ending_in(name, article).search(plain, max(0, start - LEAD), start) is not None

    @cached_property
    def part(self) -> re.Pattern[str]:
        """What narrows the stretch after it: "early", "the second week of"."""
        unit, of = any_of([*self.units, *self.words("halves")]), self.one_of("of")
        nth = rf"(?P<nth>{any_of(self.nths)}) (?P<unit>{unit}) (?:{of}|in) "
        return re.compile(rf"\b(?:(?P<third>{any_of(self.thirds)})(?: {of} |[ -])|{nth})$")

    @cached_property
    def rules(self) -> list[tuple[re.Pattern[str], Meaning]]:
        """Where two match at one place, the first counts."""
        the, of, every = (self.one_of(name) for name in ("the", "of", "every"))
        month, weekday = f"(?P<month>{any_of(self.months)})", f"(?P<weekday>{any_of(self.weekdays)})"
        step, step_after = f"(?P<step>{self.one_of('steps')})", f"(?P<step>{self.one_of('steps_after')})"
        unit, count = f"(?P<unit>{any_of(self.units)})", rf"(?P<count>\d{{1,3}}|{any_of(self.counts)})"
        week, a_month, year = (
            any_of(word for word, at in self.units.items() if at == one) for one in (Unit.WEEK, Unit.MONTH, Unit.YEAR)
        )
        nth = self.one_of("ordinals")
        spelt = any_of(self.day_names)
        day = rf"(?P<day>\d\d?|{spelt})(?P<nth>{nth})?"
        to_day = rf"(?: ?(?:-|–|{self.one_of('to')}|{self.one_of('and')}) ?(?P<to>\d\d?){nth}?)?"
        of_year = rf"(?:(?:,? |,| {of} ){_YEAR}|(?: {of})? {step} {year})?"
        lone_day = rf"(?P<day>\d\d?){nth}{'?' if self.language.has('bare_days') else ''}"
        no_month = rf"(?! (?:{of} )?{any_of(self.months)}\b)(?! ?(?:-|–|{self.one_of('to')}) ?\d\d?{nth}? \w)"
        name = f"(?P<name>{any_of([*self.full_months, *self.seasons])})"
        last_third = any_of(word for word, at in self.thirds.items() if at == 2)
        dotted = r"(?P<one>\d\d?)(?P<mark>\.)(?P<other>\d\d?)\.(?P<year>\d\d)?"
        named_day = f"(?P<from>{any_of(self.days)})"
        table: list[tuple[str, Meaning]] = [
            (self.one_of("no_dates"), lambda *_: []),
            (r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:t[\d:]+z?)?", self._calendar),
            (rf"{_YEAR}-(?P<month>[01]\d)", self._calendar),
            (rf"(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark){_YEAR}", self._numeric),
            (r"(?P<one>\d\d?)(?P<mark>/)(?P<other>\d\d?)(?:/(?P<year>\d\d))?", self._numeric),
            (dotted if "." in self.words("ordinals") else "(?!)", self._numeric),
            (rf"{day}{to_day} (?:{of} )?{month}{of_year}", self._day_first),
            (rf"{month}\.? (?:{the} )?{day}{to_day}{of_year}(?![.:]\d|,\d{{3}}| ?[ap]m\b)", self._calendar),
            (rf"{month}{of_year}", self._calendar),
            (rf"(?:{the} )?{day} (?:{of} )?{step} {a_month}", self._day_of_stepped_month),
            (rf"(?:{the} )?{lone_day}{no_month}", self._day_of_month),
            (rf"{the} (?P<day>{spelt}){no_month}", self._day_of_month),
            (rf"(?:{count} )?{unit} (?:{self.one_of('counted_from')} )?(?:{weekday}|{named_day})", self._counted_from),
            (rf"{weekday} (?P<unit>{week})(?! \d)", self._counted_from),
            (named_day, lambda match, today: [one_day(today + timedelta(self.days[match[0]]))]),
            (rf"{every} {weekday}|(?P<plural>{any_of(self.recurring)})", self._recurring),
            (rf"{step} (?P<week>{week}),? (?:{self.one_of('counted_from')} )?{weekday}", self._weekday),
            (rf"{weekday},? (?:{of} )?{step} (?P<week>{week})", self._weekday),
            (rf"{weekday} {step_after}(?! {any_of(self.units)})", self._weekday),
            (rf"(?:{step} )?{weekday}", self._weekday),
            (rf"{step} {name}(?!,? \d)", self._stepped_name),
            (rf"{name} {step_after}(?! {any_of(self.units)})", self._stepped_name),
            (rf"(?P<season>{any_of(self.seasons)}){of_year}", self._season),
            (any_of(self.feasts), self._feast),
            (_YEAR, self._whole_year),
            (
                rf"(?:{last_third}|(?P<exact>{self.one_of('last_day')})) (?:{of} )?(?:{the} |{step} )?{unit}",
                self._end_of,
            ),
            (rf"{step} (?:{count} )?{unit}(?! (?:{of}|in) (?:{any_of(self.months)}|\d))", self._stepped),
            (rf"{unit} {step_after}(?! {any_of(self.units)})", self._stepped),
            (rf"{count} {unit} {self.one_of('ago_after')}", self._ago),
            (rf"{self.one_of('ago_before')} {count} {unit}", self._ago),
            (rf"{self.one_of('ahead_before')} {count} {unit}(?:'s?)?(?: {self.one_of('ahead_after')})?", self._ahead),
            (rf"{count} {unit} {self.one_of('ahead_after')}", self._ahead),
        ]
        whole = r"(?!(?<=\w[-/:])(?!\d\d?/)\d|(?<=\d[/.,])\d|(?<=[$€£#])\d)(?:{})(?!\w|[/:]\d|-(?!\d\d?/)\d)"
        return [(re.compile(whole.format(pattern)), meaning) for pattern, meaning in table]

    def _calendar(self, match: Match, today: date) -> list[Dated]:
        """A day, some days or a month, with or without its year."""
        named = match.groupdict()
        month = self.months.get(named["month"]) or int(named["month"])
        year = self._year(match, today)
        if named.get("day"):
            is_doubtful = named["month"] in self.words("doubtful_months") and not (year or named["nth"])
            if is_doubtful and not self._is_cued_day(match) and self._reads_as_a_verb(match):
                return []
            days = sorted([self._day(named["day"]), self._day(named.get("to") or named["day"])])
            return [_latest(lambda y: Dated(date(y, month, days[0]), date(y, month, days[1])), year, today)]
        if year is None and not self._is_cued(match):
            return []  # "April" is also a name, and "may" a verb
        return [_latest(lambda y: months_from(date(y, month, 1), 1), year, today)]

    def _day_first(self, match: Match, today: date) -> list[Dated]:
        if _A_DAY.match(match.string, match.end()) and self.follows("ages", match.string, match.start()):
            raise LookupError  # "turns 22 April 9"
        return self._calendar(match, today)

    def _numeric(self, match: Match, today: date) -> list[Dated]:
        one, other = int(match["one"]), int(match["other"])
        year = int(match["year"]) if match["year"] else None
        if year is None and not self._is_numeric_day(match):
            return []
        if year is not None and year < 100:
            year += 2000 if year < 69 else 1900
        ways: dict[DateOrder, tuple[int, int]] = {"dmy": (other, one), "mdy": (one, other)}
        if match["mark"] == "." and other <= 12:  # countries that write dots put the day first
            return [_day_in(year, other, one, today)]
        found = [replace(_day_in(year, *way, today), order=order) for order, way in ways.items() if way[0] <= 12]
        if one == other:
            return [replace(dated, order=None) for dated in found[:1]]
        return [replace(dated, ambiguous=len(found) > 1) for dated in found]

    def _day_of_month(self, match: Match, today: date) -> list[Dated]:
        """ "The 13th", but not "the 13th floor"."""
        following = self._next_word(match)
        has_lead = not match[0][0].isdigit() or self._follows_weekday(match) or self._is_cued_ordinal(match)
        is_noun = following and following not in self.language.function_words | self.words("after_a_day")
        if not has_lead or is_noun or following in self.words("of"):
            return []
        if self.day_names.get(match["day"], 31) < 11 and not self._is_cued_day(match):
            return []  # "the second" is seldom a day
        day, this_month = self._day(match["day"]), today.replace(day=1)
        for first in (shift(this_month, Unit.MONTH, -back) for back in range(3)):
            found = first + timedelta(day - 1)
            if found.day == day and found <= today:
                return [replace(one_day(found), cycle=Unit.MONTH)]
        return []

    def _day_of_stepped_month(self, match: Match, today: date) -> list[Dated]:
        month = shift(today.replace(day=1), Unit.MONTH, min(self.steps[match["step"]], _NEXT))
        return [one_day(month.replace(day=self._day(match["day"])))]

    def _counted_from(self, match: Match, today: date) -> list[Dated]:
        """ "A week on Friday", "Friday week", "two weeks from today"."""
        named, unit = match.groupdict(), Unit(self.units[match["unit"]])
        if unit not in (Unit.WEEK, Unit.FORTNIGHT) and not (named.get("count") and " from " in match[0]):
            raise LookupError
        if named.get("from"):
            if not named["count"] or self.days[named["from"]] < 0:
                raise LookupError
            start = today + timedelta(self.days[named["from"]])
        else:
            start = today + timedelta((self.weekdays[named["weekday"]] - today.weekday()) % 7)
        return [one_day(shift(start, unit, self._count(named.get("count") or "1")))]

    def _recurring(self, match: Match, today: date) -> list[Dated]:
        weekday = self.recurring[match["plural"]] if match["plural"] else self.weekdays[match["weekday"]]
        return [replace(_last_weekday(weekday, today), recurs=True)]

    def _weekday(self, match: Match, today: date) -> list[Dated]:
        weekday, step = self.weekdays[match["weekday"]], self.steps.get(match["step"])
        is_short = match["weekday"] in self.words("doubtful_weekdays")
        before_a_date = self._date_follows.match(match.string, match.end())
        if is_short and step is None and not (before_a_date or self._is_cued_day(match)):
            return []  # "sat" and "sun" are also words
        ahead = weekday - today.weekday()
        if match.groupdict().get("week"):
            return [one_day(today + timedelta(ahead + 7 * min(step or 0, _NEXT)))]
        if step is None or step == _PRESENT:
            return [
                one_day(today + timedelta(ahead)) if step == _PRESENT and ahead >= 0 else _last_weekday(weekday, today)
            ]
        if step == _BACK:
            return [one_day(today - timedelta(-ahead % 7 or 7))]
        skips_a_week = step == _NEXT and 0 < ahead < 5 and self.language.has("next_is_next_week")
        return [one_day(today + timedelta((ahead % 7 or 7) + 7 * skips_a_week))]

    def _feast(self, match: Match, today: date) -> list[Dated]:
        month, day = self.feasts[match[0]]
        return [_day_in(None, month, day, today)] if self.follows("strong_cues", match.string, match.start()) else []

    def _season(self, match: Match, today: date) -> list[Dated]:
        year = self._year(match, today)
        if year is None and not self._is_cued(match):
            return []
        return [_latest(lambda y: months_from(date(y, 3 + 3 * self.seasons[match["season"]], 1), 3), year, today)]

    def _stepped_name(self, match: Match, today: date) -> list[Dated]:
        """Last August, this summer, next May."""
        name, step = match["name"], self.steps[match["step"]]
        month, length = (self.months[name], 1) if name in self.months else (3 + 3 * self.seasons[name], 3)
        nearby = [months_from(date(today.year + years, month, 1), length) for years in range(-2, 2)]
        if step == _BACK:
            return [dated for dated in nearby if dated.last < today][-1:]
        if step > _PRESENT:
            return [dated for dated in nearby if dated.first > today][:1]
        return [next((dated for dated in nearby if dated.first <= today <= dated.last), nearby[2])]

    def _whole_year(self, match: Match, today: date) -> list[Dated]:
        is_year = self._is_cued(match, "year_cues") and not self._is_quantity(match)
        return [months_from(date(int(match["year"]), 1, 1), 12)] if is_year else []

    def _end_of(self, match: Match, today: date) -> list[Dated]:
        """ "The end of the month" is its last three days, and that of the week its Friday to Sunday."""
        unit = Unit(self.units[match["unit"]])
        if unit not in (Unit.WEEK, Unit.MONTH):
            raise LookupError
        last = around(shift(today, unit, min(self.steps.get(match["step"], 0), _NEXT)), unit).last
        return [one_day(last) if match["exact"] else Dated(last - timedelta(2), last, rough=True)]

    def _stepped(self, match: Match, today: date) -> list[Dated]:
        step, unit = min(self.steps[match["step"]], _NEXT), Unit(self.units[match["unit"]])
        count = match.groupdict().get("count")
        if count or match["step"] in self.words("stretches") or match.string.endswith("the ", 0, match.start()):
            other = shift(today, unit, step * self._count(count or "1"))  # "the last three weeks"
            return [Dated(min(today, other), max(today, other), rough=True)]
        return [around(shift(today, unit, step), unit)]

    def _ago(self, match: Match, today: date) -> list[Dated]:
        count, unit = self._count(match["count"]), Unit(self.units[match["unit"]])
        if match["count"] in self.few:
            return [Dated(shift(today, unit, -2 * count), shift(today, unit, -2))]
        return [around(shift(today, unit, -count), unit)]

    def _ahead(self, match: Match, today: date) -> list[Dated]:
        """People count ahead to the day, and back only roughly."""
        count, unit = self._count(match["count"]), Unit(self.units[match["unit"]])
        if match["count"] in self.few:
            return [Dated(shift(today, unit, 2), shift(today, unit, 2 * count), rough=True)]
        day = shift(today, unit, count)
        return [around(day, unit) if unit in (Unit.MONTH, Unit.YEAR, Unit.WEEKEND) else one_day(day)]

    def _day(self, word: str) -> int:
        return self.day_names.get(word) or int(word)

    def _count(self, word: str) -> int:
        return self.counts.get(word) or int(word)

    def _year(self, match: Match, today: date) -> int | None:
        if match["year"]:
            return int(match["year"])
        step = match.groupdict().get("step")
        return today.year + min(self.steps[step], _NEXT) if step else None

    def _is_cued(self, match: Match, cues: str = "cues") -> bool:
        plain, start = match.string, match.start()
        lead = (plain, max(0, start - LEAD), start)
        is_all = len(plain) < len(match[0]) + LEAD and match[0] == plain.strip(" ?")
        return bool(
            is_all
            or self.follows(cues, plain, start, article=True)
            or self.part.search(*lead)
            or self._listed.search(*lead)
        )

    def _is_cued_day(self, match: Match) -> bool:
        return self.follows("day_cues", match.string, match.start(), article=True) or self._follows_weekday(match)

    def _is_cued_ordinal(self, match: Match) -> bool:
        """ "By 24th", as Indian English has it."""
        return not match[0].isdigit() and self.follows("strong_cues", match.string, match.start())

    def _is_numeric_day(self, match: Match) -> bool:
        """7/9 is also a score, and 1/2 a half."""
        if self._follows_weekday(match):
            return True
        plain, start = match.string, match.start()
        is_rating = match["other"] in ("5", "10") and int(match["one"]) <= int(match["other"])
        if (is_rating or match[0] in _FRACTIONS) and not self.follows("strong_cues", plain, start):
            return False
        is_quantity = self._is_quantity(match) or self._next_word(match) in self.words("of")
        return not is_quantity and not self.follows("scoring", plain, start)

    def _reads_as_a_verb(self, match: Match) -> bool:
        """As in "we may 3 or 4 times", "those 2 may be" and "march 10 miles"."""
        before = match.string[max(0, match.start() - LEAD) : match.start()].split()[-1:]
        is_modal = self._next_word(match) in self.words("after_a_modal") and not match[0][-1].isdigit()
        return is_modal or self._is_quantity(match) or not self.language.words("subjects").isdisjoint(before)

    def _is_quantity(self, match: Match) -> bool:
        following = self._next_word(match)
        return following == "%" or following in in_any_language("measures") | in_any_language("currencies")

    def _follows_weekday(self, match: Match) -> bool:
        return self._weekday_lead.search(match.string, max(0, match.start() - LEAD), match.start()) is not None

    @staticmethod
    def _next_word(match: Match) -> str:
        following = _NEXT_WORD.match(match.string, match.end())
        return following[1] if following else ""

    @cached_property
    def _date_follows(self) -> re.Pattern[str]:
        return re.compile(rf"\.?,? (?:{self.one_of('the')} |{any_of(self.months)}\.? )?\d")

    @cached_property
    def _weekday_lead(self) -> re.Pattern[str]:
        return re.compile(rf"\b{any_of(self.weekdays)}\.?,? \(?$")

    @cached_property
    def _listed(self) -> re.Pattern[str]:
        """The second of "May and June"."""
        date_ends = rf"(?:{any_of(self.months)}|\d\d?{self.one_of('ordinals')}?|\d{{4}})"
        return re.compile(rf"\b{date_ends},? (?:{self.one_of('and')}|{self.one_of('to')}|or) $")


def _last_weekday(weekday: int, today: date) -> Dated:
    return replace(one_day(today - timedelta((today.weekday() - weekday) % 7)), cycle=Unit.WEEK)


def _day_in(year: int | None, month: int, day: int, today: date) -> Dated:
    return _latest(lambda y: one_day(date(y, month, day)), year, today)


def _latest(days_in: Callable[[int], Dated], year: int | None, today: date) -> Dated:
    return days_in(2000).latest(today) if year is None else days_in(year)  # a leap year, for 29 February
