"""Pages for the offline site and the books, in which no code runs.

What only the live site can do carries the class `live-only`, and is left out. So are a
playground's instructions and tasks; its title and its still picture stay.
"""

from lessonkit.pages.render import BLOCK_MARK


def without_live_parts(html: str) -> str:
    """Takes converted Markdown, in which blocks are still marks."""
    import bs4  # slow to import, and no other build needs it

    soup = bs4.BeautifulSoup(html, "html.parser")
    for part in soup.select(".live-only, .playground > :not(.admonition-title)"):
        if part.has_attr("class") or not BLOCK_MARK.fullmatch(str(part)):
            part.extract()
    return str(soup)
