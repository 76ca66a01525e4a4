"""These routes lead to the account, signing in and the host's page."""

from django.urls import path

from characters.views.accounts import account, host, signing_in

urlpatterns = [
    path("account/", account.account, name="account"),
    path("account/delete/", account.delete, name="delete_account"),
    path("account/links/new/", account.new_link, name="new_link"),
    path("account/links/kept/", account.kept_link, name="kept_link"),
    path("account/links/revoke/", account.revoke, name="revoke_links"),
    path("account/password/", account.password, name="password"),
    path("host/", host.host, name="host"),
    path("host/leave/", host.leave, name="leave_host"),
    path("host/players/<int:user_id>/", host.player_link, name="player_link"),
    path("link/<slug:secret>/", signing_in.link, name="link"),
    path("link/host/<slug:secret>/", host.host_link, name="host_link"),
    path("sign-in/", signing_in.sign_in, name="sign_in"),
    path("sign-out/", signing_in.sign_out, name="sign_out"),
]
