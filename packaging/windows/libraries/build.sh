#!/usr/bin/env bash
# build.sh FOLDER: fetches the libraries' source packages through this machine's apt sources, builds them for Windows, and
# puts them in FOLDER with their licences. The system's own package lists are left alone.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=$1
packages=(cjson cmocka freetype libcsfml libepoxy libpng1.6 libsfml libuv1 libzstd utf8proc zlib)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/sources" "$folder/licences"
apt=(apt-get -qq -oAcquire::Retries=3 -oDir::State::Lists="$work/lists" -oDir::Cache="$work" -oAPT::Sandbox::User="$(id -un)")
"${apt[@]}" update
# shellcheck disable=SC2016  # apt fills these in
"${apt[@]}" indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Created-By: Packages' |
    sort -u >"$work/sources.list"
apt+=(-oDir::Etc::SourceList="$work/sources.list" -oDir::Etc::SourceParts=/dev/null)
"${apt[@]}" update
cd "$work"
"${apt[@]}" source --download-only --only-source "${packages[@]}" >/dev/null
for package in "${packages[@]}"; do
    # apt has checked the files against the archive's signature.
    dpkg-source -q --no-check --extract "$package"_*.dsc "sources/$package" >/dev/null
    # cmocka is only in the tests.
    [[ $package == cmocka ]] || cp "sources/$package/debian/copyright" "$folder/licences/$package.txt"
done

cmake -S "$here" -B build -G Ninja --log-level=WARNING --toolchain "$here/../../../cmake/mingw.cmake" \
    -DSOURCES="$work/sources" -DCMAKE_INSTALL_PREFIX="$folder" -DCMAKE_INSTALL_MESSAGE=NEVER
cmake --build build --target install --parallel "$(getconf _NPROCESSORS_ONLN)" -- --quiet
