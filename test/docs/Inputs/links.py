"""Lists the links of pages that lead nowhere, and fails if there are any."""

import re
import sys
from pathlib import Path


def read_prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def find_anchors(page):
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]


broken = []
for page in map(Path, sys.argv[1:]):
    prose = re.sub(r"`[^`]*`", "", read_prose(page))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in find_anchors(target)):
            broken.append(f"{page}: {path}#{anchor}")
sys.exit("\n".join(broken) or None)
