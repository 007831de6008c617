# The matrix target "crossplay", which tests/matrix/check sources: the whole program for AArch64, under QEMU, plays a
# match on loopback with this machine's build. Each then verifies the recording that the other made.

foreign_packages=(libenet-dev libenet7 libfmt-dev libfmt9 libhwy-dev libhwy1 libsodium-dev libsodium23
  libtinyobjloader-dev libtinyobjloader2rc10 libtomlplusplus-dev libtomlplusplus3 libxxhash-dev libxxhash0
  libzstd-dev libzstd1)
foreign_root=$PWD/build-matrix/arm64
foreign_libraries=$foreign_root/usr/lib/aarch64-linux-gnu
match_ticks=300
# Seconds. It is there so that a failure ends.
patience=900

# With package lists of its own, apt leaves the system's architectures as they are.
fetch_foreign_libraries() {
  local apt=$foreign_root/apt
  [[ $(cat "$foreign_root/packages" 2>/dev/null) != "${foreign_packages[*]}" ]] || return 0
  rm -rf "$foreign_root"
  mkdir -p "$apt"/{lists/partial,cache}
  touch "$apt/status"
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::lists=$apt/lists"
    -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt/cache" -o Acquire::Languages=none)
  # A third-party source may have nothing for this architecture.
  apt-get "${options[@]}" update || true
  (cd "$apt" && apt-get "${options[@]}" download "${foreign_packages[@]}")
  local package
  for package in "$apt"/*.deb; do
    dpkg -x "$package" "$foreign_root"
  done
  rm -r "$apt"
  echo "${foreign_packages[*]}" >"$foreign_root/packages"
}

build_foreign_program() {
  PKG_CONFIG_SYSROOT_DIR=$foreign_root PKG_CONFIG_LIBDIR=$foreign_libraries/pkgconfig \
    build '-Og -DNDEBUG' --preset server --toolchain cmake/cross.cmake -DPAWL_TRIPLET=aarch64-linux-gnu \
    -DPAWL_TESTS=OFF -DPAWL_EXAMPLES=OFF "-DCMAKE_PREFIX_PATH=$foreign_root/usr"
}

# event_value FILE EVENT KEY
event_value() { sed -n "/\"event\": *\"$2\"/s/.*\"$3\": *\"\?\([0-9a-z]*\).*/\1/p" "$1"; }

expect() {
  echo "$1: $2"
  [[ $2 == "$3" ]] || { echo "That should be: $3" && return 1; }
}

ending_in() { echo "tick $(event_value "$1" finished tick), hash $(event_value "$1" finished hash)"; }

check_crossplay() {
  fetch_foreign_libraries
  build_foreign_program

  local native=(timeout --foreground $patience "$PWD/build/bin/pawl")
  local foreign=(timeout --foreground $patience qemu-aarch64 -L /usr/aarch64-linux-gnu
    -E "LD_LIBRARY_PATH=/usr/aarch64-linux-gnu/lib:$foreign_libraries" "$folder/bin/pawl")
  rm -rf "$folder/match"
  mkdir "$folder/match"
  cd "$folder/match"
  export XDG_DATA_HOME=$PWD XDG_STATE_HOME=$PWD

  # A strict host waits for every input, however slow the emulator is.
  local peer=(--headless --bot --bind 127.0.0.1 --json) port=''
  touch host.json
  "${native[@]}" host arena "${peer[@]}" --port 0 --players 2 --strict --ticks $match_ticks --seed 1 \
    --record host.replay >host.json </dev/null &
  host=$!
  trap 'kill "$host" 2>/dev/null || true' EXIT
  until port=$(event_value host.json listening port) && [[ $port ]]; do
    kill -0 $host
    sleep 0.1
  done
  "${foreign[@]}" join "127.0.0.1:$port" "${peer[@]}" --seed 2 --record client.replay >client.json </dev/null
  wait $host
  trap - EXIT
  "${native[@]}" verify client.replay --json >verified_here.json
  "${foreign[@]}" verify host.replay --json >verified_there.json

  local ending
  ending="tick $match_ticks, hash $(event_value host.json finished hash)"
  expect "The host ended at" "$(ending_in host.json)" "$ending"
  expect "The client ended at" "$(ending_in client.json)" "$ending"
  expect "The client's recording verifies here to" "$(ending_in verified_here.json)" "$ending"
  expect "The host's recording verifies there to" "$(ending_in verified_there.json)" "$ending"
  expect "Seats taken by the client" "$(event_value client.json joined slot | grep -c '^[0-9]')" 1
  # A repair would hide a difference.
  expect "Desyncs and repairs" "$(cat ./*.json | grep -cE '"event": *"(desync|repaired|restart)"')" 0

  "${foreign[@]}" run arena --ticks 1 --json >kernel.json
  echo "Covered: - $(event_value kernel.json finished kernel)"
}
