"""Fails unless the relative links of Markdown pages all lead somewhere.

usage: check_links.py PAGE...
"""
import re
import sys
from pathlib import Path


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(),
                  flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in headings}


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page}: {name}#{anchor} leads nowhere"


sys.exit("\n".join(message for page in sys.argv[1:]
                   for message in broken_links(Path(page))) or 0)
