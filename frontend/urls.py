"""The pages' routes."""

from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from frontend.pages import (
    challenge,
    climb,
    contests,
    daily,
    devices,
    embed,
    groups,
    home,
    leaderboard,
    practice,
    profile,
    race,
    restoring,
    result,
    settings,
    table,
)

_catalogue = cache_control(max_age=3600, private=True)(
    JavaScriptCatalog.as_view(packages=["frontend"])
)

urlpatterns = [
    path("", home.home, name="home"),
    path("rules", home.rules, name="rules"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
    path("logo/<str:name>", home.logo, name="logo"),
    path("words.js", _catalogue, name="script-words"),
    path("settings/<slug:name>/<slug:value>", settings.change, name="setting"),
    path("daily", daily.daily, name="daily"),
    path("daily/<str:day>", daily.past_day, name="past-day"),
    path("climb", climb.climb, name="climb"),
    path("climb/<int:number>", climb.stage, name="stage"),
    path("play", practice.play, name="play"),
    path("deck", practice.typed_deck, name="deck"),
    path("deal/<slug:rules_id>/<str:code>", practice.linked_deal, name="deal"),
    path("games/<slug:game_id>", table.table, name="game"),
    path("games/<slug:game_id>/again", table.again, name="again"),
    path("games/<slug:game_id>/review", table.review, name="review"),
    path("games/<slug:game_id>/result", result.result, name="result"),
    path("embed", embed.embed, name="embed"),
    path("embedding", embed.snippet, name="embedding"),
    path("race", race.enter, name="find-race"),
    path("race/<str:code>", race.race, name="race"),
    path("race/<str:code>/qr.svg", race.qr_code, name="race-qr"),
    path("race/<str:code>/report", contests.report, name="report"),
    path("duel", contests.duel, name="duel"),
    path("challenge/<slug:code>", challenge.challenge, name="challenge"),
    path("leaderboard", leaderboard.leaderboard, name="leaderboard"),
    path("groups", groups.own_groups, name="groups"),
    path("groups/<slug:group_id>", groups.manage, name="group"),
    path("join/<slug:invitation>", groups.join, name="join"),
    path("me", profile.profile, name="me"),
    path("me/races", contests.own_races, name="own-races"),
    path("me/devices", devices.overview, name="devices"),
    path("me/data", profile.download, name="download"),
    path("me/delete", profile.delete, name="delete"),
    path("me/transfer", devices.transfer, name="transfer"),
    path("me/recovery", devices.recovery, name="recovery"),
    path("me/restore", restoring.restore, name="restore"),
    path("me/others", devices.sign_out_others, name="other-devices"),
    path("me/leave", devices.leave, name="leave"),
]
