# The steps of bindings/test that concern the C library. Each runs with `set -e` in an empty folder
# outside the checkout, with the library installed under $prefix.

# blocks PAGE LANGUAGE: prints a page's examples in that language.
blocks() {
    sed -n '/^```'"$2"'$/,/^```$/{/^```/!p}' "$root/docs/$1.md"
}

# prints_as_in PAGE COMMAND...: the command succeeds, with the output that the page shows.
prints_as_in() {
    page=$1
    shift
    "$@" >printed
    blocks "$page" output | diff - printed
}

# Compiles strictly, and links with the installed shared library.
compile() {
    # shellcheck disable=SC2046
    "$@" -Wall -Wextra -Wpedantic -Werror $(pkg-config --cflags --libs gmc) \
        -Wl,-rpath,"$(pkg-config --variable=libdir gmc)"
}

run_c_example() {
    blocks c c >main.c
    compile cc -std=c23 main.c -o shared
    prints_as_in c ./shared
}

# The flags that link the archive instead.
static_flags() {
    pkg-config --static --cflags --libs gmc | sed 's/-lgmc/-l:libgmc.a/'
}

step_install() {
    run_c_example
    # shellcheck disable=SC2046
    cc main.c $(static_flags) -o static
    prints_as_in c ./static
    grep -q 'Jorn Lind-Nielsen' "$prefix/share/doc/libgmc/NOTICES"
}

# OCaml and other hosts compile their stubs with the compiler that built them, which may be old.
step_headers() {
    for header in "$prefix"/include/gmc/*.h; do
        printf '#include <gmc/%s>\nint not_empty;\n' "${header##*/}" >one.c
        compile cc -std=c99 -fsyntax-only -Wstrict-prototypes one.c
        compile cc -std=c23 -fsyntax-only one.c
        compile c++ -std=c++23 -fsyntax-only -x c++ one.c
    done
}

# Each library exports what the headers declare, and nothing else.
step_symbols() {
    libdir=$(pkg-config --variable=libdir gmc)
    cat "$prefix"/include/gmc/*.h | grep -v '^#' | tr '\n' ' ' | grep -o 'GMC_API[^(]*' |
        grep -o 'gmc_[a-z0-9_]*$' | sort >declared
    nm -D --defined-only -j "$libdir/libgmc.so" | sed -n 's/@@GMC_0$//; /^GMC_0$/!p' | sort |
        diff declared -
    nm -g --defined-only -j "$libdir/libgmc.a" | sed '/^$/d; /:$/d' | sort | diff declared -
    readelf -d "$libdir/libgmc.so" | grep -q 'soname: \[libgmc.so.0\]'
}

step_buddy() {
    compile cc -std=c23 "$root/tests/packaging/own_buddy.c" -lbdd -o shared
    ./shared
    # shellcheck disable=SC2046
    cc "$root/tests/packaging/own_buddy.c" -l:libbdd.a $(static_flags) -lstdc++ -o static
    ./static
}

# builds_with_cmake PAGE: the page's CMake project builds its program.
builds_with_cmake() {
    blocks "$1" cmake >CMakeLists.txt
    cmake -G Ninja -B build -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build
    prints_as_in "$1" build/host
}

step_cmake() {
    blocks c c >main.c
    builds_with_cmake c
    sed -i 's/gmc 0.1/gmc 99/' CMakeLists.txt
    if cmake -B build; then return 1; fi
}

# Unoptimised, as are the other builds that only show that a way of building works.
step_subproject() {
    mkdir subprojects
    ln -s "$root" subprojects/gmc
    blocks c c >main.c
    blocks c meson >meson.build
    meson setup build -Dbuildtype=plain --force-fallback-for=gmc
    ninja -C build host
    prints_as_in c build/host
}

step_abi() {
    "$root/tests/packaging/abi"
}

# The archive has what is committed.
step_dist() {
    meson dist -C "$build" --no-tests --allow-dirty --formats gztar
    tar -xf "$build/meson-dist/libgmc-$(pkg-config --modversion gmc).tar.gz" --strip-components 1
    meson setup build -Dbuildtype=plain -Dtests=disabled --prefix "$PWD/prefix" --libdir lib
    meson install -C build
    export PKG_CONFIG_PATH="$PWD/prefix/lib/pkgconfig"
    run_c_example
    prefix/bin/gmc check examples/models/four-states.json '<r>[s]~p'
}
