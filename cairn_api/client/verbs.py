"""`Memory`'s verbs, each with the route that carries it out. One row serves the sync and the async client."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Protocol, Self, overload

from cairn_api.client import routes
from cairn_api.client.exchange import Exchange, Result
from cairn_api.client.routes import Plan, Route
from reverie import records, validation
from reverie.records import Page, When

if TYPE_CHECKING:
    from cairn_api.briefing.asking import Answer
    from cairn_api.briefing.builder import Briefing
    from reverie import Memory

Arguments = ParamSpec("Arguments")


class Verb(Generic[Arguments, Result]):
    """`like` gives type checkers the signature. It is never called, since importing `Memory` loads NumPy and FAISS.

    `positional` names the arguments that may come without a name. The others go to the service as they are, so an
    argument that `Memory` and its route gain needs no change here.
    """

    def __init__(
        self, like: Callable[[], Callable[Concatenate[Any, Arguments], Result]], plan: Plan, *positional: str
    ) -> None:
        self.plan, self.positional = plan, positional

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, memory: None, _: type) -> Self: ...
    @overload
    def __get__(self, memory: "RemoteMemory", _: type) -> Callable[Arguments, Result]: ...
    @overload
    def __get__(self, memory: "AsyncRemoteMemory", _: type) -> Callable[Arguments, Coroutine[Any, Any, Result]]: ...
    def __get__(self, memory: "_Verbs | None", _: type) -> Any:
        if memory is None:
            return self

        def verb(*args: Any, **kwargs: Any) -> Any:
            if len(args) > len(self.positional):
                raise TypeError(f"{self._name}() takes at most {len(self.positional)} positional arguments.")
            arguments = dict(**dict(zip(self.positional, args, strict=False)), **kwargs)
            return memory._run(self.plan(arguments), f"/v1/users/{memory.user}")

        verb.__name__, verb.__doc__ = self._name, f"See `reverie.Memory.{self._name}`, or the API's description."
        return verb


class _Service(Protocol):
    """What the service adds to `Memory`. Events and emails have the fields that `POST /briefings` describes."""

    def ask(
        self, question: str, *, now: When | None = None, send: bool = True, expect: str | None = None
    ) -> "Answer": ...

    def brief(
        self,
        *,
        date: When | None = None,
        timezone: str | None = None,
        events: Sequence[Mapping[str, Any]] = (),
        emails: Sequence[Mapping[str, Any]] = (),
        agenda_text: str | None = None,
        calendar_ics: str | None = None,
        mail_files: Sequence[str] = (),
        budget_tokens: int | None = None,
        send: bool = True,
        expect: str | None = None,
        instructions: str | None = None,
    ) -> "Briefing": ...


def _once(line: str, gives: Any) -> Route:
    """For a verb whose second try would report that nothing is there to erase, or would pay a model twice."""
    return Route(line, gives, repeatable=False)


class _Verbs:
    def __init__(self, user: str, run: Callable[[Exchange[Any], str], Any]) -> None:
        self.user, self._run = validation.user_id(user), run

    observe = Verb(lambda: Memory.observe, routes.observe, "text")
    put = Verb(lambda: Memory.put, routes.put, "draft")
    observe_many = Verb(lambda: Memory.observe_many, routes.observe_many, "drafts")

    recall = Verb(lambda: Memory.recall, Route("POST /recall", list[records.Hit], "hits"), "query")
    answer = Verb(lambda: Memory.answer, Route("POST /answer", records.Findings), "question")
    entry = Verb(lambda: Memory.entry, Route("GET /entries/{entry_id}", records.Entry), "entry_id")
    entries = Verb(lambda: Memory.entries, Route("GET /entries", Page[records.Entry]))
    cell = Verb(lambda: Memory.cell, Route("GET /cells/{cell_id}", records.Cell), "cell_id")
    cells = Verb(lambda: Memory.cells, routes.cells)
    timeline = Verb(lambda: Memory.timeline, Route("GET /timeline", list[records.Month], "items"))
    overview = Verb(lambda: Memory.overview, Route("GET /overview", records.Overview), "about")

    notices = Verb(lambda: Memory.notices, Route("GET /notices", list[records.Notice], "items"))
    noticed = Verb(lambda: Memory.noticed, Route("POST /noticed", list[records.Notice], "items"), "agenda")
    correct_notice = Verb(
        lambda: Memory.correct_notice, Route("PATCH /notices/{notice_id}", records.Notice), "notice_id"
    )
    people = Verb(lambda: Memory.people, Route("GET /people", Page[records.Person]))
    person = Verb(lambda: Memory.person, Route("GET /people/{person_id}", records.Person), "person_id")
    correct_person = Verb(
        lambda: Memory.correct_person, Route("PATCH /people/{person_id}", records.Person), "person_id"
    )

    edit = Verb(lambda: Memory.edit, routes.edit, "entry_id")
    forget_entry = Verb(lambda: Memory.forget_entry, _once("DELETE /entries/{entry_id}", records.Receipt), "entry_id")
    forget_cell = Verb(lambda: Memory.forget_cell, routes.forget_cell, "cell_id")
    plan_forget = Verb(lambda: Memory.plan_forget, routes.plan_forget, "about")
    forget = Verb(lambda: Memory.forget, _once("POST /forget", records.Receipt), "refs")
    erase = Verb(lambda: Memory.erase, _once("DELETE", records.Receipt))

    audit = Verb(lambda: Memory.audit, Route("GET /audit", Page[records.Event]))
    settings = Verb(lambda: Memory.settings, Route("GET /settings", records.Settings))
    set_timezone = Verb(lambda: Memory.set_timezone, routes.set_timezone, "name")
    export = Verb(lambda: Memory.export, routes.export)
    restore = Verb(lambda: Memory.restore, routes.restore, "lines")

    ask = Verb(lambda: _Service.ask, _once("POST /ask", "cairn_api.briefing.asking:Answer"), "question")
    brief = Verb(lambda: _Service.brief, _once("POST /briefings", "cairn_api.briefing.builder:Briefing"))


class RemoteMemory(_Verbs):
    """One person's memory in a service. Get one from `Cairn.memory`."""


class AsyncRemoteMemory(_Verbs):
    """The same, with verbs to await. Get one from `AsyncCairn.memory`."""
