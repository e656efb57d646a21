"""One user's recall while the model hangs on many briefings, and while another user imports a large journal."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

from model.drills.common import Result, answer, connect, percentiles, sentence, timed_recall
from tests.support.llm_server import LlmServer, Scripted
from tests.support.server import Server


def drill(location: str, seed: int, briefings: int = 100, imported: int = 3000, recalls: int = 200) -> Result:
    chance = random.Random(seed)
    with (
        LlmServer(Scripted("Good morning.", hang=True)) as model,
        Server(location, "--no-sign-in", **model.env(CAIRN_LLM_TIMEOUT="600")) as server,
        connect(server.url) as client,
        ThreadPoolExecutor(briefings) as pool,
    ):

        def recall() -> float:
            return timed_recall(client, "reader", sentence(chance))

        for user in ("reader", "planner"):
            entries = [{"text": sentence(chance)} for _ in range(100)]
            answer(client.post(f"{user}/entries/batch", json={"entries": entries}))
        recall()
        figures = percentiles("recall, at rest", [recall() for _ in range(recalls)])

        agenda = {"events": [{"title": "Repair the bicycle"}]}
        hanging = [pool.submit(client.post, "planner/briefings", json=agenda) for _ in range(briefings)]
        try:
            model.wait_for(briefings, timeout=100)
            figures |= percentiles(f"recall, {briefings} briefings hanging", [recall() for _ in range(recalls)])
        finally:
            model.release()
        briefed = sum(answer(reply.result())["briefing"] == "Good morning." for reply in hanging)

        importing = pool.submit(client.post, "mover/imports?name=life.jsonl", content=_journal(chance, imported))
        meanwhile = [recall()]
        while not importing.done():
            meanwhile.append(recall())
        figures |= percentiles("recall, during an import", meanwhile) | {"recalls during the import": len(meanwhile)}
        added = answer(importing.result())["added"]
    counts = {"briefings answered": (briefed, briefings), "entries imported": (added, imported)}
    faults = [f"{name}: {found} of {wanted}." for name, (found, wanted) in counts.items() if found != wanted]
    return Result(figures | {name: found for name, (found, _) in counts.items()}, faults)


def _journal(chance: random.Random, entries: int) -> str:
    texts = (" ".join(sentence(chance) for _ in range(4)) for _ in range(entries))
    return "\n".join(json.dumps({"id": str(n), "date": "2020-01-01", "text": text}) for n, text in enumerate(texts))
