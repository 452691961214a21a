# shellcheck shell=bash
# What the scripts share. Source it.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=$ROOT/build/tools
JOBS=$(getconf _NPROCESSORS_ONLN)
export JOBS

BUILD_PACKAGES=(cmake ninja-build g++ zlib1g-dev libdeflate-dev libssl-dev libxxhash-dev
  robin-map-dev nlohmann-json3-dev libcli11-dev libutf8proc-dev)
COMPONENTS=()
if grep -qsx 'VERSION_CODENAME=jammy' /etc/os-release; then
  COMPONENTS=(-DFOSSICK_EVIDENCE=OFF) # Ubuntu 22.04 has no toml++.
else
  BUILD_PACKAGES+=(rapidjson-dev libtomlplusplus-dev libyaml-dev libgumbo-dev libexpat1-dev
    libminizip-dev libcmark-dev)
fi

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

need_build_tools() {
  need "${BUILD_PACKAGES[@]}"
  if ! command -v cmake >/dev/null || ! command -v ninja >/dev/null; then
    fail "Install CMake, Ninja, g++ 12 or clang, and the libraries of these Debian packages: ${BUILD_PACKAGES[*]:3}"
  fi
  # Ubuntu 22.04 has g++ 11 by default.
  if [[ -z ${CXX:-} && $(c++ -dumpversion 2>/dev/null) == 11 ]]; then
    need g++-12
    export CXX=g++-12
  fi
}

# configure PRESET [FLAG...]
configure() {
  local log
  log=$(cd "$ROOT" && cmake --preset "$@" "${COMPONENTS[@]}" 2>&1) || fail "$log"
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
    need python3 python3-venv
    [[ -x $TOOLS/venv/bin/pip ]] || python3 -m venv "$TOOLS/venv"
    "$TOOLS/venv/bin/pip" install --quiet --disable-pip-version-check -r "$ROOT/$1"
    cp "$ROOT/$1" "$stamp"
  fi
  PATH=$TOOLS/venv/bin:$PATH
}

# node_tools FOLDER: installs the packages that the folder's lock file pins.
node_tools() {
  command -v npm >/dev/null || need nodejs npm libnode-dev
  [[ $ROOT/$1/node_modules -nt $ROOT/$1/package-lock.json ]] || (cd "$ROOT/$1" && npm ci --silent)
}

need_model() {
  export FOSSICK_MODEL=$TOOLS/model
  "$ROOT/scripts/get-model" "$FOSSICK_MODEL"
}

need_clang() {
  need clang-19 libclang-rt-19-dev
  export CXX=clang++-19
}
