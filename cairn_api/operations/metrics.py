"""Prometheus metrics. Labels hold route templates, methods and statuses, and never anything that a client chose."""

from collections.abc import Iterator, Mapping

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from cairn_api.operations.admission import Lane
from reverie import Reverie
from reverie.admin import Admin

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self, reverie: Reverie, lanes: Mapping[str, Lane]) -> None:
        self._reverie, self._lanes = reverie, lanes
        self.registry = registry = CollectorRegistry()
        self._requests = Counter("cairn_requests", "Replies.", ("method", "route", "status"), registry=registry)
        self._seconds = Histogram(
            "cairn_request_seconds", "Time to the last byte.", ("method", "route"), buckets=_BUCKETS, registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)

    def collect(self) -> Iterator[Metric]:
        load = Admin(self._reverie).load()
        yield GaugeMetricFamily("cairn_model_loaded", "1 once the embedder is loaded.", self._reverie.embedder.loaded)
        yield GaugeMetricFamily("cairn_cache_bytes", "Size of the caches.", load.cache_bytes)
        yield GaugeMetricFamily("cairn_cache_limit_bytes", "CAIRN_CACHE_MB, in bytes.", load.cache_limit_bytes)
        yield GaugeMetricFamily("cairn_cache_users", "Users with a cache.", load.cached_users)
        yield CounterMetricFamily("cairn_index_builds", "Indexes built from the store.", load.index_builds)
        running = GaugeMetricFamily("cairn_lane_running", "Requests that run.", labels=["lane"])
        waiting = GaugeMetricFamily("cairn_lane_waiting", "Requests that wait for a turn.", labels=["lane"])
        for name, lane in self._lanes.items():
            running.add_metric([name], lane.running)
            waiting.add_metric([name], lane.under_way - lane.running)
        yield from (running, waiting)
        if load.open_files is not None and load.scrubs_owed is not None:
            yield GaugeMetricFamily("cairn_open_files", "Database files that are open.", load.open_files)
            yield GaugeMetricFamily("cairn_scrubs_owed", "Users who await a scrub.", load.scrubs_owed)
