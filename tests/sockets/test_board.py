import re

from tests.support.processes import eventually


def test_a_groups_board_is_only_for_its_members(server, visit):
    group = visit(server, "Maker").make_group()
    for outsider in (visit(server), visit(server, "Outsider")):
        board = outsider.connect(f"/ws/leaderboard/daily?group={group}")
        assert board.receive()["error"] == "not_found"
        assert (board.close_code(), len(board.received)) == (4404, 1)


def test_a_member_who_is_removed_hears_no_more_of_the_group(server, visit):
    maker, member = visit(server, "Maker"), visit(server, "Member")
    group = maker.make_group(member)
    board = member.connect(f"/ws/leaderboard/daily?group={group}")
    assert board.receive()["entries"] == []
    (membership,) = re.findall(r"\?remove=(\d+)", maker.page(f"/groups/{group}"))
    maker.submit(f"/groups/{group}", action="remove", member=membership)
    maker.win_daily()
    eventually(lambda: maker.get(f"/api/leaderboard/daily?group={group}")["entries"])
    assert board.receive()["error"] == "forbidden"
    assert board.close_code() == 4403


def test_a_new_viewer_is_never_sent_older_rows_than_its_page(server, visit):
    player = visit(server, "Before")
    path = f"/ws/leaderboard/daily?group={player.make_group()}"
    player.win_daily()
    player.connect(path).until(lambda board: board["entries"])
    player.post("/api/me", name="After")
    assert player.connect(path).receive()["entries"][0]["name"] == "After"
