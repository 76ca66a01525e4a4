from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from eda_site.links import user_of_link


def link(request: HttpRequest, secret: str) -> HttpResponse:
    account = user_of_link(secret)
    if not account:
        raise Http404
    if request.method == "POST":
        login(request, account)
        return redirect("home")
    return render(request, "account/link.html", {"account": account})
