"""What a reader of a document sees is served with its meaning, and what none sees is not."""

import json

import pytest

from harness.documents import PDF_TEXT, docx, pdf

HIDDEN, NON_TEXT = "hidden-content-excluded", "non-text-content-excluded"
UNREADABLE = "unreadable-content-excluded"


@pytest.fixture
def shown(extracted, pdfium):
    """Returns a file's texts joined by bars, and its limitations."""

    def show(name, content):
        spans, limitations = extracted(name, content, "--pdfium-library", pdfium)
        return "|".join(span[-1] for span in spans), limitations

    return show


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("10<sup>6</sup> and H<sub>2</sub>O, 80<b>80</b>", "10^{6} and H_{2}O, 8080"),
        ("2<span style='vertical-align:super'>n<sub>1</sub></span>", "2^{n_{1}}"),
        ("<del>3</del>5", "~~3~~5"),
        ("<span style='text-decoration:line-through'>3</span>5", "~~3~~5"),
        ("5 <font face=Symbol>m</font>g", "5 μg"),
        ("<ruby>東京<rp>[</rp><rt>とう</rt></ruby>", "東京(とう)"),
        ("<ol start=7><li>a<li value=10>b</ol>", "7. a|10. b"),
        ("<ol type=i reversed><li>a<li>b</ol>", "ii. a|i. b"),
        ("<input type=checkbox checked> a <input type=checkbox> b", "☒ a ☐ b"),
        ("Fee <input value=500> <select><option>a<option selected>b</select>", "Fee 500 b"),
        ("<math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>", "(3)/(4)"),
        ("1<x-cell>2</x-cell><span style='display:inline-block'>3</span>", "1 2 3"),
        ("<textarea><select></textarea>", "<select>"),
    ],
)
def test_html_keeps_its_meaning(shown, body, text):
    assert shown("a.html", f"<p>{body}") == (text, [])


@pytest.mark.parametrize(
    "sheet",
    [
        "div > .a { display: none }",
        "div p + p { visibility: hidden }",
        "@layer x { [data-x] { display: none } }",
        "@media screen { p:last-child { opacity: 0 } }",
        "p:not(:first-child) { font-size: 0 }",
        ".a { position: absolute; left: -9999px }",
        ".a { color: transparent }",
    ],
)
def test_html_that_no_reader_sees(shown, sheet):
    page = f"<style>{sheet}</style><div><p>seen<p class=a data-x>unseen</div>"
    assert shown("a.html", page) == ("seen", [HIDDEN])


def test_html_names_a_style_sheet_that_it_cannot_see(shown):
    page = "<link rel=stylesheet href=a.css><p>text"
    assert shown("a.html", page) == ("text", ["linked-styles-excluded"])


def test_html_in_the_encoding_that_it_declares(shown):
    assert shown("a.html", "<meta charset=latin1><p>é €".encode("cp1252")) == ("é €", [])


def test_a_cell_has_its_row_and_column(extracted):
    page = "<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d</table>"
    cells = [span[-3:] for span in extracted("a.html", page)[0]]
    assert cells == [(1, 1, "a"), (1, 2, "b"), (1, 4, "c"), (2, 2, "d")]


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


FRACTION = "<m:num><m:r><m:t>3</m:t></m:r></m:num><m:den><m:r><m:t>4</m:t></m:r></m:den>"
END = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
TICK = "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (run("10") + run("6", '<w:vertAlign w:val="superscript"/>'), "10^{6}"),
        (run("3", "<w:dstrike/>") + run("5", '<w:strike w:val="0"/>'), "~~3~~5"),
        (run("5 ") + run("m", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>') + run("g"), "5 μg"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', "≥"),
        (f"<m:oMath><m:f>{FRACTION}</m:f></m:oMath>", "(3)/(4)"),
        (f"<w:sdt><w:sdtContent>{run(500)}</w:sdtContent></w:sdt>", "500"),
        (f'<w:r><w:fldChar w:fldCharType="begin">{TICK}</w:fldChar></w:r>{END}', "☒"),
        (run("3") + "<w:r><w:ptab/></w:r>" + run("12"), "3\t12"),
    ],
)
def test_word_keeps_its_meaning(shown, content, text):
    assert shown("a.docx", docx(f"<w:p>{content}</w:p>")) == (text, [])


def test_word_parts_texts_at_what_it_does_not_know(shown):
    body = f"<w:p>{run(3)}<w:r><w:novelty/></w:r>{run(5)}</w:p>"
    assert shown("a.docx", docx(body)) == ("3 5", [NON_TEXT])


def test_word_numbers_its_lists_and_its_notes(shown):
    numbering = """<n><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="7"/>
    <w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1)"/></w:lvl></w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></n>"""
    item = '<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    body = f'{item}{run("a")}</w:p>{item}{run("b")}<w:r><w:footnoteReference w:id="5"/></w:r></w:p>'
    note = f"<w:p><w:r><w:footnoteRef/></w:r>{run(' c')}</w:p>"
    note = f'<n><w:footnote w:id="5">{note}</w:footnote></n>'
    parts = {"numbering.xml": numbering, "footnotes.xml": note}
    assert shown("a.docx", docx(body, **parts)) == ("VII) a|VIII) b[^1]|[^1] c", [])
    assert shown("a.docx", docx(body, **{"numbering.xml": numbering}))[1] == [UNREADABLE]


@pytest.mark.parametrize(
    "state",
    ["7 Tr", "1 0 0 1 900 0 cm", "0 0 1 1 re W n", "/OC/Off BDC", "/Clear gs", "1 g"],
)
def test_pdf_text_that_no_reader_sees(shown, state):
    document = pdf(
        f"{PDF_TEXT} {state} BT /F 12 Tf 20 50 Td (Unseen) Tj ET",
        catalog="/OCProperties<</OCGs[3 0 R]/D<</OFF[3 0 R]>>>>",
        resources="/Properties<</Off 3 0 R>>/ExtGState<</Clear<</ca 0>>>>",
    )
    assert shown("a.pdf", document) == ("Seen", [HIDDEN])


def test_pdf_keeps_raised_text_apart(shown):
    page = "BT /F 12 Tf 20 99 Td (10) Tj /F 8 Tf 5 Ts (6) Tj /F 12 Tf 0 Ts ( rows) Tj ET"
    assert shown("a.pdf", pdf(page)) == ("10^{6} rows", [])


def test_pdf_names_a_page_that_cannot_be_decoded(shown):
    damaged = pdf(PDF_TEXT, "x" * 61).replace("/Length 61", "/Filter/FlateDecode/Length 61")
    assert shown("a.pdf", damaged) == ("Seen", [UNREADABLE])


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.json", "[NaN, -Infinity]", "NaN|-Infinity"),
        ("a.toml", "a = {\n b = 1.10,\n c = 1_000,\n}\nd = 07:32\n", "1.10|1_000|07:32"),
        ("a.yaml", 'a: &v3.1 "\\ud83d\\ude80"\nb: *v3.1\nc: !!str\n', '🚀|🚀|""'),
        ("a.yaml", "a: !!python/name:b.c\n", "!!python/name:b.c"),
        ("a.yaml", "? [a]\n: b\n", "a|b"),
    ],
)
def test_values_as_people_write_them(shown, name, content, text):
    assert shown(name, content) == (text, [])


def test_a_notebook_of_version_3_with_a_coloured_traceback(shown):
    error = {
        "output_type": "pyerr",
        "ename": "E",
        "evalue": "",
        "traceback": ["\x1b[31mline\x1b[0m 7"],
    }
    cell = {"cell_type": "code", "input": ["f()"], "outputs": [error]}
    text, limitations = shown(
        "a.ipynb", json.dumps({"nbformat": 3, "worksheets": [{"cells": [cell]}]})
    )
    assert text.startswith("f()|") and "line 7" in text and not limitations


def test_a_pointer_is_not_its_document(bind):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
    assert "git-LFS" in bind({"a.md": pointer})["message"]


def test_any_text_binds_by_lines_if_the_host_says_so(repo, bind):
    assert "--text-source" in json.dumps(bind({"a.py": "x = 1\n"}))
    repo.commit({"chart.yaml": "{{- if .a }}\nb\n"})
    (source,) = bind({}, "--text-source", "chart.yaml")["sources"]
    assert [span["locator"]["line"] for span in source["spans"]] == [1, 2]
