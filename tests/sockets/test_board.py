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
    (membership,) = re.findall(r'name="member" value="(\d+)"', maker.page(f"/groups/{group}"))
    maker.submit(f"/groups/{group}", action="remove", member=membership)
    maker.win_daily()
    eventually(lambda: maker.get(f"/api/leaderboard/daily?group={group}")["entries"])
    assert board.receive()["error"] == "forbidden"
    assert board.close_code() == 4403
