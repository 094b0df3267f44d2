"""The routes under `/api/` that play games."""

from django.urls import path

from games.web.api import embed, games, players, races, reviews

urlpatterns = [
    path("me", players.me),
    path("daily", games.daily),
    path("games", games.create),
    path("games/<slug:game_id>", games.state),
    path("games/<slug:game_id>/moves", games.moves),
    path("games/<slug:game_id>/coach", reviews.coach),
    path("games/<slug:game_id>/replay", reviews.replay),
    path("games/<slug:game_id>/review", reviews.review),
    path("games/<slug:game_id>/again", reviews.again),
    path("games/<slug:game_id>/link", reviews.deal_link),
    path("games/<slug:game_id>/challenge", reviews.challenge),
    path("embed/games", embed.create),
    path("embed/games/<slug:game_id>/moves", embed.moves),
    path("races", races.create),
    path("races/<str:code>", races.show),
    path("races/<str:code>/rematch", races.rematch),
    path("races/<str:code>/<slug:action>", races.act),
]
