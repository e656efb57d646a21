"""What forgetting a topic would cover. Pure functions over entries, with no language model."""

from reverie.forgetting.topic.coverage import cover
from reverie.forgetting.topic.finding import Finding
from reverie.language import Meaning

__all__ = ["Finding", "Meaning", "cover"]
