# shellcheck shell=bash
# Sourced by the other scripts: the packages that somelife needs, and how it is built.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # each script picks the lists that it needs
{
    run_packages=(gcc libc6-dev make cmake pkg-config libcsfml-dev libcjson-dev libepoxy-dev libpng-dev libzstd-dev
        libuv1-dev libminizip-dev libutf8proc-dev libfreetype-dev libfontconfig-dev libncurses-dev libx11-dev libegl1
        libegl-mesa0 libgl1-mesa-dri libglx-mesa0 libopengl0 fonts-dejavu-core ffmpeg)
    test_packages=(libcmocka-dev python3 xvfb xauth xdotool xclip tmux dpkg-dev file zsh glslang-tools
        mesa-vulkan-drivers)
    bench_packages=(python3 xvfb xauth xdotool tmux libegl-dev libopengl-dev)
    windows_packages=(gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix ninja-build dpkg-dev python3 librsvg2-bin
        icoutils nsis wine wine64 xvfb xauth xdotool xclip tmux procps)
    sanitized_options=(-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 "-DSOMELIFE_SANITIZE=address,undefined")
    lint_packages=(clang clang-format clang-tidy libomp-dev libegl-dev libopengl-dev shellcheck flake8 mypy git)
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt here. If the build fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build FOLDER TARGET [CMAKE OPTION...]. Talks on stderr, so that the program's own output can be piped.
build() {
    local folder=$root/$1 target=$2
    shift 2
    cmake -S "$root" -B "$folder" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "$@" >&2
    cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
}

# build_for_windows TARGET. The libraries are kept between runs, until what builds them changes.
build_for_windows() {
    local version libraries
    version=$(cat "$root"/packaging/windows/libraries/* "$root/cmake/mingw.cmake" <(x86_64-w64-mingw32-gcc-posix --version) | md5sum)
    libraries=${XDG_CACHE_HOME:-$HOME/.cache}/somelife/windows-libraries-${version:0:12}
    if [[ ! -d $libraries ]]; then
        echo "Building the libraries for Windows in $libraries" >&2
        rm -rf "$libraries.part"
        "$root/packaging/windows/libraries/build.sh" "$libraries.part" >&2
        mv "$libraries.part" "$libraries"
    fi
    # CMake remembers where it found each library.
    grep -qs "^WINDOWS_LIBRARIES:.*=$libraries$" "$root/build-windows/CMakeCache.txt" || rm -f "$root/build-windows/CMakeCache.txt"
    build build-windows "$1" --toolchain "$root/cmake/mingw.cmake" -DWINDOWS_LIBRARIES="$libraries"
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
    local folder=$root/$1
    shift
    ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}
