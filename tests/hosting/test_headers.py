import pytest

pytestmark = pytest.mark.usefixtures("book")


def test_healthz_makes_one_query_and_no_session(client, django_assert_num_queries):
    with django_assert_num_queries(1) as queries:
        response = client.get("/healthz")
    assert response.status_code == 200
    assert queries[0]["sql"] == "SELECT 1"
    assert not response.cookies


def test_pages_run_only_our_own_files_and_keep_their_path_out_of_referrers(client):
    headers = client.get("/healthz").headers
    policy = headers["Content-Security-Policy"]
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert headers["Referrer-Policy"] == "strict-origin"


@pytest.mark.parametrize(
    ("path", "indexed"),
    [("/", True), ("/rules/", True), ("/rules/talents/", True), ("/shared/x/", False)],
)
def test_only_the_front_page_and_the_rules_may_be_indexed(client, path, indexed):
    assert ("X-Robots-Tag" not in client.get(path).headers) is indexed


def test_robots_are_turned_away_from_the_rest(client):
    lines = client.get("/robots.txt").text.splitlines()
    assert {"Allow: /$", "Allow: /rules/", "Disallow: /"} <= set(lines)
