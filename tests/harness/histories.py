"""Seeded random histories: merges, renames, changes of type, odd names and skewed clocks."""

import random

from harness.repo import EPOCH, EXECUTABLE, FILE, SUBMODULE, SYMLINK, commit_command, data

NEEDLES = ["alpha", "aa", "}\n\n", "e", "return beta", "Subproject", "café"]
WORDS = ["alpha", "beta", "gamma", "aaa", "aaaa", "café", "x"]
AUTHORS = [f"{name} Writer <{name.lower()}@example.invalid>" for name in ("Test", "Other", "Late")]
FOLDERS = ["", "", "src/", "src/core/", "docs/", "df/", "two words/"]
NAMES = ["a.c", "b.c", "main.py", "notes.txt", "df", "df.c", "é.txt", 'q"t', "tab\there", "x.pem"]


def random_lines(rng, count):
    """Code-like lines that repeat often enough for a diff to have choices."""
    lines = []
    while len(lines) < count:
        indent = rng.choice(["", "", "  ", "    ", "\t", "\t\t"])
        word = rng.choice(WORDS)
        lines += rng.choice(
            [
                ["\n"],
                [f"{indent}}}\n", "\n"],
                [f"{indent}return {word};\n"],
                [f"{indent}{word}({rng.randrange(1000)});\n"],
                [f"{indent}{word}_{rng.randrange(10**6)} = {rng.randrange(9)};\n"],
                [f"int {word}{rng.randrange(50)}() {{\n", f"{indent}  {word}();\n", "}\n", "\n"],
            ]
        )
    return lines


def edited(rng, text, edits=3):
    lines = text.splitlines(keepends=True)
    for _ in range(rng.randint(1, edits)):
        at = rng.randint(0, len(lines))
        span = slice(at, at + rng.choice([1, 1, 2, 5, 20]))
        choice = rng.random()
        if choice < 0.3:
            lines[at:at] = random_lines(rng, rng.choice([1, 3, 12]))
        elif choice < 0.45:
            del lines[span]
        elif choice < 0.7:
            lines[span] = random_lines(rng, rng.choice([1, 2, 30]))
        elif choice < 0.8:
            lines[at:at] = lines[span]
        elif choice < 0.9:
            lines[rng.randint(0, len(lines)) : 0] = lines[span]
        else:
            spacing = rng.choice([(" ", "  "), ("\n", "\r\n"), ("\t", ""), ("\r", "")])
            lines[span] = [line.replace(*spacing) for line in lines[span]]
    result = "".join(lines)
    return result.rstrip("\n") if rng.random() < 0.05 else result


class History:
    def __init__(self, seed, id_digits=40, names=NAMES):
        self.names = names
        self.rng = random.Random(seed)
        self.id_digits = id_digits
        self.skew = self.rng.choice([0, 0.05, 0.3])
        self.snapshots = []
        self.dates = []
        self.stream = []

    def place(self, files, path, entry):
        for other in list(files):
            if other.startswith(path + "/") or path.startswith(other + "/"):
                del files[other]
        files[path] = entry

    def new_path(self):
        return self.rng.choice(FOLDERS) + self.rng.choice(self.names)

    def new_entry(self):
        rng = self.rng
        text = "".join(random_lines(rng, rng.choice([0, 3, 30, 60, 300])))
        special = [
            (SYMLINK, rng.choice(WORDS)),
            (SUBMODULE, f"{rng.getrandbits(4 * self.id_digits):0{self.id_digits}x}"),
            (FILE, "\0" + text),
            (FILE, "caf\udce9\n" + text),
        ]
        return rng.choice(special) if rng.random() < 0.15 else (FILE, text)

    def change(self, files):
        rng = self.rng
        path = rng.choice(sorted(files)) if files else None
        choice = rng.random()
        if path is None or choice < 0.12:
            self.place(files, self.new_path(), self.new_entry())
            return
        mode, text = files[path]
        if choice < 0.17:
            del files[path]
        elif choice < 0.2 or mode not in (FILE, EXECUTABLE):
            files[path] = self.new_entry()
        elif choice < 0.23:
            files[path] = (FILE if mode == EXECUTABLE else EXECUTABLE, text)
        elif choice < 0.27:
            self.place(files, self.new_path(), (mode, edited(rng, text, 1)))
        elif choice < 0.37:
            del files[path]
            self.place(files, self.new_path(), (mode, rng.choice([text, edited(rng, text)])))
        elif choice < 0.42:
            files[path] = rng.choice(self.snapshots or [files]).get(path, files[path])
        else:
            files[path] = (mode, edited(rng, text))

    def merged(self, parents):
        rng = self.rng
        files = dict(self.snapshots[parents[0]])
        for parent in parents[1:]:
            share = rng.choice([0, 0.5, 0.5, 1])
            for path, (mode, text) in self.snapshots[parent].items():
                if rng.random() >= share:
                    continue
                ours = files.get(path, (None, ""))
                if ours[0] == mode == FILE and rng.random() < 0.5:
                    first, second = ours[1].splitlines(True), text.splitlines(True)
                    text = "".join(first[: len(first) // 2] + second[len(second) // 2 :])
                self.place(files, path, (mode, text))
        return files

    def add(self, parents):
        rng = self.rng
        files = self.merged(parents) if parents else {}
        for _ in range(
            rng.choice([0, 0, 1] if len(parents) > 1 else [0, 1, 1, 1, 2, 6]) if parents else 8
        ):
            self.change(files)
        date = max(self.dates, default=EPOCH) + rng.choice([0, 60, 3600])
        if rng.random() < self.skew:
            date -= rng.randrange(200_000)

        before = self.snapshots[parents[0]] if parents else {}
        changes = {path: None for path in before if path not in files}
        changes |= {path: entry for path, entry in files.items() if before.get(path) != entry}
        self.snapshots.append(files)
        self.dates.append(date)
        mark = len(self.dates)
        message = f"{rng.choice(WORDS)} {mark}\n\nBecause of {rng.choice(WORDS)}.\n"
        zone = rng.choice(["+0000", "-0700", "+0530"])
        marks = [f":{parent + 1}" for parent in parents]
        self.stream.append(
            commit_command(
                mark, changes, message, marks, date, zone=zone, author=AUTHORS[mark % 7 % 3]
            )
        )
        if rng.random() < 0.05:
            self.stream.append(f"reset refs/tags/light{mark}\nfrom :{mark}\n".encode())
        elif rng.random() < 0.05:
            tagger = f"tagger Test Writer <writer@example.invalid> {date} +0000"
            self.stream.append(f"tag v{mark}\nfrom :{mark}\n{tagger}\n".encode() + data("release"))
        return mark - 1

    def grow(self, count):
        rng = self.rng
        tips = [self.add([])]
        while len(self.dates) < count:
            tip = rng.randrange(len(tips))
            choice = rng.random()
            if choice < 0.12 and len(tips) < 6:
                tips.append(self.add([] if choice < 0.01 else [rng.randrange(len(self.dates))]))
            elif choice < 0.3 and len(tips) > 1:
                parents = rng.sample(tips, 3 if len(tips) > 2 and choice < 0.15 else 2)
                kept = parents[1:] if rng.random() < 0.4 else []
                tips = (
                    [other for other in tips if other not in parents] + kept + [self.add(parents)]
                )
            else:
                tips[tip] = self.add([tips[tip]])
        self.add(tips[:4])
        return b"".join(self.stream)


def fill(repo, seed, count=120, names=NAMES):
    """Gives an empty repository a random history on main."""
    id_digits = 64 if repo.git("rev-parse", "--show-object-format") == "sha256" else 40
    repo.fast_import(History(seed, id_digits, names).grow(count))
    repo.head = repo.git("rev-parse", "HEAD")
    return repo
