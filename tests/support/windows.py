"""One way to play in Firefox and in WebKit, with a real mouse and real keys."""

from selenium.common import WebDriverException
from selenium.webdriver import ActionChains

from tests.support.processes import eventually

PATIENCE_SECONDS = 60


class Window:
    """What the two drivers have in common. `error` is the base of a driver's exceptions."""

    def __init__(self, driver, error):
        self.driver, self._error = driver, error

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector):
        return self._retry(selector, lambda element: None)

    def click(self, selector):
        self._retry(selector, lambda element: element.click())

    def expect_text(self, selector, text):
        def check(element):
            assert text in element.text

        self._retry(selector, check)

    def play(self, moves):
        for name in "+".join(moves).split("+"):
            selector = "[data-stock]" if name in ("draw", "recycle") else f'[data-card="{name}"]'
            self._retry(selector, self._click_card)

    def _click_card(self, element):
        element.click()

    def _retry(self, selector, action):
        """Until the element is there, and the action works on it."""
        failures = []

        def attempt():
            try:
                element = self.driver.find_element("css selector", selector)
                action(element)
            except (self._error, AssertionError) as failure:
                failures.append(failure)
                return None
            return element

        try:
            return eventually(attempt, PATIENCE_SECONDS)
        except AssertionError:
            raise failures[-1] from None


class MarionetteWindow(Window):
    def goto(self, url):
        self.driver.navigate(url)

    def enter_frame(self, element):
        """None is the top page."""
        self.driver.switch_to_frame(element)

    def press(self, *keys):
        """Together, at whatever has the focus."""
        chord = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            chord.key_down(key)
        for key in reversed(keys):
            chord.key_up(key)
        chord.perform()

    def _click_card(self, element):
        """An element's own click waits 200 ms to see whether a page loads."""
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.click(element).perform()


class SeleniumWindow(Window):
    def __init__(self, driver):
        super().__init__(driver, WebDriverException)

    def goto(self, url):
        self.driver.get(url)

    def enter_frame(self, element):
        self.driver.switch_to.frame(element)

    def press(self, *keys):
        chord = ActionChains(self.driver)
        for key in keys:
            chord.key_down(key)
        for key in reversed(keys):
            chord.key_up(key)
        chord.perform()
