"""The words that tables use. They are evidence: the numbers have the last say."""

import re
from enum import IntEnum


class Label(IntEnum):
    """How strongly a cell's text claims that its row is a summary."""

    NONE = 0
    REPEATED = 1  # "Average" in many rows: a category, or the mean of each group
    HINT = 2  # "Sum Li", "Max", or one "Average" in a column of grades
    STATISTIC = 3
    REPEATED_TOTAL = 4
    TOTAL = 5
    SUBTOTAL = 6


MISSING = {
    "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "*", "?", "…", "<na>",
    ".", "..", "...", "-", "--", "–", "—", "——", "/", "缺失", "无", "暂无",
}  # fmt: skip
YES = {"yes", "y", "true", "t", "是", "对", "真", "有", "ja", "wahr", "oui", "vrai"}
YES |= {"sí", "si", "sim", "да", "はい", "✓", "✔", "√"}
NO = {"no", "n", "false", "f", "否", "不是", "错", "假", "没有", "nein", "falsch"}
NO |= {"non", "faux", "não", "nee", "нет", "いいえ", "✗", "✘", "×"}

TOTALS = (
    r"(?:grand ?)?total[es]?|sum|summe|(?:ins)?gesamt|somme|suma|soma|totaal|итого"
    r"|всего|합계|σ|∑|[合总總共累][计計]|[总總]和|总数|总额|求和|汇总|全国"
)
STATISTICS = (
    r"mean|average|avg|median|std\.?(?: ?dev\.?)?|st\.? ?dev\.?|s\.d\.|variance|count"
    r"|standard (?:deviation|error)|m(?:in|ax)imum|skew(?:ness)?|kurtosis|mittelwert"
    r"|durchschnitt|moyenne|promedio|среднее|平均[值数分]?|均[值分]|中位数|众数|方差"
    r"|最[大小高低][值分]?|标准[差误]|极差|计数|样本[量数]|变异系数|[偏峰]度"
    r"|\d+(?:st|nd|rd|th) (?:percent|quart)ile|(?:upp|low)er quartile|满分"
)
SUBTOTALS = r"sub-? ?totals?|zwischensumme|sous-total|小[计計]"
HINTS = (
    r"n|sd|se|sem|cv|iqr|var|all|overall|range|mode|media|média|world|global|national"
    r"|target|last year|人数|全[部体省市年球]|世界|目标值?|[上去]年同期"
)
# What a label ends in, after the name of a group or of a method: "Class A average".
TOTAL_ENDS = (
    " total",
    " totals",
    " subtotal",
    " subtotals",
    "合计",
    "总计",
    "小计",
    "汇总",
)
STATISTIC_ENDS = (" mean", " average", " median", "平均", "均值", "均分", "位数")
ASIDE = r" ?(?:\(.*\))? ?[:.]?"
LABELS = {
    Label.SUBTOTAL: rf"({SUBTOTALS}){ASIDE}|.+(?:{'|'.join(TOTAL_ENDS)}){ASIDE}"
    r"|subtotal .*",
    Label.TOTAL: rf"({TOTALS}){ASIDE}",
    Label.STATISTIC: rf"({STATISTICS}){ASIDE}|.+(?:{'|'.join(STATISTIC_ENDS)}){ASIDE}",
    Label.HINT: rf"(?:{HINTS}){ASIDE}"
    rf"|.*(?<![a-z])(?:{TOTALS}|{STATISTICS}|min|max)(?![a-z]).*",
}
LABEL_PATTERNS = {label: re.compile(pattern) for label, pattern in LABELS.items()}

GRADE = re.compile(r"(?i)good|poor|fair|bad|excellent|high|low|(above|below) average")
REMARKS = re.compile(
    r"(?i).*(note|notiz|nota|remar[kq]|[ck]omment|coment|merkung|memo|observa|descr"
    r"|unnamed|备注|備[注考]|说明|注释|附注|примеч).*"
)
# These names always mean an identifier. The next may also name a measurement, as
# "index" or "room number" do, so their values must be whole and all different.
IDENTIFIER = re.compile(
    r"(?i:#|№|idx|unnamed: 0|(.*[ _.-])?(id|zip|zip ?code|post ?code|phone|ticket)"
    r"|sku|isbn|bar ?code|身份证"
    r"|id[ _].*|.*([序编編学工账单证番]号|[代编]码|邮编|电话|手机号))|.*[a-z]I[dD]"
    r"|.*(?![ -~]).I[dD]"
)
CONTACT = re.compile(  # identifiers if their numbers are long: "mobile" may be sales
    r"(?i)tel\.?|.*(phone|mobile|contact|account|fax|手机|联系|qq).*"
)
AMOUNT = re.compile(
    r"(?i)(.*[ _])?(price|cost|rent|salary|amount|revenue)s?( ?\(.*\))?"
    r"|.*(价格|[总单售房]价|租金|金额|工资)(\(.*\)|（.*）)?"
)
NUMBERING = re.compile(
    r"(?i)index|row|obs|case|s/?n|stt|subject|participant|serial.*|rownames|.*号|번호"
    r"|(.*[ _.-])?(no|nr|n°|nº|num|number|nummer|n[uú]m[eé]ro|code|c[oó]digo)\.?"
    r"|(?-i:.*[a-z](No|Number))"
    r"|(user|customer|student|passenger|order|row|item)id"
)
STEPS = re.compile(  # measurements that often run 1, 2, 3
    r"(?i)[a-z]\d*|x_\d+|.*(hour|day|week|month|quarter|year|time|age"
    r"|[时天日周月季年龄]).*"
)
DAY_NAME = re.compile(r"(?i)(.*[ _])?date([ _].*)?|.*日期")
DATE_NAME = re.compile(r"(?i).*(date|month|period|quarter|日期|月|时间|季度).*")
KNOWN_UNIT = re.compile(
    r"[kmcdμ]?(m[23]?|g|l|w|wh)|k|lb|oz|ft|in|mi|sq ?ft|°[cf]?|[kmgt]b|min|h|hr|hour"
    r"|day|sec|week|month|year|ton|mph|km/h|[千公毫厘]?[克米斤里升]|吨|平方?米?|亩|公顷"
    r"|小时|分钟|秒|天|周|个月|年|岁"
)
ORDINAL_UNITS = {"号", "班", "组", "栋", "st", "nd", "rd", "th"}


def find_label(text: str) -> tuple[Label, str]:
    """The claim of a cell in lower case, and the word that makes it."""
    text = re.sub(r"(?<![ -~]) +", "", text).strip("*【】[] ")
    for label, pattern in LABEL_PATTERNS.items():
        if found := pattern.fullmatch(text):
            return label, found[1] or "" if pattern.groups else ""
    return Label.NONE, ""
