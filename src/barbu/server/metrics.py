"""Prometheus metrics, on a port of their own. Only a server with `--metrics` imports this."""

from __future__ import annotations

import logging
import time
from collections import Counter as Tally
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    start_http_server,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from barbu.errors import BarbuError, printable, quoted
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.use_cases.tables import make_move
from barbu.server.services import Services
from barbu.server.watching.refused import LIMITS_REACHED
from barbu.service.review_queue import ReviewQueue

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"})

logger = logging.getLogger("barbu.server")


class Metrics(Collector):
    """Times what happens as it happens. How things stand is read only when somebody asks."""

    def __init__(self, services: Services, host: str, port: int) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._services = services
        self._tables, self._reviews = services.app[OpenTables], services.app[ReviewQueue]
        self._transactions: Tally[str] = Tally()  # that are waiting or under way
        registry = CollectorRegistry()

        def histogram(name: str, meaning: str, *labels: str) -> Histogram:
            return Histogram(name, meaning, labels, registry=registry, buckets=_SECONDS)

        self._requests = Counter(
            "barbu_requests", "HTTP requests.", ("method", "route", "status"), registry=registry
        )
        self._request_time = histogram(
            "barbu_request_seconds", "From an HTTP request to the end of its reply.", "route"
        )
        self._move_time = histogram(
            "barbu_move_seconds", "From the arrival of a person's move until it is stored."
        )
        database_time = histogram(
            "barbu_database_seconds", "A transaction, with its wait for a connection.", "kind"
        )
        self._database_time = {kind: database_time.labels(kind) for kind in ("read", "write")}
        ProcessCollector(registry=registry)
        registry.register(self)
        try:
            self._server, _ = start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            reason = printable(str(getattr(error, "strerror", None) or error))
            raise BarbuError(
                "serve.no_metrics", host=quoted(host), port=port, reason=reason
            ) from None
        self.port: int = self._server.server_port
        services.database.timing = self._timing
        services.note_move = self._move_time.observe
        shown = f"[{host}]" if ":" in host else host
        logger.info("Metrics are at http://%s:%d/metrics", shown, self.port)

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def note_request(self, scope: Scope, status: int, seconds: float) -> None:
        """Labels it with the route's pattern, never with the path, which holds ids."""
        route = scope.get("route")
        pattern = getattr(route, "path", "none")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self._requests.labels(method, pattern, status).inc()
        self._request_time.labels(pattern).observe(seconds)
        if status == 200 and getattr(route, "name", None) == make_move.__name__:
            self._move_time.observe(seconds)

    @contextmanager
    def _timing(self, kind: str) -> Iterator[None]:
        began = time.perf_counter()
        self._transactions[kind] += 1
        try:
            yield
        finally:
            self._transactions[kind] -= 1
            self._database_time[kind].observe(time.perf_counter() - began)

    def collect(self) -> Iterator[Metric]:
        """It runs on the metrics' own thread, so it answers even while the event loop is stuck."""
        services = self._services
        build = GaugeMetricFamily("barbu_build_info", "Barbu's version.", labels=["version"])
        build.add_metric([version("barbu")], 1)
        yield build
        for name, meaning, value in (
            ("tables", "Tables in this process's memory.", len(self._tables.in_memory)),
            ("sockets", "Open WebSockets.", services.meters.socket_count),
            ("unfinished_games", "Tables and pads in the database.", services.app.unfinished_games),
            ("database_up", "1 while the database answers.", services.health.is_up),
        ):
            yield GaugeMetricFamily(f"barbu_{name}", meaning, value)
        queues = GaugeMetricFamily("barbu_queue", "Work waiting or under way.", labels=["queue"])
        queues.add_metric(["bots"], services.thinker.bots_waiting)
        queues.add_metric(["reviews"], self._reviews.length)
        for kind in self._database_time:
            queues.add_metric([f"database_{kind}s"], self._transactions[kind])
        yield queues
        limits = CounterMetricFamily("barbu_limits_reached", "Refusals by limit.", labels=["limit"])
        for name, count in dict(LIMITS_REACHED).items():
            limits.add_metric([name], count)
        yield limits
        if backups := services.backups:
            latest = backups.schedule.latest(services.app.clock.now())
            yield GaugeMetricFamily(
                "barbu_last_backup_timestamp_seconds",
                "When the latest scheduled backup was begun, or 0 if there is none.",
                latest.made_at if latest else 0,
            )
            yield CounterMetricFamily(
                "barbu_backup_failures", "Scheduled backups that failed here.", backups.failures
            )


class TimedRequests:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, status = time.perf_counter(), 500

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        finally:
            self._metrics.note_request(scope, status, time.perf_counter() - began)
