"""Usage: example.py REPOSITORY NEEDLE PATH

Prints the commits that added or removed a text, and the last to change a file's first line.
"""

import sys

import fossick

repository, needle, path = sys.argv[1:]
with fossick.Reader(repository) as reader:
    for page in reader.iter_search(needle):
        for match in page["matches"]:
            print("search", match["commit"])
    print("blame", reader.blame(path, end_line=1)["lines"][0]["commit"])
