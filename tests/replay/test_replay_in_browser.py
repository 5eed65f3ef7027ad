"""The replay page in a real browser: it shows each step, and its controls work at any size."""

import shutil

import pytest
from page_reader import plain, read_steps
from support import eventually, example, slow

import cpmodel
from cpmodel.output import palette
from cpmodel.replay.page import replay_page

pytestmark = slow

(SMALL,) = cpmodel.generate(givens=36, seed=85)
CEILING = cpmodel.search_tree(SMALL, "dfs:ceiling")
ENDING = len(CEILING.nodes)  # the index of its last step
PHONE = (390, 720)
PROJECTOR = (1024, 768)
WIDE = (1920, 1080)


@pytest.fixture(scope="module")
def chromium():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs chromium and chromedriver")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    # Its sandbox does not run as root, as in a container. The pages are our own.
    for flag in ("headless", "no-sandbox", "disable-dev-shm-usage"):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


class Page:
    """An open page. `page[selector]` is the first element that matches."""

    def __init__(self, driver, steps):
        self.driver = driver
        self.steps = steps

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def __getitem__(self, selector):
        return self.all(selector)[0]

    def actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    def press(self, *names):
        """Each is a character, or the name of a key, such as "LEFT"."""
        from selenium.webdriver import Keys

        keys = [getattr(Keys, name, name) for name in names]
        self.actions().send_keys(*keys).perform()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return [plain(words) for words in self.driver.execute_script(script, selector)]

    def boxes(self, *selectors):
        """Where these elements are in the window."""
        script = "return arguments[0].map(s => document.querySelector(s).getBoundingClientRect())"
        return self.driver.execute_script(script, selectors)

    def box(self, selector):
        return self.boxes(selector)[0]

    def step(self):
        return int(self["#slider"].get_property("value"))

    def check_shows(self, index):
        """The words, the board and the tree are all those of this step."""
        step = self.steps[index]
        nodes = len(self.steps) - 1
        assert self.step() == index
        assert len(self.all(".seen")) == min(index + 1, nodes)
        if index < nodes:
            assert self["#count"].text == f"Step {index + 1} of {nodes}"
        assert self.texts("#sentence, #working p") == [step.sentence, step.sum, *step.notes]
        assert self.texts("[data-part=totals] text") == step.totals
        digits = self.texts("[data-part=cells] text:not([data-part=term])")
        expected = []
        for cell in step.board:
            expected += cell.left | cell.struck | cell.boxed
        assert sorted(map(int, digits)) == sorted(expected)


@pytest.fixture
def open_page(chromium, tmp_path):
    """Opens a tree's page, or other HTML that holds it. No error may reach the console."""

    def opened(tree, size=PROJECTOR, html=None):
        page = replay_page(tree)
        path = tmp_path / "page.html"
        path.write_text(html or page, encoding="utf-8")
        width, height = size
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        chromium.get(path.as_uri())
        return Page(chromium, read_steps(page))

    yield opened
    assert chromium.get_log("browser") == []


def test_each_key_goes_to_its_step(open_page):
    page = open_page(CEILING)
    improvements = [node.index for node in CEILING.nodes if node.improved]
    page.check_shows(0)
    for keys, index in [
        (["LEFT"], 0),
        (["RIGHT", "RIGHT", "PAGE_DOWN", "LEFT"], 2),
        (["END", "RIGHT"], ENDING),
        (["PAGE_UP", "UP"], CEILING.nodes[-1].parent),
        (["HOME", "b", "B"], improvements[1]),
    ]:
        page.press(*keys)
        page.check_shows(index)


def test_the_page_lists_its_keys(open_page):
    page = open_page(CEILING)
    listed = {key.text for key in page.all("kbd")}
    assert listed == {"←", "→", "PgUp", "PgDn", "Space", "B", "↑", "Home", "End"}
    assert page.box("#keys")["bottom"] <= PROJECTOR[1]


def test_the_slider_and_clicks_on_the_tree_go_to_a_step(open_page):
    page = open_page(CEILING, WIDE)
    assert not page["#map"].is_displayed()
    page["#slider"].click()
    middle = page.step()
    assert middle in (ENDING // 2, ENDING // 2 + 1)
    page.press("RIGHT")  # one step, though the slider now has the keys too
    page.check_shows(middle + 1)
    for index in (13, 4):  # one that is yet to come, and one that has been
        symbol = page[f"[data-part=nodes] > g:nth-child({index + 1}) > g > :first-child"]
        page.actions().click(symbol).perform()
        page.check_shows(index)


def test_the_page_plays_to_the_ending(open_page):
    page = open_page(CEILING)
    page["#speed option:last-child"].click()
    page.press("SPACE")
    eventually(lambda: page.step() == ENDING)
    assert page["#play"].text == "Play"
    assert page["#best"].text == "2857"


def test_space_presses_the_button_in_focus(open_page):
    page = open_page(CEILING)
    page["#next"].click()
    page.press("SPACE")
    page.check_shows(2)
    assert page["#play"].text == "Play"

    page["#play"].click()
    assert page["#play"].text == "Pause"
    page.press("SPACE")  # once, and not both as a key and as a click
    assert page["#play"].text == "Play"


def test_the_keys_work_after_the_speed_menu_is_closed_unchanged(open_page):
    page = open_page(CEILING)
    page.actions().click(page["#speed"]).perform()
    page.press("ESCAPE")
    assert page.driver.switch_to.active_element == page["#speed"]
    page.press("RIGHT", "DOWN", "RIGHT")
    page.check_shows(2)
    assert page["#speed"].get_property("value") == "1"


def test_the_ending_says_what_was_proved_and_disables_next(open_page):
    page = open_page(CEILING)
    page.press("END", "LEFT")
    page["#next"].click()
    page.check_shows(ENDING)
    assert page["#sentence"].text == "Score 2857, proved optimal."
    assert not page["#next"].is_enabled()
    page.press("LEFT")  # the button that had the focus has not taken the keys with it
    assert page["#next"].is_enabled()


@pytest.mark.parametrize("size", [PHONE, PROJECTOR, WIDE])
@pytest.mark.parametrize("solver", ["dfs", "dfs:ceiling"])
def test_the_board_the_sentence_and_next_share_the_screen_and_hold_still(open_page, size, solver):
    tree = cpmodel.search_tree(example("puzzle")[0], solver, max_nodes=22)
    page = open_page(tree, size)
    board, button, footer = page.boxes("#board", "#next", "footer")
    assert board["top"] >= 0
    assert button["bottom"] <= size[1]
    assert page.box("html")["width"] <= size[0]
    for _ in page.steps:
        *still, story, sentence, total = page.boxes(
            "#board", "#next", "#story", "#sentence", "#sum"
        )
        assert still == [board, button]
        assert sentence["bottom"] <= story["bottom"]
        assert total["bottom"] <= footer["top"]
        page.press("RIGHT")


@pytest.mark.parametrize("size", [PROJECTOR, WIDE])
def test_the_first_step_can_be_read_without_scrolling(open_page, size):
    page = open_page(CEILING, size)
    for part in (page["#story"], page["#working"]):
        assert part.get_property("scrollHeight") == part.get_property("clientHeight")


def test_a_projector_gets_large_type(open_page):
    page = open_page(CEILING, PROJECTOR)
    size = page["#sentence"].value_of_css_property("font-size")
    assert float(size.removesuffix("px")) > 19
    assert page.box("#board")["width"] > 480


def test_a_large_tree_follows_the_step_and_has_a_map(open_page):
    tree = cpmodel.search_tree(example("puzzle")[0], "dfs:propagate")
    page = open_page(tree)
    page.press("END", "LEFT")
    page.check_shows(1999)
    page["#map"].click()
    assert 0 < page.step() < 1999
    page.check_shows(page.step())
    pane = page.box("#tree")
    cursor = page.box("[data-part=cursor]")
    assert pane["left"] < cursor["left"] < pane["right"]
    assert pane["top"] < cursor["top"] < pane["bottom"]


def test_the_pictures_follow_the_theme(open_page):
    page = open_page(CEILING)
    inks = set()
    for _ in range(2):
        inks.add(page[f'#board text[fill="{palette.INK}"]'].value_of_css_property("fill"))
        page["#theme"].click()
    assert inks == {f"rgb{tuple(bytes.fromhex(ink[1:]))}" for ink in palette.THEMES["ink"]}


def test_a_puzzles_name_stays_text_in_the_page(open_page):
    name = "</title></script><img src=x onerror=\"document.title='a'\"> <!-- $title &amp;"
    page = open_page(CEILING, html=replay_page(CEILING, name))
    assert page.driver.title == f"dfs:ceiling on {name}"
    assert page["h1"].text == page.driver.title
    assert not page.all("img")
    page.check_shows(0)


def test_the_frame_of_a_notebook_steps(open_page):
    page = open_page(CEILING, html="<meta charset=utf-8>" + CEILING._repr_html_())
    page.driver.switch_to.frame(0)
    page["#next"].click()
    page.press("RIGHT")
    page.check_shows(2)


@pytest.mark.parametrize("name", ["clash", "infeasible"])
def test_a_search_with_no_node_has_only_its_ending(open_page, name):
    page = open_page(cpmodel.search_tree(example(name)[0]))
    page.press("RIGHT", "SPACE", "b", "UP")
    page.check_shows(0)
    assert page["#sentence"].text.endswith("the answer is -1.")
    assert not page["#next"].is_enabled()
