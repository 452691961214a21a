"""Builds small Word files and PDFs."""

import io
import zipfile


def docx(body, prologue="", **parts):
    document = f'{prologue}<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as writer:
        for name, content in ({"document.xml": document} | parts).items():
            writer.writestr(f"word/{name}", content)
    return archive.getvalue()


def pdf(*pages, catalog="", resources=""):
    """PDFium finds the objects without a table of offsets."""
    kids = " ".join(f"{10 + 2 * i} 0 R" for i in range(len(pages)))
    objects = {1: f"<</Type/Catalog/Pages 2 0 R{catalog}>>"}
    objects[2] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 200 200]>>"
    objects[3] = "<</Type/OCG/Name(Layer)>>"
    font = f"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>{resources}>>"
    for i, content in enumerate(pages):
        objects[10 + 2 * i] = f"<</Type/Page/Parent 2 0 R{font}/Contents {11 + 2 * i} 0 R>>"
        objects[11 + 2 * i] = f"<</Length {len(content)}>>stream\n{content}\nendstream"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in objects.items())
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n"


PDF_TEXT = "BT /F 12 Tf 20 99 Td (Seen) Tj ET"
PDF_IMAGE = "q 9 0 0 9 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
