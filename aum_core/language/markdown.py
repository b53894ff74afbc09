"""Take Markdown's marks off a message, and leave its lines as they are.

A Markdown parser would not do: it joins lines, and reads a signature's dashes as a heading.
"""

import re

_CODE_BLOCK = re.compile(r"(^```.*?(?:^```|\Z))", re.MULTILINE | re.DOTALL)
_MARKS = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"^#{1,6} +(?=[^\Wa-z\d]|\*\*)", ""),
        (r"^( {0,8})\* +(?=\S)", r"\1- "),
        (r"(?<![\w*])\*{2,3}(?=[^\s*])([^*\n]{1,300})(?<=\S)\*{2,3}(?![\w*])", r"\1"),
        (r"(?<![\w*/])\*(?=\w)([^*\n]{1,300})(?<=[\w.!?])\*(?![\w*/])", r"\1"),
        (r"(?<![\w`])`([^`\n]{1,300})`(?![\w`])", r"\1"),
        (r"\[([^\[\]\n]{1,300})\]\((?:mailto:)?\1\)", r"\1"),
        (r"\[([^\[\]\n]{1,300})\]\((https?://[^\s()]{1,2000})\)", r"\1 (\2)"),
        (r"(?<=\S)  $", ""),
    )
]


def without_marks(text: str, given: str) -> str:
    """A kind of mark stays if the user's own texts have it, and all do if they ask for Markdown."""
    if "markdown" in given.lower():
        return text
    parts = _CODE_BLOCK.split(text)
    for mark, plain in _MARKS:
        if mark.search(text) and not mark.search(given):
            parts[::2] = [mark.sub(plain, prose) for prose in parts[::2]]
    return "".join(parts)
