"""A run is a choice of entropy and a choice of round-off."""

import platform
from typing import NamedTuple

# Under numpy's older names and its newer ones. It passes over those that it does not know.
_AVX512 = "AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL AVX512_ICL AVX512_SPR X86_V4"
_AVX2 = f"AVX2 FMA3 X86_V3 {_AVX512}"
# OpenBLAS takes a CPU that it does not know for a Prescott, while numpy uses all that it has.
_OLDER_CPUS = [
    {"OPENBLAS_CORETYPE": "Sandybridge", "NPY_DISABLE_CPU_FEATURES": _AVX2},
    {"OPENBLAS_CORETYPE": "Prescott", "MKL_CBWR": "COMPATIBLE"},
    {
        "OPENBLAS_CORETYPE": "Haswell",
        "NPY_DISABLE_CPU_FEATURES": _AVX512,
        "ONEDNN_MAX_CPU_ISA": "AVX2",
    },
    {
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": _AVX2,
        "MKL_CBWR": "COMPATIBLE",
        "ATEN_CPU_CAPABILITY": "default",
        "ONEDNN_MAX_CPU_ISA": "SSE41",
    },
]
_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class Conditions(NamedTuple):
    """Twin 3 has entropy 3 and the third kind of round-off. Its *control* has only the entropy.

    So what a control changes is chance, and what only its twin changes is round-off.
    """

    entropy: int = 0
    twin: bool = False
    gentle: bool = False  # the code runs as it was written, and only the CPU's settings change

    @property
    def rewritten(self) -> bool:
        """Whether the author's calls of `exp`, `@` and the like go through `inside/roundoff.py`."""
        # Twins 2 to 4 are older CPUs just as they are, and so can give a reader's very digits.
        real_cpu = bool(self._older_cpu) and self.entropy > 1
        return self.twin and not self.gentle and not real_cpu

    def variables(self) -> dict[str, str]:
        variables = {"PYTHONHASHSEED": str(self.entropy)}
        if self.twin:
            variables |= dict.fromkeys(_THREADS, "1")
        return variables | self._older_cpu

    @property
    def _older_cpu(self) -> dict[str, str]:
        on_x86 = platform.machine().lower() in ("x86_64", "amd64")
        if on_x86 and self.twin and self.entropy <= len(_OLDER_CPUS):
            return _OLDER_CPUS[self.entropy - 1]
        return {}


PLAIN = Conditions()
FIRST_CONTROL = Conditions(1)
