"""The words that a paraphrase may bring in. Any other could carry a fact that the paper lacks.

Word vectors cannot stand in for these lists: to MiniLM, "water" is closer to "air" than "cuts" is
to "reduces".
"""

import re

from postdoc_lib.write.llm.words import content_words, stem, stems

PLAIN = stems(
    """achieve allow already apply approach based build come enable get give go goes help just keep
    let level make method model need offer overall paper place present propose provide put reach
    remain require result show shown stay still study take them together way work yield
    adopt employ exploit leverage rely utilise"""
)
IN_HEADINGS = PLAIN | stems(
    """aim analysis application background behind benefit challenge choose comparison conclusion
    context contribution core data dataset design direction discussion effect evaluation evidence
    experiment experimental finding formulation framework future gap goal idea impact implication
    insight introduction key learn lesson limitation main matter methodology motivation next
    objective outlook overview performance practice practical problem question recommendation
    research robustness scope setting setup solution step strategy summary takeaway test why"""
)
_ALIKE = [
    stems(group)
    for group in """
    reduce reduction cut lower decrease drop fall fell shrink less fewer smaller minimise least
    increase raise rise boost grow higher greater larger more maximise most
    improve better outperform beat exceed surpass superior gain advantage benefit enhance
    change vary variable differ different diverse
    turn convert transform map
    treat frame cast formulate view pose regard
    keep retain maintain preserve survive persist hold
    vanish disappear
    extra additional add added further
    match equal same similar comparable competitive par close rival
    accurate accuracy precise
    test evaluate assess measure score report examine experiment validate benchmark check
    study investigate explore examine analyse analyze analysis address tackle consider
    find found show demonstrate reveal observe confirm indicate
    introduce develop design create describe devise
    combine integrate join merge fuse unify
    choose chose chosen select pick choice
    method algorithm technique system framework procedure scheme
    hard difficult challenge
    important crucial key essential major main central
    fast quick rapid efficient speed
    cheap inexpensive
    simple easy
    large big huge
    few small little limited
    many numerous several multiple various
    whole entire overall full total
    often usually typically generally commonly usual typical common
    existing prior previous earlier current conventional traditional standard
    day daily
    future plan next intend
    aim goal seek purpose attempt
    contain include comprise consist cover span
    produce generate output
    get obtain collect gather
    detect identify recognise recognize
    buy afford
    about around approximately roughly nearly almost
    """.strip().splitlines()
]
# These are judged as numbers, and negations by their own check.
_CHECKED_ELSEWHERE = stems(
    """zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty
    forty fifty percent cent times fold twice double triple half halve x never instead rather"""
)
_OPENS_A_NOUN = r"(?:an?|the|our|its|their|in|on|of|for|with|at|from|by|and|or)"


def unsupported(text: str, source: str) -> list[str]:
    """The words of the text that are not the source's, nor plain, nor like one of the source's."""
    known = stems(source)
    allowed = PLAIN.union(known, _CHECKED_ELSEWHERE, *(group for group in _ALIKE if group & known))
    return [word for word in content_words(text) if stem(word) not in allowed]


def acts_as_verb(word: str, text: str) -> bool:
    """A guess from its ending and its neighbours."""
    word = re.escape(word)
    if re.search(rf"(?i)\b{_OPENS_A_NOUN} {word}\b", text):
        return False
    led = rf"\b(?:we|to|can|may|will|must|should) {word}\b"
    inflected = rf"\b{word}(?:(?<=ed)|(?<=ing)|(?<=s)(?= (?:an?|the)\b))"
    return re.search(f"(?i){led}|{inflected}", text) is not None
