"""What turns the default embedding model into one that matches questions with the entries that answer them.

"What do I drive?" is unlike "Traded the van for a Skoda", until the model is taught otherwise. The teaching is a
low-rank change (LoRA) to each of its weight matrices, which `model/fit/tuning.py` fits. No stored vector comes from it.
"""

from pathlib import Path

import numpy as np

from reverie import fitted

CHANGES = fitted.FOLDER / "tuning.npz"
"""Two factors for each layer, under its name in the model: `{layer}.in` and `{layer}.out`."""

_STEPS = 64  # either side of zero. The model keeps to seven bits, since more would overflow on some processors.


def tuned(model_file: Path) -> bytes:
    """The 8-bit ONNX model in that file, with the changes added to its weights."""
    import onnx
    from onnx.numpy_helper import from_array, to_array

    model = onnx.load(model_file)
    stored = {one.name: one for one in model.graph.initializer}
    with np.load(CHANGES) as changes:
        for node in (one for one in model.graph.node if one.op_type == "MatMulInteger"):
            layer = ".".join(node.name.split("/")[1:-1])
            steps, scales = stored[node.input[1]], stored[node.input[1].replace("_quantized", "_scale")]
            change = changes[f"{layer}.in"].astype(np.float32) @ changes[f"{layer}.out"].astype(np.float32)
            weights = to_array(steps) * to_array(scales) + change
            scale = np.abs(weights).max(axis=0) / _STEPS
            steps.CopyFrom(from_array((weights / scale).round().astype(np.int8), steps.name))
            scales.CopyFrom(from_array(scale, scales.name))
    return bytes(model.SerializeToString())
