"""Listing, windows, budgets, preloading and the credential screen."""

import json
import random

import pytest

from harness.client import RefusedError, run

SECRET = "s3cr3t/token~value"
WITH_SECRET = {"env": {"S": SECRET}}


def lines(count, size=10):
    return "".join(f"{n:0{size - 1}}\n" for n in range(count))


def refusal_of(action):
    with pytest.raises(RefusedError) as raised:
        action()
    return raised.value.refusal


def test_a_listing_has_every_span_and_no_text(bound):
    source = bound({"a.txt": "unseen\n" * 700, "b.json": '{"k": "unseen"}'})
    texts = source.server.texts("list_sources")
    spans = [span for text in texts for span in json.loads(text)["spans"]]
    assert len(texts) > 1 and max(map(len, texts)) <= 32_768 and "unseen" not in "".join(texts)
    assert (source.first["spanCount"], source.first["bytes"], len(spans)) == (700, 4900, 701)
    assert spans[-1]["locator"] == {"kind": "value", "pointer": "/k"}
    read = source.server.page("read_source", spanIds=[spans[-1]["spanId"], spans[0]["spanId"]])
    assert [span["text"] for span in read["spans"]] == ["unseen", "unseen\n"]


@pytest.mark.parametrize(
    ("limits", "budget"),
    [
        ({}, 262_144),
        ({"inputWindowTokens": 65_536}, 38_707),
        ({"inputWindowTokens": 128_000}, 76_185),
        ({"inputWindowTokens": 437_930}, 262_143),
        ({"inputWindowTokens": 437_931}, 262_144),
        ({"inputWindowTokens": 2_000, "readInputWindowShare": 1, "contextReserveTokens": 0}, 8_000),
        ({"inputWindowTokens": 2_024, "readInputWindowShare": 0.5}, 2_000),
        ({"readResponseCeilingBytes": 67_108_864}, 67_108_864),
    ],
)
def test_the_budget_of_a_step(bound, limits, budget):
    assert bound({"a.txt": "a"}, **limits).host("coverage")["budgetBytes"] == budget


@pytest.mark.parametrize(
    "limit",
    ["readResponseCeilingBytes=67108865", "readInputWindowShare=1.01", "claimMinWords=65"],
)
def test_limits_have_bounds(limit):
    done = run("doctor", "--limits", "--limit", limit)
    assert done.returncode == 2 and limit.split("=")[0].encode() in done.stderr


def test_a_window_has_whole_spans_from_the_one_that_holds_its_offset(bound):
    source = bound({"a.txt": lines(10)})
    page = source.window(fromByte=25, maxBytes=29)
    assert [span["locator"]["line"] for span in page["spans"]] == [3, 4]
    assert (page["nextFromByte"], page["remainingBudgetBytes"]) == (40, 262_124)
    assert "nextFromByte" not in source.window(fromByte=40)
    assert "10 bytes" in refusal_of(lambda: source.window(maxBytes=9))["message"]
    assert "past the end" in refusal_of(lambda: source.window(fromByte=101))["message"]
    assert source.server.code("read_source") == "history-arguments-invalid"
    assert source.server.code("read_source", spanIds=[source.id(11)]) == "span-unknown"
    assert source.server.code("read_source", representationId="a.txt") == "span-unknown"


def test_max_bytes_defaults_to_the_cap_on_a_tool_s_output(bound):
    text = "x" * 999 + "\n"
    source = bound({"a.txt": text * 100}, toolOutputCapBytes=2**16, responseMaxBytes=2**16)
    assert 60_000 <= source.window()["nextFromByte"] <= 2**16


@pytest.mark.parametrize("character", ["x", "é", "😀", '"', "\x01"])
def test_a_long_unit_is_cut_between_characters_and_can_be_read(bound, character):
    text = character * 20_000
    cell = {"nbformat": 4, "cells": [{"cell_type": "code", "source": text}]}
    source = bound({"a.js": text, "b.json": json.dumps(text), "c.ipynb": json.dumps(cell)})
    for path in source.sources:
        pieces = [span["text"] for span in source.spans(path)]
        assert "".join(pieces) == text and max(len(each.encode()) for each in pieces) <= 16_384
        assert character != "x" or len(pieces[0]) == 16_384


def test_a_source_larger_than_the_budget_is_read_over_steps(bound):
    source = bound({"a.txt": lines(5)}, readResponseCeilingBytes=35)
    assert source.window()["nextFromByte"] == 30
    spent = refusal_of(lambda: source.window(fromByte=30))
    assert spent["code"] == "budget-exhausted" and "5 left" in spent["message"]
    assert "later step" in spent["remediation"]
    assert source.host("beginStep")["sources"][0]["status"] == "partial"
    assert len(source.window(fromByte=30)["spans"]) == 2
    coverage = source.host("coverage")
    assert (coverage["step"], coverage["sources"][0]["status"]) == (2, "complete")
    assert "limit" not in coverage


@pytest.mark.parametrize(
    ("limits", "name"),
    [
        ({"readResponseCeilingBytes": 15}, "readResponseCeilingBytes"),
        ({"inputWindowTokens": 1_050}, "readInputWindowShare"),
    ],
)
def test_a_read_that_no_step_could_hold_names_the_limit(bound, limits, name):
    source = bound({"a.txt": lines(2)}, **limits)
    refusal = source.server.refusal("read_source", spanIds=[source.id(1), source.id(2)])
    assert refusal["code"] == "budget-exhausted" and "needs 20 bytes" in refusal["message"]
    assert name in refusal["message"] and name in refusal["remediation"]
    assert source.host("coverage")["sources"][0]["readBytes"] == 0


def test_a_preload_reads_only_what_no_step_has_and_charges_this_one(bound):
    source = bound({"a.txt": lines(3)})
    source.window(maxBytes=10)
    source.host("beginStep")
    preload = source.host("preload")
    assert [span["locator"]["line"] for span in preload["sources"][0]["spans"]] == [2, 3]
    assert preload["coverage"]["remainingBudgetBytes"] == 262_124
    assert source.server.page("cite_source", sentence="Text.", spanIds=[source.id(3)])["accepted"]


def test_a_preload_shares_the_budget_smallest_first(bound):
    files = {
        "large.txt": lines(50),
        "small.txt": lines(2),
        "middle.json": json.dumps(["x" * 10] * 9),
    }
    coverage = bound(files, readResponseCeilingBytes=100).host("preload")["coverage"]
    assert [(each["readBytes"], each["totalBytes"]) for each in coverage["sources"]] == [
        (40, 500),
        (20, 20),
        (40, 90),
    ]
    assert coverage["limit"] == "readResponseCeilingBytes" and "raise" in coverage["remediation"]


def test_a_preload_stops_only_for_a_source_that_would_stay_unread(bound):
    def preload(files, *flags, **options):
        return bound(files, *flags, readResponseCeilingBytes=20, **options).host("preload")

    assert preload({"a.txt": ""})["code"] == "required-source-unread"
    assert preload({"a.txt": "x" * 21})["code"] == "required-source-unread"
    only_secret = preload({"a.txt": SECRET}, "--secret-env=S", **WITH_SECRET)
    assert only_secret["code"] == "required-source-unread"
    assert preload({"a.txt": "x" * 30 + "\nfits\n"})["sources"][0]["spans"][0]["text"] == "fits\n"


@pytest.mark.seeds(5)
def test_a_preload_keeps_to_the_budget_and_starves_no_source(bound, seed):
    rng = random.Random(seed)
    sizes = [[rng.randint(1, 60) for _ in range(rng.randint(1, 9))] for _ in range(5)]
    files = {
        f"{i}.txt": "".join("x" * (n - 1) + "\n" for n in each) for i, each in enumerate(sizes)
    }
    budget = sum(map(min, sizes)) + rng.choice([0, 7, 200])
    read = bound(files, readResponseCeilingBytes=budget).host("preload")["coverage"]["sources"]
    assert all(each["readBytes"] for each in read)
    assert sum(each["readBytes"] for each in read) <= budget


def test_a_span_with_a_secret_is_withheld_free_and_unread(bound):
    text = f"before\nkey={SECRET}\nAKIAIOSFODNN7EXAMPLE\n"
    source = bound({"a.txt": text}, "--secret-env=S", **WITH_SECRET)
    page = source.window()
    assert [span["text"] for span in page["spans"]] == ["before\n", "AKIAIOSFODNN7EXAMPLE\n"]
    assert (page["withheldSpanIds"], page["remainingBudgetBytes"]) == ([source.id(2)], 262_116)
    assert source.server.page("read_source", spanIds=[source.id(2)])["spans"] == []
    assert (
        source.server.code("cite_source", sentence="A.", spanIds=[source.id(2)]) == "span-not-read"
    )
    (coverage,) = source.host("preload")["coverage"]["sources"]
    assert (coverage["status"], coverage["withheldBytes"]) == ("partial", 23)


def test_a_secret_across_a_cut_withholds_every_piece(bound):
    text = "x" * 16_380 + SECRET + "y" * 20_000 + "\nnext\n"
    page = bound({"a.js": text}, "--secret-env=S", **WITH_SECRET).window()
    assert len(page["withheldSpanIds"]) == 3 and [s["text"] for s in page["spans"]] == ["next\n"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "first-half\r\nsecond/half\r\n"),
        ("a.json", '["\\u0066irst-half\\nsecond\\/half"]'),
        ("a.json", '{"first-half\\nsecond/half": 1}'),
        ("a.yaml", "k: |\n  first-half\n  second/half\n"),
        ("a.html", "<p>first-<b>half</b>\nsecond&#47;half</p>"),
        ("a.diff", "--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n first-half\n-old\n+second/half\n"),
    ],
)
def test_a_secret_is_found_however_the_format_spells_it(bound, name, content):
    source = bound({name: content}, "--secret-env=S", env={"S": "first-half\nsecond/half"})
    served = [source.window(), source.server.page("list_sources"), source.host("binding")]
    assert served[0]["withheldSpanIds"] and "half" not in json.dumps(served)


def test_a_root_is_masked_even_where_a_cut_would_fall(bound):
    source = bound({"a.js": "x" * 16_380 + "/srv/private/a"}, "--mask-root=/srv/private")
    assert "".join(span["text"] for span in source.spans()) == "x" * 16_380 + "<host-root>/a"


def test_the_budget_covers_long_locators(bound):
    values = {f"{n} " + "long name " * 30: 1 for n in range(2000)}
    source = bound({"a.json": json.dumps(values)}, readResponseCeilingBytes=20_000)
    page = source.window()
    assert 20 < len(page["spans"]) < 80 and page["remainingBudgetBytes"] < 400
