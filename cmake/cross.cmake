# A toolchain file for Debian's cross compilers. Set PAWL_TRIPLET, such as aarch64-linux-gnu or x86_64-w64-mingw32.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PAWL_TRIPLET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${PAWL_TRIPLET}")

if(PAWL_TRIPLET MATCHES "mingw")
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_CXX_COMPILER ${PAWL_TRIPLET}-g++-posix)
  # A unit of many files has more sections than a plain object file can count.
  set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
  set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  # -DCMAKE_CXX_COMPILER may name a Clang instead, which then uses this compiler's libraries.
  set(CMAKE_CXX_COMPILER ${PAWL_TRIPLET}-g++ CACHE STRING "")
  set(CMAKE_CXX_COMPILER_TARGET ${PAWL_TRIPLET})
  string(REPLACE "i686" "i386" emulated "${CMAKE_SYSTEM_PROCESSOR}")
  # With -L alone, a program may pair this loader with the system's own C library.
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${emulated} -L /usr/${PAWL_TRIPLET} -E LD_LIBRARY_PATH=/usr/${PAWL_TRIPLET}/lib)

  # An x86-64 kernel runs i686 programs itself, unless it was built not to.
  set(loader /usr/${PAWL_TRIPLET}/lib/ld-linux.so.2)
  execute_process(COMMAND ${loader} --version RESULT_VARIABLE loader_failed OUTPUT_QUIET ERROR_QUIET)
  if(NOT loader_failed)
    set(CMAKE_CROSSCOMPILING_EMULATOR ${loader} --library-path /usr/${PAWL_TRIPLET}/lib)
  endif()
endif()
