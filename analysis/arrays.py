"""The types of the arrays that analyses pass to each other."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Membership: TypeAlias = "sparse.csr_array[np.int64]"  # papers by groups
