"""guide.docx and guide.pdf in samples/ are LibreOffice's exports of guide.html."""

import subprocess
from pathlib import Path

import pytest

from harness.caps import cap
from harness.documents import PDF_IMAGE, PDF_TEXT, docx, pdf

SAMPLES = Path(__file__).with_name("samples")
COMMENTS, HIDDEN = "comments-excluded", "hidden-content-excluded"
NON_TEXT, SCRIPTS = "non-text-content-excluded", "scripts-excluded"


def sample(name):
    return name, (SAMPLES / name).read_bytes()


@pytest.mark.parametrize("extension", ["txt", "js", "ts", "md", "markdown", "mdx"])
def test_lines(extracted, extension):
    assert extracted(f"a.{extension}", "one\n\né") == ([(1, "one\n"), (2, "\n"), (3, "é")], [])


def test_json(extracted):
    texts = ["1.50", "12345678901234567890123", "null", "[]", '""']
    values = [(f"/a~1b~0/{i}", text) for i, text in enumerate(texts)]
    url = ("/url", "https://example.invalid/é")
    assert extracted(*sample("settings.json")) == ([url, *values], [COMMENTS])
    assert extracted("a.json", '"a/b"') == ([("", "a/b")], [])


def test_yaml(extracted):
    base = [("/ports/0", "80"), ("/ports/1", "443"), ("/note", "folded text\n")]
    web = [("/name", "!Ref site"), ("/alias", "!Ref site"), ("/nothing", "null"), ("/none", "{}")]
    parents = [("/base", base), ("/web/<<", base), ("/web", web)]
    first = [(1, parent + name, text) for parent, values in parents for name, text in values]
    assert extracted(*sample("services.yaml")) == ([*first, (2, "/0/a~1b~0", '""')], [COMMENTS])
    assert extracted("a.yml", "a: '#1'") == ([(1, "/a", "#1")], [])


def test_toml(extracted):
    assert extracted(*sample("package.toml")) == (
        [
            ("/zeta", "first\tvalue"),
            ("/alpha/ratio", "0.1"),
            ("/alpha/count", "0x10"),
            ("/alpha/on", "true"),
            ("/tool/a.b/0/since", "2026-03-04T09:00:00Z"),
            ("/tool/a.b/0/text", "it's"),
        ],
        [COMMENTS],
    )


def test_toml_with_a_letter_where_white_space_may_be(extracted):
    assert extracted("a.toml", 'a = """x\\\n  é"""') == ([("/a", "xé")], [])


def test_notebook(extracted):
    assert extracted(*sample("analysis.ipynb")) == (
        [(1, "markdown", "# Title\nProse"), (3, "code", "plot()"), (3, "output", "1\n2\n<Figure>")],
        [NON_TEXT],
    )


@pytest.mark.parametrize("extension", ["html", "xhtml"])
@pytest.mark.parametrize(
    ("sheet", "inline", "is_hidden"),
    [
        (".a { display: none }", "", True),
        ("h1, P.b.a#i{color:red;VISIBILITY : hidden}", "", True),
        ('@charset "x"; /* } */ q { content: "}" } #i { display: none }', "", True),
        (".a.c, .A, div.a { display: none }", "", False),
        (".a { display: none } .a.b { display: block }", "", False),
        (".a { display: none } .b { display: block }", "", False),
        (".a { display: none } p { display: block }", "", True),
        (".a { display: none } .a::before { display: block }", "", True),
        (".a { display: none }", "display: block", False),
        (".a { display: none !important }", "display: block", True),
        ("#i { display: block }", "display: none", True),
        ("@media print { .a { display: none } }", "", False),
        (".a { display: none } @media (min-width: 9em) { .a { display: flex } }", "", False),
        (".a { display: none } body > .a { display: block }", "", False),
        ("nav .a, .a:hover { display: none }", "", False),
    ],
)
def test_html_leaves_out_what_its_style_sheet_hides(extracted, extension, sheet, inline, is_hidden):
    page = f"""<html><head><style>{sheet}</style></head>
    <body><h2>seen</h2><p id="i" class="a  b" style="{inline}">maybe</p></body></html>"""
    spans, limitations = extracted(f"a.{extension}", page)
    assert ([text for _, text in spans], limitations) == (
        (["seen"], [HIDDEN]) if is_hidden else (["seen", "maybe"], [])
    )


def test_html_with_too_many_styles_is_refused(bind):
    page = f"<style>{'p,' * 200_000}p {{ display: block }}</style><p>text"
    assert bind({"a.html": page})["code"] == "input-over-limit"


@pytest.mark.parametrize("extension", ["html", "htm"])
def test_html(extracted, extension):
    page = """<div>a <my-tag>b</my-tag>\n c<p>d<br>e<p hidden>no
    <p style="color:red; DISPLAY: none">no</p>f<img alt=no></div><script>no</script>
    <template>no</template><pre> g\n  h</pre><!-- no -->"""
    body = "/html[1]/body[1]"
    assert extracted(f"a.{extension}", page) == (
        [
            (f"{body}/div[1]", "a b c"),
            (f"{body}/div[1]/p[1]", "d\ne"),
            (f"{body}/div[1]", "f"),
            (f"{body}/pre[1]", " g\n  h"),
        ],
        [HIDDEN, NON_TEXT, SCRIPTS],
    )


@pytest.mark.parametrize(
    "soup",
    [
        "<svg><desc><![CDATA[x]]>x",
        "<math><SELECT><mi><select><table>",
        "<svg><td><title><select><tr>",
    ],
)
def test_html_that_would_stop_the_parser(extracted, soup):
    assert extracted("a.html", f"<p>text</p><table>{soup}")[0][0][-1] == "text"


def test_xhtml_keeps_what_html_would_lose(extracted):
    page = """<?xml version="1.0"?><!DOCTYPE html SYSTEM "/etc/passwd"><html><head><title/>
    <script src="a.js"/></head><body><p>a&nbsp;b<br/><![CDATA[<c>]]></p></body></html>"""
    assert extracted("a.xhtml", page) == ([("/html[1]/body[1]/p[1]", "a\xa0b\n<c>")], [SCRIPTS])


def test_libreoffice_s_exports_say_what_their_source_says(extracted, pdfium):
    def words(name, *flags):
        spans, _ = extracted(*sample(name), *flags)
        return " ".join(span[-1] for span in spans).replace("-\n", "-").split()

    printed = subprocess.check_output(["pdftotext", "-raw", SAMPLES / "guide.pdf", "-"], text=True)
    pdf_words = words("guide.pdf", "--pdfium-library", pdfium)
    assert words("guide.docx") == words("guide.html")[2:]
    assert pdf_words == printed.replace("-\n", "-").split()
    assert ("word/document.xml", 3, 2, 1, "Largest file") in extracted(*sample("guide.docx"))[0]


def test_docx_names_what_it_leaves_out(extracted):
    def run(text, properties=""):
        return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"

    body = f"""<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run("a")}
    <w:r><w:tab/><w:drawing/></w:r>
    {run("no", "<w:vanish/>")}{run("no", '<w:rStyle w:val="child"/>')}<w:del>{run("no")}</w:del>
    <w:ins>{run("b", '<w:vanish w:val="0"/>')}</w:ins></w:p>
    <w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>
    <w:sdtContent><w:p>{run("no")}</w:p></w:sdtContent></w:sdt>"""
    styles = """<s><w:style w:styleId="child"><w:basedOn w:val="secret"/></w:style>
    <w:style w:styleId="secret"><w:rPr><w:vanish/></w:rPr></w:style></s>"""
    parts = {"styles.xml": styles, "vbaProject.bin": ""}
    assert extracted("a.docx", docx(body, **parts)) == (
        [("word/document.xml", 1, "a\tb")],
        ["content-controls-excluded", HIDDEN, "macros-excluded", NON_TEXT],
    )


def test_pdf_names_what_it_leaves_out(extracted, bind, pdfium):
    hidden = "BT /F 12 Tf 3 Tr 20 50 Td (Unseen) Tj ET"
    document = pdf(PDF_IMAGE, f"{PDF_TEXT} {hidden}", catalog="/AcroForm<</Fields[]>>")
    assert extracted("a.pdf", document, "--pdfium-library", pdfium) == (
        [(2, "Seen")],
        ["forms-excluded", HIDDEN, "image-only-pages-excluded", NON_TEXT],
    )
    scan = bind({"a.pdf": pdf(PDF_IMAGE)}, "--pdfium-library", pdfium)
    assert scan["code"] == "extractor-limitation" and "image-only" in scan["message"]
    assert "no PDF" in bind({"a.pdf": "text"}, "--pdfium-library", pdfium)["message"]
    for flags in ([], ["--pdfium-library", "/nonexistent.so"]):
        assert "pip install pypdfium2" in bind({"a.pdf": pdf(PDF_TEXT)}, *flags)["message"]


@pytest.mark.parametrize(
    "name", ["services.yaml", "package.toml", "settings.json", "analysis.ipynb", "guide.html"]
)
def test_a_file_gives_the_same_text_however_it_was_saved(bind, name):
    text = sample(name)[1].decode()
    windows = "\ufeff" + text.replace("\n", "\r\n")
    forms = [text.encode(), *(windows.encode(each) for each in ("utf-8", "utf-16-le", "utf-16-be"))]
    for ending in (name, name.upper(), "a.txt"):
        binding = bind({f"{i}{ending}": form for i, form in enumerate(forms)})
        assert len({source["derivativeSha256"] for source in binding["sources"]}) == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"a\ncaf\xe9", "line 2 is not UTF-8"),
        ("a.md", "text".encode("utf-16-le"), "NUL"),
        ("a.json", "{}\n{}", "line 2 is not JSON"),
        ("a.json", '"\\udc00"', "no Unicode character"),
        ("a.yaml", "a: [", "is not YAML"),
        ("a.yaml", "a: {{ template }}", "key on line 1"),
        ("a.yaml", "&a [*a]", "alias on line 1"),
        ("a.toml", "a = 1\na = 2", "line 2 is not TOML"),
        ("a.toml", "[[%a]]", "line 1 is not TOML"),
        ("a.ipynb", "{}", "not a Jupyter notebook"),
        ("a.html", "only prose", "no tag"),
        ("a.html", "<script>all()</script>", SCRIPTS),
        ("a.xhtml", "<p>open", "not XML"),
        ("a.docx", "text", "no zip"),
        ("a.docx", docx("<w:altChunk/>"), "another document"),
        ("a.docx", docx("&x;", '<!DOCTYPE a [<!ENTITY x SYSTEM "/etc/passwd">]>'), "an entity"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_content_that_disagrees_or_would_be_understated_is_refused(bind, name, content, cause):
    refusal = bind({name: content})
    assert refusal["code"] == "extractor-limitation" and cause in refusal["message"]


DEEP = 200_000
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BOMBS = {
    "zip.docx": lambda: docx(" " * (130 << 20)),
    "entity.docx": lambda: docx("&e9;", f'<!DOCTYPE a [<!ENTITY e0 "ha">{ENTITIES}]>'),
    "entity.xhtml": lambda: f'<!DOCTYPE a [<!ENTITY e0 "ha">{ENTITIES}]><p>&e9;</p>',
    "alias.yaml": lambda: (
        "- &a0 []\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    ),
    "key.json": lambda: '{"' + "k" * 8000 + '": [' + "1," * DEEP + "1]}",
    "deep.json": lambda: "[" * DEEP,
    "deep.ipynb": lambda: '{"a":' * DEEP,
    "deep.yaml": lambda: "[" * DEEP,
    "block.yaml": lambda: "- " * DEEP,
    "deep.toml": lambda: "a = " + "[" * DEEP,
    "dots.toml": lambda: '"a".' * DEEP + "a = 1",
    "deep.html": lambda: "<div>" * DEEP,
    "closed.html": lambda: "<div/>" * DEEP,
    "formats.html": lambda: "<p>" + "".join(f"<b id={n}>" for n in range(3000)) + "<p>x" * DEEP,
    "deep.xhtml": lambda: "<div>" * DEEP,
    "deep.docx": lambda: docx("<w:p>" * DEEP),
}


@pytest.mark.parametrize("name", BOMBS)
def test_hostile_files_are_refused_under_a_cap_on_memory_and_time(bind, name):
    refusal = bind({name: BOMBS[name]()}, preexec_fn=cap)
    assert refusal["code"] == ("extractor-limitation" if "entity" in name else "input-over-limit")
