"""The order of the course, from course.toml: the one home of each lesson's number."""

from dataclasses import dataclass

from lessonkit.project import ProblemError, Project, line_at, parse_toml

PATH = "course.toml"


@dataclass(frozen=True)
class Section:
    """A part of the course, or another group of pages."""

    name: str
    title: str  # in English; empty for pages that stand at the top of the navigation
    lessons: tuple[str, ...]
    pages: tuple[str, ...]
    picture: str  # `slug/cell` of its figure on the home page

    @property
    def slugs(self) -> tuple[str, ...]:
        return (*self.lessons, *self.pages)


@dataclass(frozen=True)
class Syllabus:
    sections: tuple[Section, ...]
    optional: frozenset[str]

    @property
    def lessons(self) -> list[str]:
        return [slug for section in self.sections for slug in section.lessons]

    @property
    def slugs(self) -> list[str]:
        return [slug for section in self.sections for slug in section.slugs]

    def number(self, slug: str) -> int | None:
        return self.lessons.index(slug) + 1 if slug in self.lessons else None

    def before(self, slug: str) -> list[str]:
        """The pages that a reader of this one can be expected to know."""
        earlier = self.slugs[: self.slugs.index(slug)] if slug in self.slugs else []
        return [other for other in earlier if other not in self.optional]

    def numbered_title(self, slug: str, title: str) -> str:
        star = " ☆" if slug in self.optional else ""
        return f"{self.number(slug)}. {title}{star}" if self.number(slug) else title


def read_syllabus(project: Project) -> Syllabus:
    source = project.read(PATH)
    table = parse_toml(PATH, source)
    optional = frozenset(table.pop("optional", []))
    sections = tuple(
        Section(
            name,
            part.get("title", ""),
            tuple(part.get("lessons", [])),
            tuple(part.get("pages", [])),
            part.get("picture", ""),
        )
        for name, part in table.items()
    )
    syllabus = Syllabus(sections, optional)
    repeated = {slug for slug in syllabus.slugs if syllabus.slugs.count(slug) > 1}
    for slug in sorted(repeated | (optional - set(syllabus.lessons))):
        line = line_at(source, source.find(f'"{slug}"'))
        raise ProblemError(PATH, line, f"list the lesson {slug} exactly once")
    return syllabus
