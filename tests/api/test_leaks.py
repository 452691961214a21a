"""Ways round the screen: no filter or search may match what would not be served."""

import json

import pytest

from harness.client import Server

pytestmark = pytest.mark.indexed

BODY = "bm90IGEga2V5IGF0IGFsbCwgb25seSBpdHMgc2hhcGU="


def armoured(kind, fields=""):
    return f"-----BEGIN {kind}-----\n{fields}{BODY}\n-----END {kind}-----\n"


KEY = armoured("RSA PRIVATE KEY")
KEYS = {
    "plain.txt": KEY,
    "windows": "\ufeff" + KEY.replace("\n", "\r\n"),
    "wide": KEY.encode("utf-16"),
    "encrypted": armoured("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES,00\n\n"),
    "bundle.crt": armoured("CERTIFICATE") + armoured("PRIVATE KEY"),
    "exported": "Bag Attributes\n    localKeyID: 01\n" + KEY + "# end\n",
    "signing.asc": armoured("PGP PRIVATE KEY BLOCK", "\n"),
    "putty": f"PuTTY-User-Key-File-3: ssh-ed25519\nPrivate-Lines: 1\n{BODY}\n",
    "account.json": json.dumps({"type": "service_account", "private_key": KEY}, indent=2),
}
NO_KEYS = {
    "parser.py": f'HEADER = "-----BEGIN RSA PRIVATE KEY-----"\n# {BODY}\n',
    "patterns": f"-----BEGIN RSA PRIVATE KEY-----\n-----BEGIN CERTIFICATE-----\n{BODY}\n",
    "server.crt": armoured("CERTIFICATE"),
    "public.asc": armoured("PGP PUBLIC KEY BLOCK", "\n"),
}


def test_a_private_key_is_withheld_under_any_name(repo):
    repo.commit(KEYS | NO_KEYS)
    with Server(repo) as server:
        for path in KEYS:
            assert server.code("show", path=path) == "credential-isolation", path
            assert server.code("blame", path=path) == "credential-isolation", path
        patched = [file["path"] for file in server.answer("diff") if "patch" in file]
        assert patched == sorted(NO_KEYS)
        assert [match["path"] for match in server.answer("grep", needle=BODY)] == sorted(NO_KEYS)
        for mode in ("count", "lines"):
            assert server.answer("search", needle="b", mode=mode)[0]["files"] == sorted(NO_KEYS)


def test_a_secret_in_utf16_is_withheld(repo):
    repo.commit({"login.ps1": "use s3cr3t-Token\n".encode("utf-16")})
    with Server(repo, "--secret-env", "TOKEN", env={"TOKEN": "s3cr3t-Token"}) as server:
        assert server.code("show", path="login.ps1") == "credential-isolation"
        assert server.answer("search", needle="3") == []


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_masked_root_cannot_be_spelt_out(repo, is_packed):
    filler = "".join(f"line {n}\n" for n in range(200))
    added = repo.commit({"a": f"{filler}data = /srv/quartz/data\n"}, "Use /srv/quartz")
    renamed = repo.commit({"a": f"{filler}data = /srv/quarry/data\n{filler}"})
    if is_packed:
        repo.repack()
    with Server(repo, "--mask-root", "/srv/quartz") as server:
        for mode in ("count", "lines"):

            def found(needle, mode=mode):
                return [
                    each["commit"] for each in server.answer("search", needle=needle, mode=mode)
                ]

            assert found("/srv/quart") == []
            assert found("/srv/quar") == [renamed]
            assert found("<host-root>/data") == [renamed, added]
        assert server.answer("grep", needle="/srv/q", revision=added) == []
        assert len(server.answer("grep", needle="<host-root>", revision=added)) == 1
        assert server.answer("log", message="/srv/q") == []


def test_a_heading_is_not_cut_within_a_masked_root(repo):
    heading = "x" * 70 + " /srv/quartz/deep\n" + " \n" * 9
    repo.commits([({"a": heading}, "add"), ({"a": heading + " more\n"}, "extend")])
    with Server(repo, "--mask-root", "/srv/quartz") as server:
        assert f"@@ {'x' * 70}\n" in server.answer("diff")[0]["patch"]


def test_a_screened_folder_tells_no_more_without_its_slash(repo):
    repo.commit({"build/out": "needle\n", "old/.ssh/config": "Host\n"})
    script = repo.commit({"build/out": None, "build": "needle\n"})
    repo.commit({".ssh/config": "Host\n", "old/.ssh/config": None, "dist/out": "made\n"})
    with Server(repo) as server:
        for path in (".ssh", "old/.ssh", "never/.ssh", "dist"):
            for tool, arguments in (("log", {"path": path}), ("diff", {"paths": [path]})):
                assert server.code(tool, **arguments) == "history-path-refused"
        for follow in (False, True):
            log = server.answer("log", path="build", follow=follow)
            assert [entry["commit"] for entry in log] == [script]
        assert server.page("search", needle="needle", paths=["build"])["labels"] == []


@pytest.mark.parametrize(
    ("message", "subject"),
    [
        ("Fix it\nSigned-off-by: Some Writer <one@example.invalid>\nin time", "Fix it in time"),
        ("Fix it Reviewed-by: Some Writer <one@example.invalid>", "Fix it"),
        ("Thank one@example.invalid", "Thank <email>"),
        ("cc: Add a flag", "cc: Add a flag"),
        ("Add Signed-off-by: support", "Add Signed-off-by: support"),
    ],
)
def test_a_subject_names_no_one(repo, message, subject):
    repo.commit({"a": "needle\n"}, message)
    with Server(repo) as server:
        blamed = server.page("blame", path="a", grouped=True)["commits"][repo.head]
        for entry in (server.answer("log")[0], server.answer("search", needle="needle")[0], blamed):
            assert entry["subject"] == subject
        page = server.page("commit")
        assert (page["subject"], page.get("redacted", False)) == (subject, subject != message)
        asked = server.page("log", message="one@example.invalid")
        assert (asked["commits"], asked["labels"]) == ([], ["history-people-unsearched"])


TECHNICAL = """Caused by: java.io.IOException
Caused by: NullPointerException
X-Powered-By: Express
Reply-to: queue
Related-to: #12
Fixed-by: 1234abcd
This was fixed by: upgrading the parser
cc: error: unknown option
author: string
Add icon@2x.png, logo@3x.webp and getty@tty1.service
Clone git@github.com:team/tool.git or ssh://git@code.example.org/tool
Deploy to deploy@host.example.org:/srv/app
Needs parser@2.0.0-rc.final, lexer@1.2.x and checkout@v4.x"""
PERSONAL = """Noticed-by: somehandle
Reported by: somehandle
Fixed by: Some Writer
Thanks-to: somehandle
Assigned-to: Some Writer
Caused-by: one@example.invalid
cc: @somehandle
Author: somehandle"""


def test_only_lines_that_name_people_are_dropped(repo):
    repo.commit(
        {"a": "1"}, f"Change\n\n{TECHNICAL}\n{PERSONAL}\nAsk one@163.com, or git@one.example."
    )
    with Server(repo) as server:
        assert server.page("commit")["body"] == f"{TECHNICAL}\nAsk <email>, or <email>."
        assert len(server.answer("log", message="icon@2x.png")) == 1
