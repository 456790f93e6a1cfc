"""Reduce postal addresses to the names of their institutions."""

import re

from postdoc_lib.read.chinese import WIDE, chinese_institution

# From the surest sign of an institution's name to the weakest.
_SIGNS = [
    re.compile(pattern)
    for pattern in (
        r"(?i:\buniv(\.|ersi)|polyte[ck]h?ni|polit[eé]cnic[oa]|institute of technology|hochschule"
        r"|national lab|instituto tecnológico|institut für technologie)"
        r"|^(TU|UC|KU|ETH|IIT|TTI) [A-Z]|\b(MIT|EPFL|KAIST|KTH|UCLA|UCL|CMU|NYU|Caltech"
        r"|\w+ Tech)\b",
        r"(?i:\b(college|academy|hospital|[ée]cole|inc|ltd|(in)?corporation|gmbh|bank|ministry"
        r"|\w*(klinikum|ministerium|akademie)|ministerio|academia|colegio|banco|fraunhofer)\b)"
        r"|\b(Google|Microsoft|Yahoo|IBM|Intel|Adobe|Amazon|Facebook|Meta|NVIDIA|DeepMind|OpenAI"
        r"|Max.Planck|INRIA|Inria|CNRS|CSIRO|NASA|CERN)\b",
        r"(?i)\b(in?stitu\w+|national|agency|council|foundation|museum|observatory|clinic|nacional"
        r"|agencia|consejo|fundación|museo|clínica|klinik|stiftung|\w*institut|bundes\w+)\b",
        r"(?i)\b(lab|labs|laborator\w+|cent(er|re|ro)|research|school|statistics|technologies"
        r"|\w*zentrum|escuela)\b",
    )
]
SUBUNIT = re.compile(
    r"(?i)\b(dep(ar)?t|departa?ment\w*|faculty|division|group|program\w*|unit"
    r"|facultad|grupo|unidad|fachbereich|fachgebiet|fakultät|lehrstuhl|abteilung)\b"
)
_NO_NAME = re.compile(
    r"(?i)(the )?(university|institute|laboratory|research|college|cent(er|re)|school|inc|ltd)$"
    r"|.*(stra(ss|ß)e|\b(street|road|avenue|ave|blvd|drive|box|journal|review of|press)\b)"
    r"|(college|university) (park|station)$|universities|ciudad|campus|.*“"
)
_CAMPUS = re.compile(
    r"Berkeley|Los Angeles|San (Diego|Francisco)|Irvine|Davis|Santa \w+|Riverside|Merced"
    r"|College Park|Amherst|Madison|Urbana.Champaign"
)
# Without its second half, each of these would name another university.
_ONE_NAME = re.compile(
    r"University of \w+ [-–] [A-Z][a-z]+(?=,|$)|(Queen Mary|Holloway|Birkbeck), University"
)
_HAS_CAMPUSES = re.compile(r"of (California|Maryland|Illinois|Massachusetts|Wisconsin)$")


def rank(text: str) -> int:
    """How surely the text names an institution; 0 if nothing says so."""
    return len(_SIGNS) - next((at for at, s in enumerate(_SIGNS) if s.search(text)), len(_SIGNS))


def institutions_in(address: str, under_a_name: bool) -> list[str]:
    """The parts of one address that rank highest. Right under a name, an acronym will do."""
    if WIDE.search(address):
        return [
            name for part in re.split(r"；|\d\.", address) if (name := chinese_institution(part))
        ]
    address = _ONE_NAME.sub(lambda found: re.sub(", | [-–] ", " ", found[0]), address)
    parts = [_clean(part) for part in re.split(r"[,:]| [-–] |(?<=[a-z]{5})\. ", address)]
    ranks = [
        rank(part) - 0.5 * bool(SUBUNIT.search(part)) if _is_name(part) else -1 for part in parts
    ]
    best = max(ranks)
    if best <= 0:
        coined = (
            part for part in parts if _is_name(part) and re.search("[A-Z]{3}|[a-z][A-Z]", part)
        )
        coined = (part for part in coined if not re.search(r"\d|^(USA|ORCID|IEEE)", part))
        return list(coined)[:1] if under_a_name else []
    found = [_with_campus(parts[at:]) for at, ranked in enumerate(ranks) if ranked == best]
    return found if best == len(_SIGNS) else found[:1]


def _with_campus(parts: list[str]) -> str:
    campuses = [part for part in parts[1:3] if _CAMPUS.fullmatch(part)]
    return ", ".join([parts[0], *campuses[:1]]) if _HAS_CAMPUSES.search(parts[0]) else parts[0]


def _clean(part: str) -> str:
    part = re.sub(r"^.* (is|are|was) (now |currently |also )?(with|at) (the )?", "", part.strip())
    part = re.sub(r"^\W*(and |\d ?)?| \(.*|\s+\d[\d-]+\b.*", "", part)
    part = re.sub(r"^(Dep\w+\.?|School|Faculty) of .* (at|of) (the )?(?=Univ)", "", part)
    return part.replace("UniVersi", "Universi").strip(" .)")


def _is_name(part: str) -> bool:
    """Capitalised like a name, not like a sentence."""
    words = [word for word in part.split() if len(word) > 3]
    return (
        1 < len(part) < 75
        and part[0].isupper()
        and sum(word.islower() for word in words) <= len(words) // (3 if " für " in part else 4)
        and not _NO_NAME.match(part)
    )


def distinct(names: list[str]) -> list[str]:
    names = [name for name in names if not name.startswith("School of")] or names
    keys = [re.sub(r"^the|\W", "", name.lower()) for name in names]
    return [
        name
        for at, (name, key) in enumerate(zip(names, keys, strict=True))
        if key not in keys[:at]
        and not any(other != key and other.startswith(key) for other in keys)
    ]
