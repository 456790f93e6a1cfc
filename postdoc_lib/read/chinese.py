"""What differs in Chinese text: no spaces, wide punctuation, and the shape of names."""

import re
from collections.abc import Iterator

from postdoc_lib.model.words import HAN

_WIDE = f"{HAN}\u3001-\u30ff\uff01-\uff60"
WIDE = re.compile(f"[{_WIDE}]")
"""A Chinese or Japanese character or punctuation mark."""
_CLOSERS = "”’」』）》)"
_WIDENED = str.maketrans(",;:?!.", "，；：？！。")
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏"
    "吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵"
    "万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝"
    "包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤"
    "穆卓古吉缪简车项连褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫"
    "寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝贡司洪赖萧"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蔣葉蘇呂盧鍾譚陸賴蕭"
)
# From the name that an address is best known by to the least telling.
_INSTITUTIONS = (
    "大[学學]",
    "研究所",
    "[医醫]院",
    "公司",
    "(研究|科学)院",
    "[学學]院",
    "中心|实验室",
)


def set_solid(text: str) -> str:
    """Without the spaces of justified lines, and with wide marks where a journal has narrow."""
    text = re.sub(f"(?<=[{_WIDE}]) | (?=[{_WIDE}])", "", text)
    narrow = f"(?<=[{HAN}])[,;:?!] ?|[,;:] ?(?=[{HAN}])|(?<=[{HAN}{_CLOSERS}])\\.$"
    return re.sub(narrow, lambda mark: mark[0].strip().translate(_WIDENED), text)


def sentence_ends(text: str) -> Iterator[int]:
    """Science journals often end a sentence with a dot, and put no space after it."""
    if text.isascii():
        return
    stop = (
        f"[。！？]+[{_CLOSERS}]*(?![，、；的])|(?<=[{HAN}]) ?(?:[?!]|\\.(?![a-z.]))"
        f"|(?<=[%)）\\]a-zA-Z])\\.(?= ?[{HAN}])|(?<=[^.\\s]{{2}}\\d)\\.(?= ?[{HAN}])"
    )
    yield from (end.end() for end in re.finditer(f"(?:{stop}) *", text))


def chinese_names(text: str) -> list[str]:
    """The people in a line that lists nothing else."""
    text = re.sub(
        r"^\s*(作\s*者|姓\s*名|研\s*究\s*生|学\s*生|申请人|报告人)\w{,2}\s*[：:]?", "", text
    )
    text = re.sub(r"[（(].*?[)）]|[\d*+]", " ", text)
    # A name of two characters is spread to the width of three.
    text = re.sub(r"(?<!\w)(\w)\s+(\w)(?!\w)(?:\s+(\w)(?!\w)(?!\s+\w(?!\w)))?", r"\1\2\3", text)
    names = re.findall(r"[^\s,，、;；]+", text)
    shaped = all(re.fullmatch(f"[{HAN}]{{2,3}}|(欧阳|司马|上官|诸葛)..", name) for name in names)
    known = sum(name[0] in _SURNAMES for name in names)
    return names if shaped and known > 0.6 * len(names) else []


def chinese_institution(address: str) -> str:
    found = (re.search(f"[{HAN}]{{2,}}?({ending})", address) for ending in _INSTITUTIONS)
    return next((name[0] for name in found if name), "")
