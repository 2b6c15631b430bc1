#!/usr/bin/env bash
# Tries other processors and systems from Debian on x86-64. Emulators show wrong answers and failing
# tests, and say nothing about speed.
#
#   scripts/check-platforms.sh [PLATFORM...] [-- FLAGS OF CARGO TEST]
#
#   compile     The crate and its tests compile without warnings for Windows and for macOS on ARM
#   avx2, sse2  The tests on older x86-64 processors, under qemu
#   arm         The tests on ARM Linux, under qemu
#   windows     The tests on Windows, under Wine
#
# It needs micromamba, which fetches the other systems' standard libraries into target/platforms. All but
# `compile` need Debian's qemu-user, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross, gcc-mingw-w64-x86-64
# and wine.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${RICOCHET_TOOLS:-$PWD/target/platforms}
mkdir -p "$tools"

platforms=()
while (($# > 0)) && [[ $1 != -- ]]; do
    platforms+=("$1")
    shift
done
test_flags=("${@:2}")
((${#platforms[@]} > 0)) || platforms=(compile avx2 sse2 arm windows)

# Puts first on the path a Rust of the version $1, with the standard libraries for the targets after it.
use_rust() {
    local folder=$tools/rust-$1 packages=("${@:2}")
    packages=("${packages[@]/#/rust-std-}")
    [[ -x $folder/bin/cargo ]] || micromamba create -qy -p "$folder" -c conda-forge "rust=$1" "${packages[@]}"
    export PATH=$folder/bin:$PATH CARGO_TARGET_DIR=$tools/built-$1
}

# Runs the tests for the target $1, and the command that they start, under the emulator after it.
emulate() {
    local target=$1 launcher=$tools/launch-$platform
    cat >"$launcher" <<END
#!/bin/sh
exec ${*:2} "${CARGO_TARGET_DIR:-$PWD/target}/$target/debug/ricochet" "\$@"
END
    chmod +x "$launcher"
    # qemu itself needs more addresses than the first allows, and it hides that a program could not start.
    local skipped=(--skip a_limit_on_addresses --skip a_program_that_is_missing)
    RICOCHET=$launcher cargo test --locked --ignore-rust-version --target "$target" --tests \
        --config "target.$target.runner='${*:2}'" "${test_flags[@]}" -- "${skipped[@]}"
}

check_compile() {
    use_rust 1.96 aarch64-apple-darwin x86_64-pc-windows-msvc
    RUSTFLAGS=-Dwarnings cargo check --locked --all-targets \
        --target aarch64-apple-darwin --target x86_64-pc-windows-msvc
}

check_avx2() {
    emulate x86_64-unknown-linux-gnu qemu-x86_64 -cpu Haswell-v4,check=off
}

check_sse2() {
    emulate x86_64-unknown-linux-gnu qemu-x86_64 -cpu qemu64
}

check_arm() {
    # It is the newest version for which conda-forge has this target. Two features that 1.95 made stable are switched on.
    use_rust 1.94 aarch64-unknown-linux-gnu
    export RUSTC_BOOTSTRAP=1 CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS='-Zcrate-attr=feature(cfg_select,if_let_guard)'
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    emulate aarch64-unknown-linux-gnu qemu-aarch64 -L /usr/aarch64-linux-gnu
}

# Microsoft's C runtime is not free to fetch, so mingw-w64's takes its place, under the names that
# Microsoft's linker would look for.
check_windows() {
    local mingw=/usr/x86_64-w64-mingw32/lib libraries=$tools/windows-libraries library
    use_rust 1.96 aarch64-apple-darwin x86_64-pc-windows-msvc
    mkdir -p "$libraries"
    for library in advapi32 bcrypt credui dbghelp kernel32 msvcrt ntdll secur32 userenv ws2_32; do
        ln -sf "$mingw/lib$library.a" "$libraries/$library.lib"
    done
    ln -sf "$mingw/libmsvcrt.a" "$libraries/legacy_stdio_definitions.lib"
    printf 'LIBRARY vcruntime140.dll\nEXPORTS\n__CxxFrameHandler3\n' >"$libraries/unwind.def"
    x86_64-w64-mingw32-dlltool -d "$libraries/unwind.def" -l "$libraries/unwind.lib"
    # Rust's random numbers come from a library that Debian 12's Wine lacks.
    echo '#include <windows.h>
        BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
        __declspec(dllexport) BOOL ProcessPrng(PBYTE to, SIZE_T len) { return SystemFunction036(to, len); }' |
        x86_64-w64-mingw32-gcc -shared -o "$libraries/bcryptprimitives.dll" -x c - -ladvapi32
    local link=(
        -lldmingw unwind.lib "$mingw"/{crt2.o,libmingw32.a,libmingwex.a}
        "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)" /alternatename:__chkstk=___chkstk_ms
        /alternatename:{__image_base__,_fltused,'??_7type_info@@6B@'}"=__ImageBase"
    )
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-Clinker=rust-lld -L$libraries ${link[*]/#/-Clink-arg=}"
    export WINEDEBUG=-all WINEPREFIX=$tools/wine WINEPATH=$libraries
    cargo test --locked --target x86_64-pc-windows-msvc --tests \
        --config "target.x86_64-pc-windows-msvc.runner='wine'" "${test_flags[@]}"
}

for platform in "${platforms[@]}"; do
    ("check_$platform")
    echo "$platform: passed"
done
