"""Make one text of a LaTeX project, in commands that pandoc knows."""

import re
from pathlib import Path

from postdoc_lib.errors import PostDocError
from postdoc_lib.read.markup.folder import Folder

_MOST_NESTED = 20
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_OPTIONS = r"(?:\[[^\[\]]*\])?"
_COMMENT = re.compile(r"(\\url\{[^}\n]*\}|\\.)|%.*\n?[ \t]*(\n?)")
_INCLUDE = re.compile(
    r"\\(?:input|include|subfile)\s*(?:\{([^{}]+)\}|\s([\w./-]+))"
    r"|\\(?:sub)?import\{([^{}]*)\}\{([^{}]+)\}"
)
_PACKAGES = re.compile(rf"\\usepackage{_OPTIONS}\{{([^{{}}]+)\}}")
_SHORTHAND = re.compile(rf"(?m)^\\newcommand\*?\{{?\\[A-Za-z]+\}}?(?:\[\d\])?{_GROUP}")
_INSTITUTE = re.compile(
    rf"\\(?:affil(?:iation)?|institute|institution|address|IEEEauthorblockA"
    rf"|icmlaffiliation\{{\w*\}})"
    rf"{_OPTIONS}({_GROUP})"
)
_GRAPHICS = re.compile(r"\\includegraphics\*?\s*\[([^\[\]]*)\]\s*\{([^{}]+)\}")
_REWRITES = [
    (
        r"(?s)\\iffalse\b.*?\\fi\b|\\begin\{(comment|CCSXML|tikzpicture"
        r"|algorithm\*?)\}.*?\\end\{\1\}",
        "",
    ),
    (r"\\(?:And|AND)\b", r"\\and"),
    (r"\\icmltitle\b", r"\\title"),
    (rf"\\icmlauthor({_GROUP}){_GROUP}", r"\\author\1"),
    (r"\\(?:IEEEauthorblockN|name|fnm|sur|centerline|makecell|thead|shortstack)\b" + _OPTIONS, ""),
    (
        rf"\\(?:inst|IEEEauthorrefmark|cmidrule(?:\(\w*\))?|cline|rowcolor"
        rf"|cellcolor){_OPTIONS}{_GROUP}",
        "",
    ),
    (
        rf"\\specialrule(?:{_GROUP}){{3}}|\\rule{_OPTIONS}(?:{_GROUP}){{2}}|\\[hv]space\*?{_GROUP}",
        "",
    ),
    (rf"\\(?:resizebox\*?{_GROUP}|scalebox|adjustbox){_GROUP}", ""),
    (rf"\\begin\{{wrap(figure|table)\}}{_OPTIONS}(?:{_GROUP}){{2}}", r"\\begin{\1}"),
    (r"\\(begin|end)\{(?:wrap|sideways|teaser|SC)?(figure|table)\*?\}", r"\\\1{\2}"),
    (rf"\\begin\{{tabular[*x]\}}{_GROUP}", r"\\begin{tabular}"),
    (r"\\end\{tabular[*x]\}", r"\\end{tabular}"),
    (rf"\\begin\{{adjustbox\}}{_GROUP}|\\end\{{adjustbox\}}|\\(?:begin|end)\{{frontmatter\}}", ""),
    (r"\\appendix\b", r"\\section*{Appendix}"),
    (r"\\abstract(?=\{)(" + _GROUP + ")", r"\\begin{abstract}\1\\end{abstract}"),
]


def flattened(text: str, folder: Folder) -> str:
    text = _PACKAGES.sub(lambda found: _shorthands(found[1], folder), _included(text, folder, ()))
    for paths in re.findall(rf"\\graphicspath({_GROUP})", text):
        folder.search_path += re.findall(r"\{([^{}]+)\}", paths)
    places = [found[1] for found in _INSTITUTE.finditer(text)]
    text = _INSTITUTE.sub("", text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    # pandoc keeps only the last \author, and no affiliation but an \address.
    author = rf"\\author\*?{_OPTIONS}\s*({_GROUP})"
    byline = [found[1][1:-1] for found in re.finditer(author, text)]
    places = [re.sub(r"\\(?:org\w+|institution|city|country)\b|\w+=", ", ", one) for one in places]
    addresses = (f"\\address{{{one}}}" for place in places for one in place[1:-1].split("\\and "))
    front = "\\author{" + " \\and ".join(byline) + "}" + "".join(addresses)
    preamble, begin, body = re.sub(author, "", text).rpartition("\\begin{document}")
    return preamble + front + begin + _GRAPHICS.sub(_trimmed, body)


def _included(text: str, folder: Folder, within: tuple[Path, ...]) -> str:
    def contents(found: re.Match[str]) -> str:
        name = found[1] or found[2] or f"{found[3].rstrip('/')}/{found[4]}"
        path = folder.find(name.strip(), (".tex",))
        if path is None:
            folder.left_out.append(name)
            return ""
        if path in within or len(within) > _MOST_NESTED:
            raise PostDocError(f"{path.name} includes itself")
        whole = _included(folder.text(path), folder, (*within, path))
        return whole.rpartition("\\begin{document}")[2].partition("\\end{document}")[0] + "\n"

    return _INCLUDE.sub(contents, _without_comments(text))


def _without_comments(text: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or 2 * found[2], text)


def _shorthands(packages: str, folder: Folder) -> str:
    """The plain abbreviations in the project's own style files, without which words go missing."""
    paths = filter(None, (folder.find(f"{name.strip()}.sty") for name in packages.split(",")))
    found = (
        one for path in paths for one in _SHORTHAND.findall(_without_comments(folder.text(path)))
    )
    return "\n".join(one for one in found if "@" not in one and len(one) < 200)


def _trimmed(graphics: re.Match[str]) -> str:
    """pandoc drops the options, so the margins that they clip travel in the name."""
    options, name = graphics.groups()
    units = {"": 1, "bp": 1, "pt": 1, "px": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
    trim = re.search(r"trim\s*=([^,]*)", options)
    lengths = re.findall(r"(\d*\.?\d+)\s*(bp|pt|px|mm|cm|in|)", trim[1]) if trim else []
    if len(lengths) == 4 and "clip" in options:
        name += "|" + ",".join(f"{float(size) * units[unit]:.0f}" for size, unit in lengths)
    return f"\\includegraphics{{{name}}}"
