# The body of `./dev matrix`, which sources this file. docs/portability.md describes the targets.

matrix_targets=(gcc gcc-debug clang clang-debug aarch64 i686 s390x windows wasm crossplay)
emscripten_version=4.0.9

packages_for_target() {
  case $1 in
    gcc | gcc-debug | wasm) ;;
    clang | clang-debug) echo "${clang_packages[@]}" ;;
    i686) echo g++-i686-linux-gnu qemu-user ${suffix:+"${clang_packages[@]}"} ;;
    aarch64 | s390x) echo "g++-$1-linux-gnu" qemu-user ;;
    windows) echo g++-mingw-w64-x86-64-posix wine wine64 ;;
    crossplay) echo g++-aarch64-linux-gnu qemu-user ;;
    *) fail "unknown target '$1'; the targets are ${matrix_targets[*]}" ;;
  esac
}

# Debian 12's own Emscripten has a C++ library from before std::ranges.
need_emscripten() {
  local folder=$PWD/build-matrix/emscripten installer
  [[ ! -x $folder/bin/em++ && ! -x ${EMSDK:-/none}/upstream/emscripten/em++ ]] || return 0
  installer=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "wasm needs Emscripten 4: activate an emsdk, or install micromamba and ./dev will fetch it"
  echo "dev: installing Emscripten $emscripten_version in build-matrix/emscripten" >&2
  "$installer" create -q -y -p "$folder" --override-channels -c conda-forge "emscripten=$emscripten_version" >&2 ||
    fail "could not install Emscripten"
}

# A cross compiler must not see the rest of this machine's headers.
link_library_headers() {
  mkdir -p build-matrix/include
  ln -sf /usr/include/{cereal,fast_float,hwy,xxhash.h,toml++,tiny_obj_loader.h,stb/stb_image.h} build-matrix/include
}

print_matrix() {
  local format='%-12s %-16s %-25s %-8s %s\n' target folder compiler threads kernels result status=0
  printf "\n$format" Target Compiler Kernels Threads Result
  for target; do
    folder=build-matrix/$target$suffix
    compiler=$(sed -n 's/^Compiler: //p' "$folder.log")
    read -r threads kernels <<<"$(sed -n 's/\r//; s/.*Covered: //p' "$folder.log")"
    result="the same bits"
    if [[ $(tail -n 1 "$folder.log") != Passed ]]; then
      result="FAILED: see $folder.log"
      status=1
    fi
    printf "$format" "$target" "${compiler:--}" "${kernels:--}" "${threads:--}" "$result"
  done
  return $status
}

run_matrix() {
  local suffix='' word targets=() packages=("${build_packages[@]}" libgtest-dev googletest)
  for word; do
    if [[ $word == --quick ]]; then
      suffix=-quick
    elif [[ " ${targets[*]} " != *" $word "* ]]; then
      targets+=("$word")
    fi
  done
  ((${#targets[@]})) || targets=("${matrix_targets[@]}")
  for word in "${targets[@]}"; do
    packages+=($(packages_for_target "$word"))
  done
  need "${packages[@]}"
  link_library_headers
  # An earlier run's log must not pass for this one's.
  for word in "${targets[@]}"; do
    : >"build-matrix/$word$suffix.log"
  done
  [[ " ${targets[*]} " != *" wasm "* ]] || need_emscripten
  [[ " ${targets[*]} " != *" crossplay "* ]] || command_build

  # Two at a time, so that no core waits while one of them links or runs.
  local together=2
  [[ ${CMAKE_BUILD_PARALLEL_LEVEL:-} != 1 ]] || together=1
  printf '%s\n' "${targets[@]}" | xargs -P $together -I TARGET tests/matrix/check TARGET "$suffix" || true
  print_matrix "${targets[@]}"
}
