"""Whatever the course teaches, searching for it puts the page that teaches it first."""

import ast
import re

import pytest
from playwright.sync_api import expect

from lessonkit.pages.glossary import read_terms
from lessonkit.project import LANGUAGES, url_prefix
from tests.course import PROJECT, SYLLABUS, finished_run, page
from tests.oracles import ROOT

FIRST_HITS = """async (queries) => {
  const input = document.querySelector(".search input");
  const hits = {};
  for (const query of queries) {
    input.value = query;
    await input.oninput();
    const link = document.querySelector(".search a");
    hits[query] = link && link.origin + link.pathname;
  }
  return hits;
}"""
REPORTED = {
    "k-means": ["k均值", "K均值聚类", "kmeans", "Ｋ－ｍｅａｎｓ"],
    "logistic-regression": ["sigmoid函数"],
    "vectorization": ["向量化"],
    "supervised-learning": ["监督学习"],
    "large-data": ["随机梯度下降"],
    "learning-rate": ["learning rate", "学习率"],
    "what-is-ml": ["nearest_neighbour", "knn", "k-NN", "KNN算法"],
    "cost-function": ["compute_cost"],
    "multiple-features": ["归一化"],
    "gradient-descent": ["梯度下降"],
    "normal-equation": ["正规方程"],
    "simultaneous-update": ["同步更新"],
    "cocktail-party": ["鸡尾酒"],
    "overfitting": ["overfitting"],
    "mistakes": ["ex1", "EX1"],
}
# Other names, other spellings, slips, lesson numbers, and words inside other words.
AS_TYPED = {
    "en": {
        "overfitting": ["regularisation", "what is overfitting", "high variance"],
        "multiple-features": ["normalize", "z-score"],
        "what-is-ml": ["nearest neighbor"],
        "gradient-descent": ["gradiant descent"],
        "cost-function": ["loss function", "MSE", "lesson 5"],
        "large-data": ["SGD"],
        "mistakes": ["nan"],
        "review": ["save progress"],
    },
    "zh": {
        "cost-function": ["损失函数", "异常值", "第5课", "第五课"],
        "from-scratch": ["第十课"],
        "neural-networks": ["第二十一课"],
        "classification-metrics": ["查全率", "精确率和召回率"],
        "logistic-regression": ["逻辑斯蒂回归", "对数几率回归"],
        "pca": ["主成份分析"],
        "backpropagation": ["bp"],
        "learning-rate": ["学习率太大怎么办"],
        "setup": ["清华镜像", "中文乱码"],
        "review": ["导出进度"],
    },
}


def bare(name):
    return re.sub(r"^the\s|[\W_]", "", name.lower())


def taught_functions():
    """Those of the package, each at the first lesson that shows it unfolded."""
    modules = [ast.parse(p.read_bytes()) for p in ROOT.glob("src/mlsteps/*.py")]
    names = {n.name for m in modules for n in m.body if isinstance(n, ast.FunctionDef)}
    for slug in SYLLABUS.lessons:
        lesson = page("en", slug)
        for part in lesson.parts:
            if part.kind == "code" and not part.label and lesson.is_open(part.line):
                code = finished_run(slug).cells[part.text].code["en"]
                for name in names.intersection(re.findall(r"^def (\w+)", code, re.M)):
                    yield name, slug


def everything_taught():
    """Where a title and a term are the same words, the title's lesson is wanted."""
    claims = [
        (page(language, slug).headings[0].text, slug)
        for language in LANGUAGES
        for slug in SYLLABUS.lessons
    ]
    claims += [(slug, slug) for slug in SYLLABUS.lessons]
    for language in LANGUAGES:
        terms = read_terms(PROJECT, SYLLABUS, language)
        claims += [(name, term.slug) for term in terms for name in term.names]
    claims += taught_functions()
    owners = {bare(name): slug for name, slug in reversed(claims)}
    return {name: owners[bare(name)] for name, _ in claims}


def open_search(visit, path):
    reader = visit(path)
    reader.locator(".search-open").click()
    return reader


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_that_teaches_it_comes_first(visit, base, language):
    wanted = {query: slug for slug in REPORTED for query in REPORTED[slug]}
    typed = AS_TYPED[language]
    wanted |= {query: slug for slug in typed for query in typed[slug]}
    for name, slug in everything_taught().items():
        spaced = re.sub(r"(?<=[\u4e00-\u9fff])", " ", name.replace("_", " "))
        wanted |= dict.fromkeys([name, name.upper(), bare(name), spaced], slug)
    reader = open_search(visit, f"{url_prefix(language)}setup/")
    reader.wait_for_function("window.searchIndex")
    hits = reader.evaluate(FIRST_HITS, list(wanted))
    start = base + url_prefix(language)
    assert {q: hit for q, hit in hits.items() if hit != f"{start}{wanted[q]}/"} == {}


def test_pasted_text_is_searched_and_enter_opens_its_own_hit(visit, base):
    reader = open_search(visit, "")
    reader.keyboard.insert_text("过拟合")
    expect(reader.locator(".search a").first).to_contain_text("过拟合")
    reader.get_by_role("searchbox").fill("正规方程")
    reader.keyboard.press("Enter")
    reader.wait_for_url(base + "normal-equation/")


def test_no_snippet_shows_a_quiz(site):
    index = (site / "assets/search.en.js").read_text(encoding="utf-8")
    sources = (PROJECT.read(f"docs/en/{slug}.md") for slug in SYLLABUS.lessons)
    questions = re.findall(r'^!!! quiz "([\w ,.?]{40})', "\n".join(sources), re.M)
    assert len(questions) > 20 and not [q for q in questions if q in index]


@pytest.mark.parametrize("file", ["**/search.js", "**/search.en.js"])
def test_a_failed_load_is_tried_again(visit, file):
    reader = visit("en/setup/")
    reader.route(file, lambda route: route.abort())
    reader.keyboard.press("/")
    expect(reader.locator(".search p")).to_contain_text("could not be loaded")
    reader.unroute(file)
    reader.get_by_role("searchbox").fill("mirror")
    expect(reader.locator(".search a").first).to_contain_text("The download is slow")


def test_the_search_works_in_other_browsers(other_browser):
    other_browser.goto("setup/")
    other_browser.click(".search-open")
    other_browser.type(".search input", "清华镜像")
    other_browser.find(".search li:first-child a[href$='setup/#mirror'] mark")
