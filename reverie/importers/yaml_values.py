"""YAML as strings, lists and mappings, in time and memory that grow only with its length."""

from typing import Any

import yaml

_MOST_BRACKETS = 20  # open at once: the scanner looks at every open bracket again for each token
_MOST_EXPANSION = 10  # times its own length, which aliases may make of a document


def load(text: str) -> Any:
    """No object is built and no date is guessed. None if the text is empty. Raises `yaml.YAMLError`."""
    try:
        return yaml.load(text, _Loader)
    except RecursionError:
        raise yaml.YAMLError("It is nested too deep.") from None


class _Loader(yaml.BaseLoader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._room = _MOST_EXPANSION * len(text)

    def fetch_flow_collection_start(self, token_class: Any) -> None:
        if self.flow_level >= _MOST_BRACKETS:
            raise yaml.YAMLError("It is nested too deep.")
        super().fetch_flow_collection_start(token_class)

    def construct_document(self, node: yaml.Node) -> Any:
        """A few aliases can stand for a great many values, which a reader would spell out each time."""
        waiting = [node]
        while waiting:
            one = waiting.pop()
            self._room -= 1 + len(one.value)
            if self._room < 0:
                raise yaml.YAMLError("Its aliases repeat too much.")
            if isinstance(one, yaml.MappingNode):
                waiting += [part for pair in one.value for part in pair]
            elif isinstance(one, yaml.SequenceNode):
                waiting += one.value
        return super().construct_document(node)
