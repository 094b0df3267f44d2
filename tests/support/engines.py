"""Starts Firefox and WebKit, which Playwright can only drive in builds of its own.

Firefox speaks Marionette, so it needs no geckodriver. WebKit is driven by Selenium.
Each has a dead port as its proxy, so it reaches nothing but this machine.
"""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
from selenium import webdriver

from tests.support.processes import free_port, missing, require_program
from tests.support.windows import MarionetteWindow, SeleniumWindow


@contextmanager
def firefox(folder):
    """It blocks cross-site cookies, which denies all storage to a frame."""
    program = _require_on_linux("firefox-esr", "firefox")
    # Installed on Linux only.
    from marionette_driver.errors import MarionetteException
    from marionette_driver.marionette import Marionette

    with _dead_port() as proxy_port:
        preferences = {
            "network.cookie.cookieBehavior": 1,
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": proxy_port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": proxy_port,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.forceResolve": "127.0.0.1",
            "ui.prefersReducedMotion": 1,  # Animating without a GPU is slow.
        }
        driver = Marionette(
            app="fxdesktop",
            bin=program,
            port=free_port(),
            headless=True,
            prefs=preferences,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        with _quitting(driver.cleanup, driver.instance.runner.process_handler.pid):
            driver.start_session()
            yield MarionetteWindow(driver, MarionetteException)


@contextmanager
def webkit(folder):
    program = _require_on_linux("WebKitWebDriver")
    with _screen() as display, _dead_port() as proxy_port:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": display,
            "http_proxy": f"http://127.0.0.1:{proxy_port}",
            "https_proxy": f"http://127.0.0.1:{proxy_port}",
            "no_proxy": "127.0.0.1,localhost",
        }
        service = webdriver.WebKitGTKService(
            program, free_port(), str(folder / "webkit.log"), env=environment
        )
        driver = webdriver.WebKitGTK(service=service)
        with _quitting(driver.quit, service.process.pid):
            yield SeleniumWindow(driver)


def _require_on_linux(*names):
    if sys.platform != "linux":
        missing(names[-1], "its run needs Linux")
    return require_program(*names)


@contextmanager
def _dead_port():
    """Held, so that nothing else takes it, and not listened on, so that it refuses everything."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = [require_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def _quitting(quit_browser, pid):
    """A browser's child processes outlive it for a while, unless they are ended too."""
    try:
        yield
    finally:
        children = []
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(pid).children(recursive=True)
        quit_browser()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
