"""Does what pages of the manual say, in the current directory.

A block of code that starts with a file's name in a comment is that file, or an
excerpt if the checkout has it. Other C++ goes into PAGE-N.inc. A `diff` edits
the file that it fits, and the commands of a `console` must print what it shows.
"""

import doctest
import re
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
files = []


def take_file(name, text):
    if "/" in name:
        excerpt = text.split("\n", 1)[1]
        assert excerpt in (CHECKOUT / name).read_text(), f"{name} lacks:\n{excerpt}"
    else:
        files.append(Path(name))
        files[-1].write_text(text)


def apply(diff):
    lines = diff.splitlines(keepends=True)
    old = "".join(line[1:] for line in lines if line[0] != "+")
    new = "".join(line[1:] for line in lines if line[0] != "-")
    (path,) = (it for it in files if old in it.read_text())
    path.write_text(path.read_text().replace(old, new))


def run(session):
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, shown = step.split("\n", 1)
        printed = subprocess.run(
            ["sh", "-c", f"exec 2>&1; {command}"],
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        ).stdout
        is_right = doctest.OutputChecker().check_output(
            shown, printed, doctest.ELLIPSIS
        )
        assert is_right, f"$ {command}\n{printed}"


for page in map(Path, sys.argv[1:]):
    fragments = 0
    blocks = re.findall(
        r"^```(\w*)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL
    )
    for language, text in blocks:
        if language == "console":
            run(text)
        elif language == "diff":
            apply(text)
        elif named := re.match(r"(?://|#) (\S*\.\w+)\n", text):
            take_file(named[1], text)
        elif language == "cpp":
            fragments += 1
            Path(f"{page.stem}-{fragments}.inc").write_text(text)
