"""Erasure on a real server, where a helper process does it."""

import pytest

from tests.bids.conftest import RFP, cv
from tests.installation import installed

JOB = ("Developer", "Feb 2015 - Jun 2021", "Built Java services on Kubernetes.")
PROJECT = b"# Portal\n\nClient: Example Town\n\nAda Quill built it in Java."


@pytest.mark.database
def test_an_erasure_is_refused_with_its_reason_and_then_reaches_files_and_reports(tmp_path):
    with installed(tmp_path, {}) as site:
        admin = site.administrator()
        bid = admin.new_bid("Case system")
        admin.upload("/people/", "ada.txt", cv("Ada Quill", JOB).encode())
        admin.upload("/projects/", "portal.md", PROJECT)
        admin.upload(bid, "rfp.md", RFP.encode())
        admin.wait_until_idle()
        admin.post(f"/api/v1{bid}decisions/", json={"choice": "bid", "reason": "Ada Quill leads."}).raise_for_status()
        project_file = admin.get("/api/v1/documents/?kind=project").json()["results"][0]["id"]
        naming_her = [
            f"/api/v1{bid}report/",
            f"/api/v1{bid}decisions/",
            f"/api/v1{bid}decisions/1/report/",
            f"/documents/{project_file}/original/",
        ]
        assert all("Ada Quill" in admin.get(path).text for path in naming_her)

        strangers_cv = {"file": ("newer.txt", cv("Cleo Marsh", JOB))}
        admin.post("/api/v1/documents/1/versions/", files=strangers_cv).raise_for_status()
        admin.wait_until_idle()
        assert "may be someone else" in admin.post("/people/1/erase/").text
        waiting = admin.get("/api/v1/people/1/").json()["waiting_cv"]
        admin.post("/api/v1/people/1/cv/", json={"cv": waiting, "answer": "remove"}).raise_for_status()

        mentions = [mention["key"] for mention in admin.get("/api/v1/people/1/mentions/").json()["results"]]
        assert "The person is erased." in admin.post("/people/1/erase/", {"mention": mentions}).text
        pages = [admin.get(path) for path in naming_her]
        assert all(page.ok and "Quill" not in page.text for page in pages)
