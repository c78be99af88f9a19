"""Usage: damage.py FILE COPY OFFSET. Inverts that byte of the first container."""

import shutil
import sys
from pathlib import Path

file, copy, offset = sys.argv[1:]
data = bytearray(Path(file).read_bytes())
data[data.index(b"ASCIMAGE") + int(offset)] ^= 0xFF
Path(copy).write_bytes(data)
shutil.copymode(file, copy)
