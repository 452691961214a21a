"""Writes packs by hand, to get the ones that git would not write."""

import bisect
import hashlib
import struct
import zlib

KINDS = {"commit": 1, "tree": 2, "blob": 3, "tag": 4, "offset": 6, "reference": 7}


def object_id(kind, content):
    return hashlib.sha1(b"%s %d\0%s" % (kind.encode(), len(content), content)).digest()


def varint(number):
    out = bytearray()
    while number >= 0x80:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*out, number])


def delta(base_size, result_size, *instructions):
    return varint(base_size) + varint(result_size) + b"".join(instructions)


def copy(offset, size):
    """Spells out every operand byte, which git never does."""
    return b"\xff" + struct.pack("<I", offset) + struct.pack("<I", size)[:3]


def insert(content):
    return bytes([len(content)]) + content


def tree(*entries):
    return b"".join(b"%s %s\0%s" % entry for entry in entries)


def commit(tree_id, *parents, date=1_600_000_000):
    lines = [f"tree {tree_id.hex()}", *(f"parent {parent.hex()}" for parent in parents)]
    lines += [
        f"{role} Test Writer <writer@example.invalid> {date} +0000"
        for role in ("author", "committer")
    ]
    return "\n".join([*lines, "", "made by hand", ""]).encode()


class PackWriter:
    def __init__(self):
        self.body = bytearray()
        self.rows = {}

    def add(self, kind, content, *, name=None, base=None, size=None, stream=None):
        """Adds an entry and returns its id. The keywords let each of its fields lie."""
        name = name or object_id(kind, content)
        if name in self.rows:
            return name
        size = len(content) if size is None else size
        offset = 12 + len(self.body)
        entry = bytes([KINDS[kind] << 4 | size & 0xF | (0x80 if size > 0xF else 0)])
        entry += varint(size >> 4) if size > 0xF else b""
        if kind == "reference":
            entry += base
        elif kind == "offset":
            distance = offset - self.rows[base][0]
            digits = [distance & 0x7F]
            while distance := distance >> 7:
                distance -= 1
                digits.insert(0, distance & 0x7F | 0x80)
            entry += bytes(digits)
        entry += zlib.compress(content) if stream is None else stream
        self.rows[name] = (offset, zlib.crc32(entry))
        self.body += entry
        return name

    def add_commit_of(self, files, *parents, **options):
        entries = [(b"100644", name.encode(), blob) for name, blob in sorted(files.items())]
        return self.add("commit", commit(self.add("tree", tree(*entries)), *parents, **options))

    def write(self, repo, head=None):
        pack = b"PACK" + struct.pack(">II", 2, len(self.rows)) + self.body
        checksum = hashlib.sha1(pack).digest()
        names = sorted(self.rows)
        fanout = [bisect.bisect(names, byte, key=lambda name: name[0]) for byte in range(256)]
        index = b"\xfftOc" + struct.pack(">257I", 2, *fanout) + b"".join(names)
        for column in (1, 0):
            index += b"".join(struct.pack(">I", self.rows[name][column]) for name in names)
        stem = repo.git_dir / f"objects/pack/pack-{checksum.hex()}"
        stem.parent.mkdir(exist_ok=True)
        stem.with_suffix(".pack").write_bytes(pack + checksum)
        stem.with_suffix(".idx").write_bytes(
            index + checksum + hashlib.sha1(index + checksum).digest()
        )
        if head:
            (repo.git_dir / "refs/heads/main").write_text(head.hex() + "\n")
            repo.head = head.hex()
        return repo
