find_package(PkgConfig REQUIRED)
pkg_check_modules(pawl_zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(pawl_xxhash REQUIRED IMPORTED_TARGET libxxhash)

pawl_library(replay
  src/format/bytes.cpp
  src/format/chunk.cpp
  src/format/payloads.cpp
  src/format/seek_index.cpp
  src/motion/effects.cpp
  src/motion/look_store.cpp
  src/motion/motion_decoder.cpp
  src/motion/motion_encoder.cpp
  src/motion/pose_track.cpp
  src/motion/series.cpp
  src/motion/surroundings.cpp
  src/reading/frame_playback.cpp
  src/reading/keyframes.cpp
  src/reading/playback.cpp
  src/reading/recording.cpp
  src/reading/recording_file.cpp
  src/reading/verify.cpp
  src/writing/output_file.cpp
  src/writing/recorder.cpp)
target_link_libraries(pawl_replay PUBLIC pawl::sim PRIVATE PkgConfig::pawl_zstd PkgConfig::pawl_xxhash)
# Recordings may pass 2 GiB on 32-bit systems too.
target_compile_definitions(pawl_replay PRIVATE _FILE_OFFSET_BITS=64)
