"""Does for PyTorch what `roundoff` does for numpy, below autograd, so gradients are reached too."""

from __future__ import annotations

import functools
import importlib
from typing import Any

from .roundoff import STEPS, TWIN, start_among

# For each product, the position of its left factor. The right one follows.
_PRODUCTS = {"mm": 0, "bmm": 0, "mv": 0, "dot": 0, "addmm": 1, "baddbmm": 1, "addmv": 1}
_SUMS = {"sum", "mean"}
_ELEMENTARY = {
    "exp",
    "log",
    "log2",
    "tanh",
    "sigmoid",
    "sin",
    "cos",
    "erf",
    "gelu",
    "silu",
    "randn",
}
# These sum many terms in an order that we cannot change, which moves them by several ulps.
_FUSED = {
    *("convolution", "convolution_backward", "_softmax", "_log_softmax", "mkldnn_rnn_layer"),
    *("mse_loss", "nll_loss_forward", "binary_cross_entropy", "binary_cross_entropy_with_logits"),
    *("native_layer_norm", "native_batch_norm", "var", "std", "linalg_vector_norm"),
    "_scaled_dot_product_flash_attention_for_cpu",
}
_FUSED_ULPS = 2 ** ((TWIN - 1) // 2 % 4)
_LONG_SUM = 16  # terms


def install(torch: Any) -> None:
    try:
        dispatch: Any = importlib.import_module("torch.utils._python_dispatch")
    except ImportError:
        return

    class OtherRoundOff(dispatch.TorchDispatchMode):  # type: ignore[misc]
        @classmethod
        def _should_skip_dynamo(cls) -> bool:
            """Otherwise the first operation imports the compiler, which takes seconds."""
            return False

        def __torch_dispatch__(
            self, operation: Any, types: Any, args: Any = (), kwargs: Any = None
        ) -> Any:
            name = _name_of(operation)
            if name in _PRODUCTS:
                args = _reordered_factors(torch, list(args), _PRODUCTS[name])
            elif name in _SUMS:
                args = _reordered_terms(torch, list(args))
            result = operation(*args, **(kwargs or {}))
            if name in _ELEMENTARY:
                _move(torch, result, 1)
            elif name in _FUSED or (name in _SUMS and _is_long_and_inexact(torch, args[0], result)):
                _move(torch, result, _FUSED_ULPS)
            return result

    OtherRoundOff().__enter__()


@functools.lru_cache(maxsize=None)
def _name_of(operation: Any) -> str:
    return str(operation.__name__).partition(".")[0]


def _is_plain_floats(torch: Any, value: Any) -> bool:
    if type(value) not in (torch.Tensor, torch.nn.Parameter) or value.layout != torch.strided:
        return False
    return value.dtype in (torch.float32, torch.float64) and not value.is_meta


def _is_long_and_inexact(torch: Any, terms: Any, result: Any) -> bool:
    """Another order cannot move a sum of equal terms, but another way of grouping them does."""
    if not _is_plain_floats(torch, terms) or terms.numel() < _LONG_SUM * max(1, result.numel()):
        return False
    return bool((_bits(torch, terms) & 255).any())


def _bits(torch: Any, tensor: Any) -> Any:
    return tensor.view(torch.int32 if tensor.dtype == torch.float32 else torch.int64)


def _reordered(tensor: Any, dimension: int) -> Any:
    start = _start(tensor.shape[dimension])
    backward = tensor.flip(dimension)
    return backward.roll(start, dimension) if start else backward


_start = functools.lru_cache(maxsize=None)(start_among)


def _reordered_factors(torch: Any, arguments: list[Any], first: int) -> list[Any]:
    left, right = arguments[first : first + 2]
    if (
        _is_plain_floats(torch, left)
        and _is_plain_floats(torch, right)
        and left.dim()
        and right.dim()
    ):
        arguments[first] = _reordered(left, -1)
        arguments[first + 1] = _reordered(right, max(right.dim() - 2, 0))
    return arguments


def _reordered_terms(torch: Any, arguments: list[Any]) -> list[Any]:
    terms = arguments[0]
    if _is_plain_floats(torch, terms) and terms.dim():
        dimensions = arguments[1] if len(arguments) > 1 and arguments[1] else range(terms.dim())
        for dimension in dimensions:
            arguments[0] = _reordered(arguments[0], dimension)
    return arguments


def _move(torch: Any, result: Any, ulps: int) -> None:
    """In place, since the operation has just made these tensors."""
    for tensor in result if isinstance(result, tuple) else [result]:
        if _is_plain_floats(torch, tensor) and tensor.numel():
            bits = _bits(torch, tensor)
            steps = _steps(torch, bits.dtype, tensor.device)
            bits.add_(steps.take((bits & 255).long()), alpha=ulps)


@functools.lru_cache(maxsize=None)
def _steps(torch: Any, whole: Any, device: Any) -> Any:
    return torch.tensor(STEPS, dtype=whole, device=device)
