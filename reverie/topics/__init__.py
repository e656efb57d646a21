"""What forgetting a topic would cover. A view of the life, with no language model."""

from reverie.topics.coverage import cover
from reverie.topics.finding import Finding
from reverie.topics.nearness import Meaning

__all__ = ["Finding", "Meaning", "cover"]
