"""What turns the default embedding model into one that finds the answers to a question, or the entries on a topic.

"What do I drive?" is unlike "Traded the van for a Skoda", until the model is taught otherwise. The teaching is a
low-rank change (LoRA) to each of its weight matrices, which `make fit` makes. No stored vector comes from it.
"""

from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from reverie import fitted

Purpose = Literal["answers", "topics"]

Stage = Literal["questions", Purpose]
"""The model learns first which entries a question is about, and goes on from there for each purpose."""

_STEPS = 64  # either side of zero. The model keeps to seven bits, since more would overflow on some processors.


def changes_file(stage: Stage) -> Path:
    """It holds two factors for each layer, under its name in the model: `{layer}.in` and `{layer}.out`."""
    return fitted.FOLDER / f"tuned-{stage}.npz"


def change(layer: str, stage: Stage) -> NDArray[np.float32]:
    """What that stage adds to a layer's weights."""
    with np.load(changes_file(stage)) as factors:
        inward, outward = (factors[f"{layer}.{side}"].astype(np.float32) for side in ("in", "out"))
    product: NDArray[np.float32] = inward @ outward
    return product


def tuned_model(model_file: Path, purpose: Purpose) -> bytes:
    """The 8-bit ONNX model in that file, with the changes added to its weights."""
    import onnx
    from onnx.numpy_helper import from_array, to_array

    model = onnx.load(model_file)
    stored = {one.name: one for one in model.graph.initializer}
    for node in (one for one in model.graph.node if one.op_type == "MatMulInteger"):
        steps, scales = stored[node.input[1]], stored[node.input[1].replace("_quantized", "_scale")]
        layer = ".".join(node.name.split("/")[1:-1])
        weights = to_array(steps) * to_array(scales) + change(layer, "questions") + change(layer, purpose)
        scale = np.abs(weights).max(axis=0) / _STEPS
        steps.CopyFrom(from_array((weights / scale).round().astype(np.int8), steps.name))
        scales.CopyFrom(from_array(scale, scales.name))
    return bytes(model.SerializeToString())
