"""One small stylesheet in place of the theme's, and none that blocks the first paint.

Rules that can match nothing are dropped. A page carries inline the rules for what comes
before its first section, and links the whole sheet at that point, so that a browser
paints the first screen while it fetches the rest.
"""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import tinycss2

from lessonkit.reuse import remembered

SHEET = "assets/course.css"
LINKS = re.compile(r'(?:<link rel="stylesheet"[^>]*>\s*)+')
TAG_OR_CLASSES = re.compile(r'<([a-z]\w*)|\bclass="([^"]*)"')
ATTRIBUTE = re.compile(r"\s([a-z-]+)(?==)")
# What a first paint can do without: pointing, printing, the search and the menus.
NOT_AT_FIRST = re.compile(
    r":hover|:focus|:active|:target|:checked|scrollbar|@media (print|\(prefers-red)"
    r"|\.md-nav|\.md-sidebar_|\.search |dialog|\[src\$=|\.md-typeset [ou]l"
)
UNSEEN = re.compile(  # declarations that change nothing in a still picture
    r"(?<=[{;]) ?(transition|cursor|outline|pointer-events|scroll-|will-change|-moz-"
    r"|-webkit-tap|-webkit-print|color-adjust)[^;{}]*(;|(?=}))"
)
EMPTY_RULE = re.compile(r"(?<=[{}])[^{}]+\{ ?\}")
MENUS = ".md-sidebar__inner{display:%s}"  # hidden until their rules have come
OPENING = re.compile(r"<h1(?s:.*?)(?:^<p>.+</p>\n)+", re.MULTILINE)
SET_BY_SCRIPT = {".js", "[data-md-color-scheme", "[hidden"}


@dataclass(frozen=True)
class Rule:
    """One selector of a rule; or a whole at-rule that has none, such as @font-face."""

    within: tuple[str, ...]  # the @media and @supports rules around it
    selector: str
    body: str
    origin: tuple[int, int]  # the line and column of the rule
    needs: frozenset[str]  # tags, `.classes` and `[attributes` without which it is idle


def requirements(selector: list[Any]) -> Iterator[str]:
    """What stands inside :is() or :not() is passed over, which keeps the rule."""
    for before, token in zip([None, *selector], selector, strict=False):
        if token.type == "ident" and before != ":":
            yield ("." if before == "." else "") + token.value
        elif token.type == "[] block":
            yield f"[{token.content[0].value}"
            if token.content[-1].value == "rtl":
                yield "right-to-left"


def compact(tokens: list[Any]) -> str:
    return " ".join(tinycss2.serialize(tokens).split())


def read_rules(nodes: list[Any], within: tuple[str, ...] = ()) -> Iterator[Rule]:
    for node in nodes:
        origin = node.source_line, node.source_column
        if node.type == "qualified-rule":
            selectors: list[list[Any]] = [[]]
            for token in node.prelude:
                selectors.append([]) if token == "," else selectors[-1].append(token)
            body = compact(node.content)
            for each in selectors:
                needs = frozenset(requirements(each))
                yield Rule(within, compact(each), body, origin, needs)
        elif node.type == "at-rule" and node.content is not None:
            opening = f"@{node.at_keyword} {compact(node.prelude)}"
            if node.at_keyword in ("media", "supports"):
                inner = tinycss2.parse_rule_list(node.content, skip_comments=True)
                yield from read_rules(inner, (*within, opening))
            else:
                yield Rule(within, opening, compact(node.content), origin, frozenset())


@functools.lru_cache(maxsize=2)
def parse(css: str) -> tuple[Rule, ...]:
    return tuple(read_rules(tinycss2.parse_stylesheet(css, skip_comments=True)))


def write(rules: list[Rule]) -> str:
    text = []
    for within, neighbours in itertools.groupby(rules, lambda rule: rule.within):
        text += [f"{opening}{{" for opening in within]
        for (_, body), same in itertools.groupby(
            neighbours, attrgetter("origin", "body")
        ):
            text.append(f"{','.join(rule.selector for rule in same)}{{{body}}}")
        text.append("}" * len(within))
    return "".join(text)


def without_idle_variables(css: str) -> str:
    """The theme keeps dozens of icons and colours in variables."""
    read = set(re.findall(r"var\(\s*(--[\w-]+)", css))
    declaration = r"""(?<=[{; ])(--md-[\w-]+):(?:[^;}'"]|'[^']*'|"[^"]*")*;?"""
    return re.sub(declaration, lambda m: m[0] if m[1] in read else "", css)


def names_in_html(html: str) -> frozenset[str]:
    names = {f"[{name}" for name in ATTRIBUTE.findall(html)} | SET_BY_SCRIPT
    for tag, classes in set(TAG_OR_CLASSES.findall(html)):
        names |= {tag, *(f".{name}" for name in classes.split())}
    return frozenset(names)


@remembered
def names_in_script(source: str) -> set[str]:
    """Any word of a script may be a name that it gives to an element."""
    words = set(re.findall(r"[A-Za-z][\w-]*", source))
    return {mark + word for word in words for mark in ("", ".")}


def whole_sheet(css: str, names: frozenset[str]) -> str:
    """Scripts set attributes under other spellings, so any attribute may be in use."""
    rules = [
        rule
        for rule in parse(css)
        if all(need in names or need[0] == "[" for need in rule.needs)
    ]
    return without_idle_variables(write(rules)) + MENUS % "block"


@functools.lru_cache(maxsize=256)
def first_screen_rules(css: str, names: frozenset[str]) -> str:
    rules = [
        rule
        for rule in parse(css)
        if rule.needs <= names
        and not rule.selector.startswith("@")
        and not any(map(NOT_AT_FIRST.search, (rule.selector, *rule.within)))
    ]
    needed = without_idle_variables(UNSEEN.sub("", write(rules)))
    return EMPTY_RULE.sub("", needed) + MENUS % "none"


def restyled(html: str, css: str, url: str) -> str:
    """The page with its rules inline, and its one link where the first screen ends."""
    if "</head>" not in html:
        return html
    link = f'<link rel="stylesheet" href="{url}">'
    head, _, body = html.partition("</head>")
    opening = OPENING.search(body)
    if not opening:
        return f"{LINKS.sub(link, head)}</head>{body}"
    first, rest = body[: opening.end()], body[opening.end() :]
    inline = first_screen_rules(css, names_in_html(f"<html>{first}"))
    head = LINKS.sub(lambda _: f"<style>{inline}</style>", head)
    return f"{head}</head>{first}{link}{rest}"
