import re
import subprocess
import sys

from games.refusals import Reason
from tests.support.processes import ROOT, clean_environment

PROTOCOL = (ROOT / "docs/protocol.md").read_text()


def test_the_protocol_pages_bot_plays_a_game(server):
    bot = re.search(r"```python\n(.*?)```", PROTOCOL, re.DOTALL)[1]
    command, environment = [sys.executable, "-c", bot, server.url], clean_environment(no_proxy="*")
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert re.fullmatch(r"(won|stuck) \d+\n", done.stdout), done.stderr


def test_every_error_code_and_every_setting_is_documented():
    assert [reason for reason in Reason if f"`{reason}`" not in PROTOCOL] == []
    source = "".join(path.read_text() for path in (ROOT / "pyramid_site").glob("*.py"))
    operating = (ROOT / "docs/operating.md").read_text()
    assert {
        name for name in re.findall(r'"(PYRAMID_\w+)"', source) if name not in operating
    } == set()
