# shellcheck shell=bash
# What the scripts share. Source it.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=$ROOT/build/tools
JOBS=$(getconf _NPROCESSORS_ONLN)
export JOBS

BUILD_PACKAGES=(ninja-build zlib1g-dev libdeflate-dev libssl-dev libxxhash-dev robin-map-dev
  libutf8proc-dev rapidjson-dev libtomlplusplus-dev libfyaml-dev
  libgumbo-dev libexpat1-dev libminizip-dev libcmark-dev libre2-dev)

# need PACKAGE...: installs those that are missing. Without apt, what uses them names them instead.
need() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    "${missing[@]}" </dev/null >/dev/null
}

fail() {
  echo "$*" >&2
  exit 2
}

# need_version NAME VERSION COMMAND...: fails unless the command prints that version or a later one.
need_version() {
  local name=$1 least=$2 found
  shift 2
  found=$("$@" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1) || true
  printf '%s\n' "$least" "$found" | sort --version-sort --check=quiet ||
    fail "Fossick needs $name $least or newer, and \`$1\` is ${found:-not installed}."
}

need_python() { need_version Python 3.14 python3 --version; }
need_node() { need_version Node.js 26 node --version; }

need_build_tools() {
  need_version CMake 4.4 cmake --version
  [[ -n ${CXX:-} ]] || need_version GCC 16 c++ -dumpversion
  need "${BUILD_PACKAGES[@]}"
  command -v ninja >/dev/null || fail "Install what these Debian packages have: ${BUILD_PACKAGES[*]}"
  "$ROOT/scripts/get-simdjson" </dev/null >&2 || need libsimdjson-dev
}

# configure PRESET [FLAG...]
configure() {
  local log
  log=$(cd "$ROOT" && cmake --preset "$@" 2>&1) || fail "$log"
}

# Builds build/release/fossick if it is out of date, leaving standard input and output alone.
build_program() {
  local folder=$ROOT/build/release
  if [[ ! -f $folder/build.ninja ]]; then
    need_build_tools
    configure release
  fi
  if [[ $(ninja -C "$folder" -n fossick_program 2>&1) != *"no work to do"* ]]; then
    ninja -C "$folder" fossick_program </dev/null >&2
  fi
}

# python_tools REQUIREMENTS_FILE: installs them in build/tools/venv, and puts that on PATH.
python_tools() {
  local stamp
  stamp=$TOOLS/venv/$(tr / - <<<"$1")
  if ! cmp -s "$ROOT/$1" "$stamp"; then
    need_python
    [[ -x $TOOLS/venv/bin/pip ]] || python3 -m venv "$TOOLS/venv"
    "$TOOLS/venv/bin/pip" install --quiet --disable-pip-version-check -r "$ROOT/$1"
    cp "$ROOT/$1" "$stamp"
  fi
  PATH=$TOOLS/venv/bin:$PATH
}

# node_tools FOLDER: installs the packages that the folder's lock file pins.
node_tools() {
  need_node
  [[ $ROOT/$1/node_modules -nt $ROOT/$1/package-lock.json ]] || (cd "$ROOT/$1" && npm ci --silent)
}

need_model() {
  export FOSSICK_MODEL=$TOOLS/model
  "$ROOT/scripts/get-model" "$FOSSICK_MODEL"
}

# Prints the flag that gives clang the C++ library of GCC 16, where it would pick an older one.
gcc_library_flag() { echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }

need_clang() {
  need clang-22 libclang-rt-22-dev
  need_version clang 22 clang++-22 -dumpversion
  CXXFLAGS=$(gcc_library_flag)
  export CXX=clang++-22 CXXFLAGS
}
