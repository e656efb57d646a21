"""The types of `Reverie.open`'s `substrate`, under the path that programs import them from."""

from reverie.text import Span, Substrate

__all__ = ["Span", "Substrate"]
