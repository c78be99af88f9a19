"""Sweeps shapes under the checker, against NumPy. See docs/python.md."""

from pathlib import Path

import asc_clang
import numpy as np
import pytest

SOURCE = Path(__file__).with_name("bias_relu.cpp")


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize("rows", [0, 1, 7, 50])
@pytest.mark.parametrize("columns", [1, 15, 16, 1023, 1024, 2500])
def test_bias_relu(dtype: str, rows: int, columns: int) -> None:
    # Only the first call for each dtype compiles.
    defines = {"ELEMENT": np.dtype(dtype)}
    library = asc_clang.compile(SOURCE, defines=defines, check=True)
    random = np.random.default_rng(0)
    x = random.standard_normal((rows, columns)).astype(dtype)
    bias = random.standard_normal(columns).astype(dtype)
    y = np.full_like(x, np.nan)

    library.launch("biasRelu", 8, x, bias, y, {"rows": rows, "columns": columns})

    np.testing.assert_array_equal(y, np.maximum(x + bias, 0))
