"""The HTML report, read as text and opened in a browser."""

import shutil
import sys
from xml.etree import ElementTree

import pytest
from conftest import ROOT, invoke, replace_in
from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
SCRIPT = "<script>document.title = 'ran'</script>"


@pytest.fixture
def browse():
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def opened(path):
            page, fetched = browser.new_page(viewport={"width": 375, "height": 700}), []
            page.on("request", lambda request: fetched.append(request.url))
            page.goto(path.as_uri())
            assert [url for url in fetched if not url.startswith("data:")] == [path.as_uri()]
            assert page.evaluate("[...document.images].every(i => i.naturalWidth > 0 && i.alt)")
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
            assert page.evaluate("document.scripts.length") == 0
            return page

        yield opened
        browser.close()


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    assert (
        invoke("report", "--root", ROOT, "-o", folder / "all.html", "--figures", folder).exit_code
        == 0
    )
    return folder


def words_in(svg):
    return [text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")]


def test_every_picture_is_there_and_korean_stays_text(whole):
    assert {path.stem for path in whole.glob("problem*.svg")} == {
        "problem1.2-lines", "problem1.4-hidden", "problem2.2-boundaries", "problem2.4-boundaries",
        "problem3.2-boundaries", "problem3.2-twins", "problem3.4-regions", "problem4.3-probes",
        "problem5.2-boundaries",
    }  # fmt: skip
    assert "표본 367, 실제 3720, 한 층 상한 4657" in words_in(whole / "problem3.4-regions.svg")
    assert (whole / "all.html").stat().st_size < 5_000_000


def test_the_whole_page_in_a_browser(whole, browse):
    page = browse(whole / "all.html")
    assert page.locator(".verdict dd").first.inner_text() == "8 / 8"
    assert page.locator("img").count() > 30


def test_a_label_stays_text_in_a_browser(home, browse):
    replace_in(home.config, "{ko: 직선, en: a line}", f'"{SCRIPT} \\" $x^$ \\e"')
    invoke("report", "-o", "page.html", "--seeds", 2)
    page = browse(home.root / "page.html")
    assert page.locator("tbody th").first.inner_text() == f'{SCRIPT} " $x^$ \\x1b'
    assert page.title() != "ran"


def test_the_page_is_written_when_there_is_a_difference(home):
    replace_in(home.golden, " 42 ", " 43 ")
    finished = invoke(
        "report", "-o", "out/page.html", "--lang", "en", "--seeds", 3, "--figures", "out"
    )
    assert finished.exit_code == 1
    assert "expected 43, actual 42" in (home.root / "out/page.html").read_text("utf-8")
    assert "Accuracy on 3 other seeds" in words_in(home.root / "out/small.1-seeds.svg")


@pytest.mark.parametrize(
    ("old", "new", "pictures"),
    [
        ("quadrants", "spiral, arms: 9, extra_dimensions: 2", 5),
        ("rate: 0.05", "rate: 1e6", 1),
        ("steps: 400", "steps: 0, head_scale: 0", 5),
    ],
    ids=["many classes", "diverged", "all logits equal"],
)
def test_unusual_problems_get_their_pictures(home, old, new, pictures):
    replace_in(home.config, old, new)
    replace_in(home.config, "    claims:", "    twins: [line, net]\n    claims:")
    assert invoke("report", "-o", "page.html", "--seeds", 1).exit_code == 1
    assert (home.root / "page.html").read_text("utf-8").count("<img") == pictures


def test_without_the_extra_it_says_what_to_install(home, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    finished = invoke("report", "-o", "page.html")
    assert finished.exit_code == 2
    assert "pip install matplotlib jinja2" in finished.stderr


def test_the_page_cannot_replace_a_config(home):
    before = home.config.read_bytes()
    assert invoke("report", "-o", home.config).exit_code == 2
    assert home.config.read_bytes() == before
