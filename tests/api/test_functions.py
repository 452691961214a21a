"""`function` finds a definition. In each sample, the lines to be found end in @ and its name."""

import re

import pytest

from harness.client import Server, run

SAMPLES = {
    "a.c": """
static int twice(int);
static int
twice(int n) /* } */ @twice
{ @twice
#define OPEN { @twice
    return f("}", '}', n); @twice
} @twice
struct point { @point
    int x; @point
}; @point
int main(void) { if (twice(1)) { struct point p = {0}; } } @main
""",
    "a.cpp": """
Box::Box(int size) @Box::Box
    : size_{size}, name_(R"x(})x") { @Box::Box
} @Box::Box
auto Box::size() const noexcept -> std::pair<int, int> { @size
  return other->size(); @size
} @size
""",
    "A.java": """
class A {
    @Override
    public <T> List<T> read(T x) throws IOException, Error { @A.read
        return new read() { }; @A.read
    } @A.read
}
interface B { void read(int x); }
class C { void read() { } }
""",
    "a.py": """
class A:
    @property
    def size( @size
        self, @size
    ): @size
        return ''' @size
def size(): @size
''' @size
# A comment.

    async def other(self): pass @A.other
""",
    "a.rb": """
module M
  def self.valid?(x) @valid?
    run(<<~SQL, /#'/) @valid?
  end @valid?
    SQL @valid?
  rescue Error @valid?
    "#{x["}"]}" @valid?
  end @valid?
  def valid(x) = x @valid
end
""",
    "a.js": """
export async function* load(a = {}) { @load
  return `${a.map((b) => `}`)}`.replace(/[}/]/g, ""); @load
} @load
const parse = async (text) => { @parse
  load(text) @parse
}; @parse
module.exports = { create(context) { @create
}, }; @create
""",
    "a.go": """
func (s *Server) Serve(x interface{}) (interface{}, error) { @Server.Serve
\tif Serve(x) { return `}`, nil } @Server.Serve
} @Server.Serve
func Map[T any](x T) struct{} { @Map
} @Map
""",
    "a.rs": """
trait T { fn name(&self); }
impl<'a> T for Thing<'a> {
    fn name<F: Fn() -> u8>(&'a self) -> &'a str where F: Copy { @Thing::name
        match '{' { _ => r#"}"# } @Thing::name
    } @Thing::name
}
""",
}
MARK = re.compile(r"(?m) @([\w:.?]+)$(?<!Override)(?<!property)")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("path", SAMPLES)
def test_it_finds_the_marked_lines(repo, path, ending):
    lines = SAMPLES[path].split("\n")
    repo.commit({path: MARK.sub("", SAMPLES[path]).replace("\n", ending)})
    with Server(repo) as server:
        for name in set(MARK.findall(SAMPLES[path])):
            marked = [n for n, line in enumerate(lines, 1) if line.endswith(f" @{name}")]
            for tool in ("show", "blame", "log"):
                page = server.page(tool, path=path, function=name)
                assert (page["startLine"], page["endLine"]) == (marked[0], marked[-1]), name


def test_it_refuses_where_it_is_unsure(repo):
    odd = "int f() {\n#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}\n"
    repo.commit({"a.c": "int g(int) {}\nint g(char) {\n}\n" + odd})
    with Server(repo) as server:
        assert "lines 1-1, 2-3" in server.refusal("show", path="a.c", function="g")["message"]
        assert "lines 4-?" in server.refusal("log", path="a.c", function="f")["message"]
        assert "No definition" in server.refusal("blame", path="a.c", function="a")["message"]
        assert (
            server.code("show", path="a.c", function="f", endLine=2) == "history-arguments-invalid"
        )


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.js", "class f {\n   }\n}\n"),
        ("a.rb", "def f\n  g <<~A, <<~B\n"),
        ("a.go", "func f() {`\n"),
    ],
)
def test_odd_ends_of_a_file_are_refused(repo, path, text):
    repo.commit({path: text})
    with Server(repo) as server:
        assert "lines 1-?" in server.refusal("show", path=path, function="f")["message"]


def test_the_commands(repo):
    repo.commit({"a.c": "int f() {\n  return 1;\n}\nint g() {}\n"}, "first")
    repo.commit({"a.c": "int f() {\n  return 1;\n}\nint g(int) {}\n"}, "second")
    assert run("-C", repo, "show", "-L", ":g", "a.c").stdout == b"int g(int) {}\n"
    for flags in (["-L:f:a.c"], ["-L1,3:a.c"]):
        printed = run("-C", repo, "log", *flags).stdout
        assert b"@@ -0,0 +1,3 @@" in printed and b"second" not in printed
    assert run("-C", repo, "stats").stdout.endswith(b"      2       5       1 2020-09-13 a.c\n")
